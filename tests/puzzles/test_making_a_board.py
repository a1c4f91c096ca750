import json
import re

import pytest
from django.core.management import CommandError

from puzzles.models import Puzzle
from tests.support import api_chains, command, link_to, make_list, text_of

pytestmark = pytest.mark.usefixtures("words")
ORDER = {"words": "Waxed, Dumpling", "seed": 7}


def test_the_page_the_api_and_the_command_make_the_same_board_and_publish_nothing(client):
    made = client.get("/api/make", ORDER).json()
    assert list(made) == ["board", "words", "difficulty"]
    assert json.loads(command("make", "waxed", "dumpling", "--seed=7", "--json")) == made
    assert api_chains(client, made["board"])[0] == "waxed dumpling"
    page = client.get("/make/", ORDER, follow=True)
    assert link_to(page, "Play it").startswith(f"/puzzles/{made['board']}/play/?list=small&made=1&")
    assert made["board"] not in client.get(link_to(page, "Another arrangement"), follow=True).text
    assert not Puzzle.objects.exists()


def test_a_made_board_has_an_address_that_keeps_it_and_does_not_spell_the_answer(client):
    address = client.post("/make/", {"words": "waxed dumpling"}).url
    assert not re.search("waxed|dumpling", address, re.IGNORECASE)
    first = client.get(address)
    make_list("small", "gem palm")
    again = client.get(address)
    assert link_to(again, "Play it").startswith(link_to(first, "Play it"))
    assert "WAXED DUMPLING" in again.text


@pytest.mark.parametrize("cut", [1, 2, 5, 20, 60])
def test_an_address_that_is_cut_short_says_so(client, cut):
    token = client.get("/make/", ORDER).url.split("/")[2]
    page = client.get(f"/make/{token[:-cut]}/")
    assert page.status_code == 400
    assert "This address is damaged" in page.text


def test_the_api_and_the_command_take_a_vocabulary(client):
    assert "dumpling" in client.get("/api/make", {"vocabulary": "dumpling"}).json()["words"]
    assert "DUMPLING" in command("make", "--vocabulary=dumpling,moon")


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"words": "wax " * 4}, "That is 4 words"),
        ({"count": 101}, "The number of boards is a whole number from 1 to 100."),
        ({"seed": "x"}, "The seed is a whole number"),
        ({"words": "wax", "vocabulary": "gem"}, "Give the answer"),
        ({"vocabulary": "moon"}, "None of these words makes a board. MOON: a double letter."),
    ],
)
def test_an_error_is_a_sentence_with_no_fields_name(client, asked, error):
    assert f'role="alert">{error}' in client.post("/make/", asked).text


def test_the_command_makes_different_boards():
    assert len(set(command("make", "--count=5", "--seed=1").splitlines())) == 5
    with pytest.raises(CommandError, match=r"^The difficulty is easy"):
        command("make", "--difficulty=fiendish")


def test_words_that_make_no_board_get_the_cause_and_suggestions(client):
    page = client.get("/make/", {"words": "waxed dump"})
    assert page.status_code == 400
    assert "8 distinct letters" in page.text
    assert "Play it" in client.get(link_to(page, "DUMPLING"), follow=True).text
    assert (
        "After WAXED, try DUMPLING" in client.get("/api/make", {"words": "waxed"}).json()["error"]
    )


def test_a_difficulty_that_the_words_do_not_allow_is_said(client):
    assert "No easy board was found" in text_of(
        client.get("/make/", ORDER | {"difficulty": "easy"}, follow=True)
    )


def test_words_typed_into_the_form_lead_to_making(client):
    page = client.post("/", {"sides": "BLACKSMITH HUNTER"})
    assert link_to(page, "Make a board from them") == "/make/?words=blacksmith+hunter"


def test_new_board_leads_straight_to_play(client):
    page = client.get(
        link_to(
            client.get("/puzzles/mna-leu-xdw-pig/play/?played=waxed,dumpling"), "new medium board"
        ),
        follow=True,
    )
    assert page.redirect_chain[0][0].endswith("/play/?made=1")


def test_making_counts_against_the_rate_and_the_budget(client, settings):
    settings.RATE_LIMIT = 2
    statuses = [client.get("/make/", ORDER | {"seed": seed}).status_code for seed in (1, 2, 2, 3)]
    assert statuses == [302, 302, 302, 429]
    settings.RATE_LIMIT, settings.SEARCH_BUDGET = 0, 10
    assert client.get("/api/make", ORDER).status_code == 422
