"""Where meanings and clues show, on a made-up dictionary."""

import json

import pytest
from django.core.management import CommandError

from tests.support import PAGE, command, import_puzzle, ladder, link_to, make_list, text_of

pytestmark = pytest.mark.usefixtures("words", "made_up_wordnet")
PLAY = f"{PAGE}play/"
WAX, DUMPLING = "rub polish into a floor", "a boiled ball of dough"


def taken(page):
    return list(page.context["hints"].names)


def test_the_api_and_the_command_give_one_object(client):
    reply = client.get("/api/define", {"word": " Waxed "}).json()
    assert reply == {
        "word": "waxed",
        "headword": "wax",
        "meanings": [{"part": "verb", "text": WAX}],
        "clue": f"to {WAX} (past tense)",
    }
    lines = command("define", "waxed", "nump", "--json").splitlines()
    nothing = {"word": "nump", "headword": None, "meanings": [], "clue": None}
    assert list(map(json.loads, lines)) == [reply, nothing]


@pytest.mark.parametrize("word", ["", "two words", "w4x", "a" * 2000])
def test_what_is_not_one_word_is_refused(client, word):
    response = client.get("/api/define", {"word": word})
    assert (response.status_code, response.json()["error"][:5]) == (400, "word:")
    with pytest.raises(CommandError, match="1 of 2 refused"):
        command("define", word, "wax")


def test_clues_are_offered_before_the_first_word_and_are_not_in_the_page_until_asked_for(client):
    page = client.get(PLAY, {"hints": ladder(4)})
    assert page.context["hints"].next.name == "clue0"
    assert page.text.index("A clue") < page.text.index("Give a word away")
    assert WAX not in page.text
    page = client.get(link_to(page, "A clue for the second word"))
    assert f"A clue for the second word {DUMPLING}, never ___" in text_of(page)
    assert (WAX in page.text, "WordNet" in page.text, len(taken(page))) == (False, True, 5)


def test_a_clue_can_be_the_first_hint_and_skips_no_other(client):
    page = client.get(link_to(client.get(PLAY), "A clue"))
    assert (taken(page), WAX in page.text) == (["clue0"], True)
    assert page.context["hints"].next.name == "count"


def test_clues_follow_the_words_played(client):
    kept = client.get(PLAY, {"hints": "clue0,clue1"}).context["record"]
    page = client.get(PLAY, {"kept": kept, "played": "waxed"})
    assert taken(page) == ["clue1"]
    assert taken(client.get(PLAY, {"hints": "clue", "played": "waxed"})) == ["clue1"]


def test_a_word_with_no_clue_says_so_and_costs_no_hint(client):
    make_list("small", "unwaxed dumpling")
    page = client.get(link_to(client.get(PLAY), "A clue"))
    assert "That word has no clue, so this has not counted" in page.text
    assert taken(page) == []
    page = client.get(PLAY, {"hints": ladder(1)})
    assert "There is no clue for the first word." in page.text
    assert [offer.is_open for offer in page.context["hints"].offers[-2:]] == [False, True]


def test_hints_can_lead_to_an_easier_answer_than_the_editors_and_stay_with_it(client):
    import_puzzle()  # whose editor has UNWAXED, a little-known word
    page = client.get(link_to(client.get(PLAY), "hints to the easier one"))
    page = client.get(link_to(page, "The lengths"))
    assert "5 and 8 letters" in page.text
    page = client.get(link_to(page, "hints to the editor"))
    assert taken(page) == ["count"]
    assert "7 and 8 letters" in client.get(link_to(page, "The lengths")).text


@pytest.mark.parametrize(
    "changes",
    [{"ourSolution": ["WAXED", "DUMPLING"]}, {"dictionary": ["UNWAXED", "DIMPLING", "DUMPLING"]}],
)
def test_nothing_easier_is_offered_if_the_editors_is_easy_or_none_is(client, changes):
    import_puzzle(**changes)
    assert "easier" not in client.get(PLAY, {"hints": ladder(1)}).text


def test_the_chosen_answer_shows_its_meanings_at_once(client):
    page = text_of(client.get(PAGE))
    assert f"WAXED past tense of wax: {WAX}" in page
    assert "Meanings from WordNet" in page
    page = text_of(client.get(PAGE, {"show": "dewaxed,dumpling"}))
    assert "no meaning for DEWAXED . Try Wiktionary" in page


@pytest.mark.parametrize("tab", ["", "play/"])
def test_a_finish_explains_the_players_own_words_alone(client, tab):
    page = client.get(PAGE + tab, {"played": "unwaxed dumpling"}).text
    assert (DUMPLING in page, WAX in page) == (True, False)


def test_a_word_of_all_words_opens_its_meaning_and_closes_it(client):
    page = client.get(f"{PAGE}words/", {"ends": "ing"})
    assert DUMPLING not in page.text
    page = client.get(link_to(page, "dumpling"))
    assert (DUMPLING in page.text, page.context["page"].paginator.count) == (True, 4)
    assert DUMPLING not in client.get(link_to(page, "dumpling")).text


def test_the_worksheet_can_carry_clues_and_its_key_the_meanings(client):
    plain = client.get("/make/", {"words": "waxed dumpling"}, follow=True)
    page = client.get(link_to(plain, "Put clues on the worksheet"))
    assert (WAX in plain.text, link_to(page, "Play it")) == (False, link_to(plain, "Play it"))
    _, sheet, key = page.text.split('class="sheet')
    assert (f"{DUMPLING}, never ___" in sheet, "waxed" in sheet.lower()) == (True, False)
    assert f"{DUMPLING}, never waxed" in key


def test_staff_see_the_meaning_in_the_lookup_and_the_reports(admin_client):
    admin_client.post(f"{PAGE}reject/", {"rejected": "waxed"})
    for address in ("/admin/solver/ruling/lookup/?word=waxed", "/admin/puzzles/report/"):
        page = text_of(admin_client.get(address))
        assert f"past tense of wax: {WAX}" in page
        assert "WordNet" in page


def test_the_credit_leads_to_the_notice_of_the_files_in_use(client):
    assert "Made up for the tests." in client.get(link_to(client.get(PAGE), "WordNet")).text
