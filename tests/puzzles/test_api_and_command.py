import io
import json

import pytest
from django.core.management import CommandError, call_command

from puzzles.models import Puzzle
from tests.support import BOARD, api, api_chains, command, import_puzzle

pytestmark = pytest.mark.usefixtures("words")


def test_the_api_and_the_command_give_the_same_object_and_store_nothing(client):
    best = {
        "words": ["waxed", "dumpling"],
        "letters": 13,
        "tier": "common",
        "familiarity": "common",
        "flagged": False,
        "perfect": True,
    }
    expected = {
        "board": BOARD,
        "list": "small",
        "word_count": 2,
        "total": 4,
        "answers": [best],
        "familiar": best,
        "safe": None,
    }
    assert api(client, "MNA LEU XDW PIG", limit=1) == expected
    assert json.loads(command("solve", *BOARD.split("-"), "--limit=1", "--json")) == expected
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize("stored", [False, True])
def test_limit_and_offset(client, stored):
    if stored:
        client.post("/", {"sides": BOARD})
    every = api_chains(client, limit=1000)
    assert len(every) == 4
    assert api_chains(client, limit=2) == every[:2]
    assert api_chains(client, limit=2, offset=1) == every[1:3]
    assert api_chains(client, limit=0) == api_chains(client, offset=4) == []


def test_played_words_count_in_all_but_the_tier(client):
    reply = api(client, played="dewaxed")
    assert reply["word_count"] == 2
    assert reply["answers"] == [
        {
            "words": ["dewaxed", "dumpling"],
            "letters": 15,
            "tier": "common",
            "familiarity": "common",
            "flagged": False,
            "perfect": False,
        }
    ]


def test_no_answer_has_a_reason(client):
    reply = api(client, "mna leu xdw piq")
    assert reply["word_count"] is None
    assert reply["total"] == 0
    assert reply["answers"] == []
    assert "Q" in reply["reason"]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"sides": ""}, "Enter the sides"),
        ({"sides": "a" * 301}, "limit is 300"),
        ({"order": "best"}, "order: Choose from familiar, likely, shortest"),
        ({"limit": "1001"}, "limit: Ensure this value is less than or equal to 1000"),
        ({"offset": "-1"}, "offset: "),
        ({"offset": "2001", "more": "1"}, "With more, it is 2,000 at most"),
        ({"list": "absent"}, "no word list “absent”"),
        ({"list": "x" * 61}, "at most 60"),
        ({"played": "lamp"}, "played: LAMP breaks a rule"),
        ({"exclude": "wax," * 51}, "the limit is 50"),
        ({"exclude": "w" * 1001}, "the limit is 1,000"),
    ],
)
def test_bad_input_is_a_400_that_names_the_cause(client, parameters, cause):
    response = client.get("/api/solve", {"sides": BOARD} | parameters)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_a_refused_board_takes_its_line_and_the_others_go_on(capsys):
    with pytest.raises(CommandError):
        call_command("solve", "tta-hrl", BOARD, "--json")
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(first) == ["error"]
    assert second["total"] == 4


@pytest.mark.parametrize(
    ("parameters", "flags", "expected"),
    [
        ({"word": "Dewaxed"}, ["--word=Dewaxed"], ["dewaxed dumpling"]),
        ({"more": 1, "word": "palm"}, ["--more", "--word=palm"], ["exuding gawp palm"]),
        ({"more": 0, "limit": 1}, ["--limit=1"], ["waxed dumpling"]),
    ],
)
def test_more_and_word(client, parameters, flags, expected):
    assert api_chains(client, **parameters)[:1] == expected
    assert json.loads(command("solve", BOARD, "--json", *flags)) == api(client, **parameters)
    assert expected[0].upper() in command("solve", BOARD, *flags)


def test_boards_come_a_line_at_a_time_from_standard_input(monkeypatch):
    import_puzzle()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"\ufeff{BOARD}\r\n\n TIA HRL GEC MWP \n"))
    replies = map(json.loads, command("solve", "-", "--json").splitlines())
    assert [(r["board"], r["list"]) for r in replies] == [
        (BOARD, "official"),
        ("tia-hrl-gec-mwp", "small"),
    ]


def test_each_further_board_of_a_command_costs_no_query(django_assert_max_num_queries):
    command("solve", BOARD)
    with django_assert_max_num_queries(5):
        command("solve", *[BOARD] * 10)


def test_the_api_takes_played_words_on_trust_on_an_official_dictionary(client):
    import_puzzle()
    assert api_chains(client, played="awaxed")[0] == "awaxed dumpling"


def test_every_error_is_json(client, no_search):
    client.raise_request_exception = False
    no_search()
    responses = [
        client.get("/api/solve", HTTP_HOST="other.example"),
        client.get("/api/absent"),
        client.post("/api/solve"),
        client.post("/api/solve", {"sides": "a" * 70_000}),
        client.get("/api/solve", {"sides": BOARD}),
    ]
    assert [response.status_code for response in responses] == [400, 404, 405, 413, 500]
    assert all(list(response.json()) == ["error"] for response in responses)
    assert all("Content-Security-Policy" in response for response in responses)


@pytest.mark.parametrize("address", ["/api/solve", f"/api/words?sides={BOARD}", "/api/absent"])
def test_any_sites_script_may_read_the_api_and_nothing_else(client, address):
    origin = {"Origin": "https://other.example"}
    assert client.get(address, headers=origin)["Access-Control-Allow-Origin"] == "*"
    preflight = client.options(address, headers={"Access-Control-Request-Method": "GET", **origin})
    assert preflight.status_code == 200
    assert preflight["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "Access-Control-Allow-Origin" not in client.get("/", headers=origin)


def test_four_sides_that_are_spelled_out_are_one_board(words):
    assert command("solve", "m,n,a", "l,e,u", "x,d,w", "p,i,g") == command("solve", BOARD)
    assert command("solve", "mna-leu", "xdw-pig").count("no answer") == 2


def test_each_board_of_one_call_gets_what_the_api_gives_it(client, words):
    import_puzzle()
    boards = ["tia-hrl-gec-mwp", BOARD, "mna-leu-xdw-pi", "mña-leu-xdw-pi", "mna-leu-xdw-pg"]
    lines = command("solve", *boards, "--json", "--exclude=waxed").splitlines()
    replies = [client.get("/api/solve", {"sides": each, "exclude": "waxed"}) for each in boards]
    assert list(map(json.loads, lines)) == [reply.json() for reply in replies]
