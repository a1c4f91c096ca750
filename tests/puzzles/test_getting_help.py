import pytest

from puzzles.models import Report
from solver.models import Ruling
from tests.support import BOARD, PAGE, api_chains, chains, import_puzzle, text_of

pytestmark = pytest.mark.usefixtures("words")
HINTS = f"{PAGE}hints/"


def test_the_second_button_leads_to_hints(client):
    assert client.post("/", {"sides": BOARD, "hints": "1"}).url == f"{HINTS}?step=1"


@pytest.mark.parametrize("step", range(8))
def test_each_step_gives_one_hint_and_nothing_further(client, step):
    ladder = [
        "4 such answers",
        "5 and 8 letters",
        "starts with w",
        "link at d",
        "waxed",
        "dumpling",
    ]
    page = client.get(HINTS, {"step": step}).text.lower()
    assert [hint for hint in ladder if hint in page] == ladder[:step]
    assert page.count("<polyline") == {5: 1, 6: 2, 7: 2}.get(step, 0)


def test_hints_lead_to_the_editors_answer_while_it_can_be_reached(client):
    import_puzzle()
    assert "UNWAXED DIMPLING" in client.get(HINTS, {"step": 6}).text
    assert "UNWAXED DIMPLING" in client.get(HINTS, {"step": 6, "played": "unwaxed"}).text
    assert "WAXED DUMPLING" in client.get(HINTS, {"step": 6, "played": "waxed"}).text
    assert "WAXED DUMPLING" in client.get(HINTS, {"step": 6, "exclude": "dimpling"}).text
    assert "unwaxed" not in client.get(HINTS, {"step": 4}).text.lower()


def test_played_words_are_drawn_with_the_letters_still_missing(client):
    page = client.get(HINTS, {"played": "Exuding"})
    assert "with the path of EXUDING" in page.text
    assert "Still missing: A L M P W" in text_of(page)
    assert "gawp" not in page.text.lower()
    answers = client.get(PAGE, {"played": "exuding"}).context["result"].answers
    assert chains(answers) == ["exuding gawp palm", "exuding gawp palming"]


@pytest.mark.parametrize("address", [PAGE, HINTS])
def test_a_word_that_breaks_a_rule_is_named_and_kept(client, address):
    page = client.get(address, {"played": "Wax, Lamp"})
    assert page.status_code == 400
    assert "LAMP breaks a rule" in page.text
    assert 'value="Wax, Lamp"' in page.text


def test_a_word_that_the_list_lacks_is_taken_on_trust(client):
    page = text_of(client.get(PAGE, {"played": "awaxed"}))
    assert "AWAXED is not in the word list “small”, so it is taken on trust" in page
    assert "AWAXED DUMPLING" in page


@pytest.mark.parametrize(
    ("played", "verdict"),
    [
        ("waxed dumpling", "That equals the best answer. Par is 5, so you are 3 under par."),
        ("exuding gawp palm", "The best answer has 2 words and 13 letters."),
        ("waxedumpling", "That beats the word list"),
    ],
)
def test_a_finished_chain_is_compared_with_the_best_and_par(client, played, verdict):
    import_puzzle()
    assert verdict in text_of(client.get(HINTS, {"played": played}))


def test_a_rejected_word_is_dropped_and_reported_but_changes_no_list(client):
    for _ in range(2):
        page = client.post(
            f"{PAGE}refuse/?order=shortest&page=2", {"refused": "waxed"}, follow=True
        )
    assert page.redirect_chain == [(f"{PAGE}?order=shortest&exclude=waxed", 302)]
    assert chains(page.context["result"].answers)[0] == "dewaxed dumpling"
    assert [(report.word, report.count) for report in Report.objects.all()] == [("waxed", 2)]
    assert api_chains(client)[0] == "waxed dumpling"


def test_rejecting_a_hinted_word_spoils_nothing(client):
    response = client.post(f"{PAGE}refuse/?step=5", {"refused": "waxed"})
    assert response.url == f"{HINTS}?exclude=waxed"


def test_a_word_that_was_never_offered_leaves_no_report(client):
    client.post(f"{PAGE}refuse/", {"refused": "zebra"})
    assert not Report.objects.exists()


def test_staff_turn_a_report_into_a_ruling(admin_client):
    admin_client.post(f"{PAGE}refuse/", {"refused": "waxed"})
    assert f"waxed 1 {BOARD}" in text_of(admin_client.get("/admin/puzzles/report/"))
    chosen = {"action": "block", "_selected_action": Report.objects.get().pk}
    admin_client.post("/admin/puzzles/report/", chosen)
    assert str(Ruling.objects.get()) == "waxed: blocked"
    assert not Report.objects.exists()


def test_answers_are_narrowed_to_a_word(client):
    assert "2 answers of 2 words with UNWAXED" in text_of(client.get(PAGE, {"word": "Unwaxed"}))
    assert "Try one word more" in client.get(PAGE, {"word": "gawp"}).text
    assert "Enter one word" in client.get(PAGE, {"word": "gawp palm"}).text


def test_playable_words_go_by_first_letter_and_length_with_a_link(client):
    page = client.get(f"{PAGE}words/", {"letter": "P"})
    assert "P 4 letters palm 7 letters palming" in text_of(page)
    assert 'href="https://en.wiktionary.org/wiki/palm#English"' in page.text
    assert "waxed" not in page.text
    assert "waxed" in client.get(f"{PAGE}words/").text
