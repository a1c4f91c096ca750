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
    assert page.context["review"].moves == [("waxed", 0, 2), ("dump", 1, 3), ("palming", 0, 3)]
    assert "WAXED is half of a two-word answer, and comes first." in text_of(page)
    assert "dumpling" not in page.text.lower()
    again = client.get(link_to(page, "Try again after WAXED"))
    assert again.context["query"].played == ("waxed",)


@pytest.mark.parametrize(
    ("tried", "told", "start"),
    [
        ("", "None of your words is half of a two-word answer in our list.", ()),
        ("gem,dumpling", "DUMPLING , which you took back, is half", ()),
        ("dumpling,waxed", "WAXED , which you took back, is half", ("waxed",)),
        ("dewaxed", "you need one that the game may reject", None),
    ],
)
def test_words_that_were_taken_back_are_reviewed_too(client, tried, told, start):
    if start is None:
        make_list("small", WORDS | {"dumpling": Tier.RARE})
    page = client.get(PLAY, {"played": LONG_WAY, "tried": tried})
    assert told in text_of(page)
    assert page.context["review"].start == (("dewaxed",) if start is None else start)


def test_a_review_leads_to_no_answer_with_a_rejected_or_blocked_word(client):
    asked = {"played": LONG_WAY, "tried": "waxed,unwaxed"}
    leads = client.get(PLAY, asked | {"exclude": "waxed"}).context["review"].leads
    assert [lead.word for lead in leads] == ["unwaxed"]
    Ruling.objects.create(word="unwaxed", verdict="blocked")
    assert [lead.word for lead in client.get(PLAY, asked).context["review"].leads] == ["waxed"]


def test_a_finish_of_the_fewest_words_has_no_review(client):
    page = client.get(PLAY, {"played": "waxed,dumpling"})
    assert page.context["review"] is None
    assert "•" not in page.text


def test_words_after_the_finish_each_cost_one(client):
    moves = client.get(PLAY, {"played": "waxed,dumpling,gem"}).context["review"].moves
    assert moves == [("waxed", 0, 2), ("dumpling", 0, 2), ("gem", 1, 3)]


@pytest.mark.parametrize(("asked", "has_par"), [({"made": 1}, True), ({}, False)])
def test_a_board_that_the_site_made_has_a_par(client, asked, has_par):
    page = client.get(PLAY, {"played": "waxed,dumpling", **asked})
    assert ("Par is 5, so you are 3 under par" in page.text) == has_par


@pytest.mark.parametrize(("rejected", "is_doubtful"), [("", False), ("waxed,unwaxed", True)])
def test_advice_to_back_up_says_if_the_shorter_answer_is_doubtful(client, rejected, is_doubtful):
    page = client.get(PLAY, {"played": "exuding", "hints": "next", "exclude": rejected})
    assert "Take back EXUDING" in page.text
    assert ("with 2 words, you need one that the game may reject" in page.text) == is_doubtful
