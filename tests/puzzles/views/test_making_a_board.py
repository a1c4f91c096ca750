import json

import pytest
from django.core.management import CommandError

from puzzles.models import Puzzle
from tests.support import api_chains, command, link_to, text_of

pytestmark = pytest.mark.usefixtures("words")
ORDER = {"words": "Waxed, Dumpling", "seed": 7}


def test_the_page_the_api_and_the_command_make_the_same_board_and_publish_nothing(client):
    made = client.get("/api/make", ORDER).json()
    assert list(made) == ["board", "words", "difficulty"]
    assert json.loads(command("make", "waxed", "dumpling", "--seed=7", "--json")) == made
    assert api_chains(client, made["board"])[0] == "waxed dumpling"
    page = client.get("/make/", ORDER)
    assert link_to(page, "Play it") == f"/puzzles/{made['board']}/play/"
    assert made["board"] not in client.get(link_to(page, "Another arrangement")).text
    assert not Puzzle.objects.exists()


def test_a_board_without_a_seed_says_which_would_make_it_again(client):
    page = client.get("/make/", {"words": ""})
    assert link_to(client.get(link_to(page, "Seed")), "Play it") == link_to(page, "Play it")


def test_the_command_makes_different_boards():
    assert len(set(command("make", "--count=5", "--seed=1").splitlines())) == 5
    with pytest.raises(CommandError, match="difficulty: Choose from"):
        command("make", "--difficulty=fiendish")


def test_words_that_make_no_board_get_the_cause_and_suggestions(client):
    page = client.get("/make/", {"words": "waxed dump"})
    assert (page.status_code, "8 distinct letters" in page.text) == (400, True)
    assert "Play it" in client.get(link_to(page, "DUMPLING")).text
    assert (
        "After WAXED, try DUMPLING" in client.get("/api/make", {"words": "waxed"}).json()["error"]
    )
    assert "the limit is 3" in client.get("/make/", {"words": "wax " * 4}).text


def test_a_difficulty_that_the_words_do_not_allow_is_said(client):
    assert "No easy board was found" in text_of(
        client.get("/make/", ORDER | {"difficulty": "easy"})
    )


def test_words_typed_into_the_form_lead_to_making(client):
    page = client.post("/", {"sides": "BLACKSMITH HUNTER"})
    assert link_to(page, "Make a board from them") == "/make/?words=blacksmith%20hunter"


def test_new_board_leads_straight_to_play(client):
    page = client.get(
        link_to(client.get("/puzzles/mna-leu-xdw-pig/play/"), "New board"), follow=True
    )
    assert page.redirect_chain[0][0].endswith("/play/")


def test_making_counts_against_the_rate_and_the_budget(client, settings):
    settings.RATE_LIMIT = 2
    statuses = [client.get("/make/", ORDER | {"seed": seed}).status_code for seed in (1, 2, 2, 3)]
    assert statuses == [200, 200, 200, 429]
    settings.RATE_LIMIT, settings.SEARCH_BUDGET = 0, 10
    assert client.get("/api/make", ORDER).status_code == 422
