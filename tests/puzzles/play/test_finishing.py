"""The review of a finished game, and the advice that warns of a doubtful answer."""

import pytest

from solver.engine.words import Tier
from solver.models import Ruling
from tests.support import PAGE, WORDS, link_to, make_list, text_of

pytestmark = pytest.mark.usefixtures("words")
PLAY = f"{PAGE}play/"
LONG_WAY = "exuding,gawp,palm"


def test_each_word_is_reviewed_and_the_button_goes_back_to_the_last_good_one(client):
    page = client.get(PLAY, {"played": "waxed,dump,palming"})
    assert [move[:3] for move in page.context["review"].moves] == [
        ("waxed", 0, 2),
        ("dump", 1, 3),
        ("palming", 0, 3),
    ]
    assert "WAXED is half of a two-word answer, and comes first." in text_of(page)
    assert "dumpling" not in page.text.lower()
    again = client.get(link_to(page, "Try again after WAXED"))
    assert again.context["query"].played == ("waxed",)


@pytest.mark.parametrize(
    ("tried", "told", "start"),
    [
        ("", "By our list, none of your words is half of a two-word answer of well-known", ()),
        ("gem,dumpling", "DUMPLING, which you took back, is half", ()),
        ("dumpling,waxed", "WAXED, which you took back, is half", ("waxed",)),
        ("", "The best answer has a word that the game may reject", None),
        ("wax,dump", "DUMP was close: give it an ending, and it is half of a two-word answer.", ()),
    ],
)
def test_words_that_were_taken_back_are_reviewed_too(client, tried, told, start):
    if start is None:
        make_list("small", WORDS | {"dumpling": Tier.RARE})
    page = client.get(PLAY, {"played": LONG_WAY, "tried": tried})
    assert told in text_of(page)
    assert page.context["review"].start == (start or ())


def test_a_review_leads_to_no_answer_with_a_rejected_or_blocked_word(client):
    asked = {"played": LONG_WAY, "tried": "waxed,unwaxed"}
    (lesson,) = client.get(PLAY, asked | {"exclude": "waxed"}).context["review"].lessons[:1]
    assert lesson.startswith("UNWAXED,")
    Ruling.objects.create(word="unwaxed", verdict="blocked")
    (lesson,) = client.get(PLAY, asked).context["review"].lessons
    assert lesson.startswith("WAXED,")


def test_a_move_that_cost_a_word_shows_a_better_one_on_request_and_that_is_a_hint(client):
    page = client.get(PLAY, {"played": "waxed,dump,palming"})
    assert page.text.count("Show a better word") == 1
    shown = client.get(link_to(page, "Show a better word"))
    assert "DUMP cost 1 word. DUMPLING was better." in text_of(shown)
    assert shown.context["taken"].count() == 1
    assert "with no hints" in text_of(shown)  # as this finish took none
    again = shown.context["carried"] | {"played": "waxed,dumpling"}
    assert "with 1 hint" in text_of(client.get(PLAY, again))


def test_a_finish_of_the_fewest_words_has_no_review(client):
    page = client.get(PLAY, {"played": "waxed,dumpling"})
    assert page.context["review"] is None
    assert "•" not in page.text


def test_words_after_the_finish_each_cost_one(client):
    moves = client.get(PLAY, {"played": "waxed,dumpling,gem"}).context["review"].moves
    assert [move[:3] for move in moves] == [("waxed", 0, 2), ("dumpling", 0, 2), ("gem", 1, 3)]


@pytest.mark.parametrize(("asked", "has_par"), [({"made": 1}, True), ({}, False)])
def test_a_board_that_the_site_made_has_a_par(client, asked, has_par):
    page = client.get(PLAY, {"played": "waxed,dumpling", **asked})
    assert ("best. Par is 5" in page.text) == has_par


@pytest.mark.parametrize(("rejected", "is_doubtful"), [("", False), ("waxed,unwaxed", True)])
def test_advice_to_back_up_says_if_the_shorter_answer_is_doubtful(client, rejected, is_doubtful):
    page = client.get(PLAY, {"played": "exuding", "hints": "next", "exclude": rejected})
    assert "Take back EXUDING" in page.text
    assert ("with 2 words has a word that the game may reject" in page.text) == is_doubtful


def test_advice_goes_back_past_an_opening_that_needs_a_doubtful_word(client, english):
    asked = {"played": "child,drum,meal", "hints": "next", "list": "english"}
    advice = client.get("/puzzles/cul-nrp-hde-aim/play/", asked).context["advice"]
    assert advice.text.endswith("3 words, or all 3 words to finish with 2 words.")
    assert advice.kept == 0


def test_to_miss_an_obscure_word_costs_no_mark_but_a_link_leads_to_it(client, english):
    asked = {"played": "boxed,deft,trad,disk", "list": "english"}
    page = client.get("/puzzles/rie-txb-kdo-fsa/play/", asked)
    assert "TRAD kept 4 words in reach" in text_of(page)
    assert "TRAIKS" in client.get(link_to(page, "a shorter way")).text
