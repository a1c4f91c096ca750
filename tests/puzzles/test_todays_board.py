import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles import puzzle_of_the_day
from puzzles.models import Puzzle
from tests.support import BOARD, PAGE, api, catch_up, command, import_puzzle, link_to, text_of


@pytest.fixture(autouse=True)
def monday(settings, set_clock):
    settings.DAILY_BOARD = True
    set_clock("2025-03-10T12:00Z")


def test_a_fresh_site_has_a_board_to_play_that_is_not_passed_off_as_the_games(client, words):
    catch_up()
    home = client.get("/")
    puzzle = Puzzle.objects.get()
    assert puzzle.kind == "daily"
    assert link_to(home, "a board that we made") == puzzle.play_url
    for address in (puzzle.play_url, "/archive/", "/archive/?kind=daily"):
        assert "Our board of March 10" in text_of(client.get(address))
    assert ">ours<" in client.get("/archive/2025/3/").text
    assert "<details>" in client.get("/archive/").text
    assert b"daily" not in client.get("/archive/download.csv").getvalue()


def test_upkeep_makes_one_a_day_easier_early_in_the_week(client, english, set_clock):
    for day in (10, 10, 13, 16):
        set_clock(f"2025-03-{day}T12:00Z")
        catch_up()
    sunday, thursday, monday = (
        sum(
            a["familiarity"] == a["tier"] == "common"
            for a in api(client, p.sides, limit=1000)["answers"]
        )
        for p in Puzzle.objects.all()
    )
    assert sunday == 1 < thursday < 10 <= monday
    assert client.get("/archive/download.csv").getvalue().count(b",daily,") == 2


def test_workers_that_ask_at_once_store_one(words, monkeypatch):
    making = puzzle_of_the_day.making

    def overtaken(*arguments):
        Puzzle.objects.create(identity="ab-cd", sides="ab-cd", kind="daily")
        return making(*arguments)

    monkeypatch.setattr(puzzle_of_the_day, "making", overtaken)
    puzzle_of_the_day.store_daily_board()
    assert Puzzle.objects.get().sides == "ab-cd"


def test_looking_up_today_writes_nothing_and_gives_the_board_that_upkeep_stores(client, words):
    with CaptureQueriesContext(connection) as queries:
        boards = {
            link_to(client.get("/"), "we made").split("/")[2],
            client.get("/puzzles/today/").url.split("/")[2],
            client.get("/api/puzzle").json()["board"],
            json.loads(command("solve", "today", "--json"))["board"],
        }
    reads = ("SELECT", "DECLARE")  # PostgreSQL reads many rows through a cursor
    assert [query["sql"] for query in queries if not query["sql"].lstrip().startswith(reads)] == []
    catch_up()
    assert boards == {Puzzle.objects.get().sides}


def test_the_official_puzzle_comes_first(client, words):
    catch_up()
    import_puzzle()
    assert link_to(client.get("/"), "Answers") == PAGE
    assert "Today\u2019s puzzle" in client.get("/").text
    assert f'href="{PAGE}play/"' in client.get("/archive/2025/3/").text


def test_none_is_made_if_it_is_off_or_the_day_has_an_official_one(client, words, settings):
    settings.DAILY_BOARD = False
    assert "we made" not in client.get("/").text
    settings.DAILY_BOARD = True
    import_puzzle()
    catch_up()
    assert Puzzle.objects.get().is_official


def test_one_that_staff_hide_is_not_made_again(client, words):
    catch_up()
    Puzzle.objects.update(is_hidden=True)
    assert "we made" not in client.get("/").text
    assert Puzzle.objects.count() == 1


@pytest.mark.parametrize(("day", "now"), [("today", 10), ("Yesterday", 11), ("2025-03-10", 20)])
def test_a_day_goes_wherever_a_board_does(client, words, set_clock, day, now):
    import_puzzle()
    set_clock(f"2025-03-{now}T12:00Z")
    assert (
        api(client, day)["board"] == json.loads(command("solve", day, "--json"))["board"] == BOARD
    )
    assert client.get("/api/words", {"sides": day}).json()["total"] == 7
    assert client.post("/", {"sides": day}).url == PAGE
    moved = client.get(f"/puzzles/{day}/play/")
    assert moved.status_code == 302
    assert moved.url == f"{PAGE}play/"


def test_the_api_gives_a_days_puzzle_and_spoils_it_only_on_request(client, words):
    import_puzzle()
    facts = {"date": "2025-03-10", "board": BOARD, "kind": "official", "par": 5}
    assert client.get("/api/puzzle").json() == client.get("/api/puzzle?spoil=0").json() == facts
    assert client.get("/api/puzzle?spoil=1").json() == facts | {"editor": ["unwaxed", "dimpling"]}
    assert client.get("/api/puzzle?date=soon").status_code == 400


def test_tomorrows_puzzle_is_not_to_be_had(client, words):
    import_puzzle(printDate="2025-03-11")
    for address in (
        "/api/puzzle?date=2025-03-11",
        "/api/solve?sides=2025-03-11",
        "/puzzles/2025-03-11/",
    ):
        response = client.get(address)
        assert response.status_code == 404
        assert "no puzzle for 2025-03-11" in response.text


def test_a_deleted_daily_board_stays_gone_for_its_day(client, words, settings, set_clock):
    settings.DAILY_BOARD = True
    set_clock("2025-03-10T12:00Z")
    catch_up()
    Puzzle.objects.get().delete()
    catch_up()
    assert Puzzle.objects.count() == 0
    assert client.get("/api/puzzle").status_code == 404
    set_clock("2025-03-11T12:00Z")
    catch_up()
    assert Puzzle.objects.get().kind == "daily"
