"""Where meanings and clues show, on a made-up dictionary."""

import json

import pytest
from django.core.management import CommandError

from tests.support import PAGE, command, link_to, text_of

pytestmark = pytest.mark.usefixtures("words", "made_up_wordnet")
PLAY = f"{PAGE}play/"
WAX, DUMPLING = "to rub polish into a floor", "a boiled ball of dough"


def test_the_api_and_the_command_give_one_object(client):
    reply = client.get("/api/define", {"word": " Waxed "}).json()
    assert reply == {
        "word": "waxed",
        "headword": "wax",
        "meanings": [{"part": "verb", "text": WAX, "source": "wordnet"}],
        "clue": f"{WAX} (past tense)",
    }
    lines = command("define", "waxed", "nump", "--json").splitlines()
    nothing = {"word": "nump", "headword": None, "meanings": [], "clue": None}
    assert list(map(json.loads, lines)) == [reply, nothing]


@pytest.mark.parametrize("word", ["", "two words", "w4x", "a" * 2000])
def test_what_is_not_one_word_is_refused(client, word):
    response = client.get("/api/define", {"word": word})
    assert response.status_code == 400
    assert response.json()["error"][:5] == "word:"
    with pytest.raises(CommandError, match="1 of 2 refused"):
        command("define", word, "wax")


def test_the_chosen_answer_shows_its_meanings_at_once(client):
    page = text_of(client.get(PAGE))
    assert f"WAXED past tense of wax: {WAX}" in page
    assert "meanings from WordNet" in page
    page = text_of(client.get(PAGE, {"show": "dewaxed,dumpling"}))
    assert "Look up DEWAXED in Wiktionary" in page


@pytest.mark.parametrize("tab", ["", "play/"])
def test_a_finish_explains_the_players_own_words_alone(client, tab):
    page = client.get(PAGE + tab, {"played": "unwaxed dumpling"}).text
    assert DUMPLING in page
    assert WAX not in page


def test_a_word_of_all_words_opens_its_meaning_and_closes_it(client):
    page = client.get(f"{PAGE}words/", {"ends": "ing"})
    assert DUMPLING not in page.text
    page = client.get(link_to(page, "dumpling"))
    assert DUMPLING in page.text
    assert page.context["page"].paginator.count == 4
    assert DUMPLING not in client.get(link_to(page, "dumpling")).text


def test_the_worksheet_carries_clues_and_its_key_the_words(client):
    page = client.get("/make/", {"words": "waxed dumpling", "bank": 0}, follow=True)
    plain = client.get(link_to(page, "Take the clues off"))
    assert client.get(link_to(plain, "Put clues on")).context["has_clues"]
    assert WAX not in plain.text
    assert link_to(page, "Play it") == link_to(plain, "Play it")
    _, sheet, key = page.text.split('class="sheet')
    assert WAX in sheet
    assert "waxed" not in sheet.lower()
    assert "WAXED DUMPLING" in key


def test_staff_see_the_meaning_in_the_lookup_and_the_reports(admin_client):
    admin_client.post(f"{PAGE}reject/", {"rejected": "waxed"})
    for address in ("/admin/solver/ruling/lookup/?word=waxed", "/admin/puzzles/report/"):
        page = text_of(admin_client.get(address))
        assert f"past tense of wax: {WAX}" in page
        assert "WordNet" in page


def test_the_credit_leads_to_the_notice_of_the_files_in_use(client):
    assert "Made up for the tests." in client.get(link_to(client.get(PAGE), "WordNet")).text


@pytest.mark.parametrize(("ours", "is_credited"), [(["wax"], True), (["wax", "dumpling"], False)])
def test_wordnet_is_credited_only_where_its_text_is_shown(
    admin_client, tmp_path, ours, is_credited
):
    for word in ours:
        line = f"{word} ({'verb' if word == 'wax' else 'noun'}): to give our own text"
        (tmp_path / f"{word[0]}.txt").write_text(f"# Made up.\n{line}\n")
    for address in (f"{PLAY}?hints=lengths,clue0,clue1", "/make/?words=waxed,dumpling"):
        page = admin_client.get(address, follow=True).text
        assert "ur own text" in page
        assert ("WordNet" in page) == is_credited
    admin_client.post(f"{PAGE}reject/", {"rejected": "dumpling"})
    assert ("WordNet" in admin_client.get("/admin/puzzles/report/").text) == is_credited
