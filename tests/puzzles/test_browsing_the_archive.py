import csv
import html
import re
from datetime import date, timedelta
from itertools import islice

import pytest
from django.db import connection
from django.db.models import F
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from benchmarks.boards import random_boards
from puzzles import gameday
from puzzles.models import Puzzle
from solver.engine.spelling import parse_board
from tests.support import (
    BOARD,
    PAGE,
    catch_up,
    import_bare,
    import_puzzle,
    link_to,
    make_list,
    store_board,
    text_of,
    tiles,
)

OTHER = "tia-hrl-gec-mwp"
pytestmark = pytest.mark.usefixtures("words")


def shown(response):
    return [puzzle.sides for puzzle in response.context["page"].puzzles]


def search(client, **parameters):
    return shown(client.get("/archive/", parameters))


def downloaded(client, **parameters):
    response = client.get("/archive/download.csv", parameters)
    return list(csv.DictReader(response.getvalue().decode().splitlines()))


def enter_boards(count):
    boards = list(islice(random_boards(7), count))
    for board in boards:
        store_board(board)
    return [str(board) for board in boards]


def test_an_empty_archive_offers_boards_to_try(client):
    make_list("small", "paperweight thalamic")
    board = re.search(r'name="sides" value="([^"]+)"', client.get("/archive/").text)[1]
    client.post("/", {"sides": board})
    assert search(client) == [board]


@pytest.mark.parametrize("sort", ["newest", "oldest", "hardest"])
def test_pages_lead_through_every_puzzle_and_back(client, sort):
    def follow(page, relation):
        link = re.search(f'rel="{relation}"\\s+href="([^"]+)"', page.text)
        return link and client.get("/archive/" + html.unescape(link[1]))

    boards = enter_boards(50)
    Puzzle.objects.update(day=date(2025, 1, 2))
    Puzzle.objects.filter(sides__in=boards[:30]).update(day=date(2025, 1, 1))
    first = client.get("/archive/", {"sort": sort})
    second = follow(first, "next")
    third = follow(second, "next")
    assert shown(first) + shown(second) + shown(third) == boards[:: 1 if sort == "oldest" else -1]
    assert follow(first, "prev") is None
    assert follow(third, "next") is None
    assert shown(follow(third, "prev")) == shown(second)
    assert shown(follow(second, "prev")) == shown(first)


@pytest.mark.parametrize("stale", [False, True])
def test_the_number_of_queries_is_fixed(client, words, stale):
    def queries():
        if stale:
            make_list("small", "waxed dumpling")
        with CaptureQueriesContext(connection) as captured:
            client.get("/archive/", {"sort": "oldest"})
        return len(captured)

    client.post("/", {"sides": BOARD})
    with_one = queries()
    enter_boards(30)
    assert queries() == with_one


def test_cards_search_and_download_agree_while_behind_and_after(admin_client, set_clock, no_search):
    def everywhere(word):
        page = text_of(admin_client.get("/archive/")).lower()
        in_download = word in downloaded(admin_client)[0]["best_answer"].split()
        return {f" {word} " in page, search(admin_client, q=word) == [BOARD], in_download}

    set_clock("2025-03-10T12:00Z")
    store_board(parse_board(BOARD))
    set_clock("2025-03-11T12:00Z")
    make_list("small", "dewaxed dumpling")
    assert everywhere("waxed") == {True}
    assert everywhere("dewaxed") == {False}
    assert "The archive is behind" in admin_client.get("/archive/").text
    assert "solved again: 1 puzzle" in admin_client.get("/admin/").text
    assert catch_up() == 1
    no_search()
    assert everywhere("waxed") == {False}
    assert everywhere("dewaxed") == {True}
    assert (
        "behind"
        not in (admin_client.get("/archive/").text + admin_client.get("/admin/").text).lower()
    )
    assert "1 answer of 2 words in our list" in admin_client.get("/archive/").text


def test_a_page_starts_where_the_last_ended_even_if_that_row_has_moved(client):
    boards = enter_boards(30)
    Puzzle.objects.update(day=date(2025, 1, 1), difficulty=F("id"))
    first = client.get("/archive/", {"sort": "hardest"})
    Puzzle.objects.filter(sides=shown(first)[-1]).update(difficulty=-1)
    assert shown(client.get(link_to(first, "Next page")))[:6] == boards[5::-1]


def test_the_download_reads_a_batch_at_a_time(client, monkeypatch):
    monkeypatch.setattr("puzzles.archive.ROWS_PER_QUERY", 2)
    boards = enter_boards(5)
    Puzzle.objects.update(day=date(2025, 1, 1))
    assert [row["board"] for row in downloaded(client)] == boards[::-1]


def test_the_switch_that_hides_answers_is_remembered(client):
    import_puzzle()
    client.get(link_to(client.get("/archive/"), "Hide the answers"))
    page = client.get("/archive/")
    assert not re.search("waxed|<polyline", page.text, re.I)
    assert link_to(page, "March 10") == f"{PAGE}play/"
    assert "WAXED DUMPLING" in client.get(link_to(page, "Show the answers"), follow=True).text


def test_pages_are_compressed(client):
    assert (
        client.get("/archive/", headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"
    )


@pytest.mark.parametrize(
    "typed",
    [
        *("2025-03-10", "3/10/2025", "3/10/25", "March 10, 2025", "Monday, 10th of Mar 2025"),
        *("Mar 10", "3/10", "10 March", "Mon Mar 10 2025", "March 2025", "2025-03", "yesterday"),
        *("Waxed, dumpling", "unwaxed", "UNWAXED DIMPLING"),
        *("GIP WDX UEL ANM", "mnaleuxdwpig", " Dumpling ", "yesterday?"),
    ],
)
def test_one_box_finds_a_date_a_board_or_an_answer(client, set_clock, typed):
    set_clock("2025-03-11T12:00Z")
    import_puzzle()
    import_bare(OTHER, "2024-10-03")
    assert search(client, q=typed) == [BOARD]


@pytest.mark.parametrize(("typed", "cause"), [("2025-02-30", "not a date"), ("aab cde", "twice")])
def test_a_search_that_makes_no_sense_is_explained(client, typed, cause):
    page = client.get("/archive/", {"q": typed})
    assert page.status_code == 400
    assert cause in page.text
    assert f'value="{typed}"' in page.text


def test_filtering_sorting_and_the_download(client, set_clock):
    import_puzzle()
    make_list("small", "paperweight thalamic")
    set_clock("2025-03-05T12:00Z")
    client.post("/", {"sides": OTHER})
    set_clock("2025-04-01T12:00Z")
    assert search(client) == [BOARD, OTHER]
    assert search(client, sort="hardest") == [OTHER, BOARD]
    assert search(client, kind="official") == [BOARD]
    assert search(client, kind="entered") == [OTHER]
    assert [list(row.values()) for row in downloaded(client, kind="official")] == [
        [
            *("2025-03-10", BOARD, "official", "waxed dumpling", "2", "13", "3", "5"),
            *("unwaxed dimpling", "waxed dumpling", "13"),
        ]
    ]


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2025-01-15T07:59Z", 14),
        ("2025-01-15T08:00Z", 15),
        ("2025-07-15T06:59Z", 14),
        ("2025-07-15T07:00Z", 15),
        ("2025-03-09T06:59Z", 8),
        ("2025-03-09T07:00Z", 9),
        ("2025-11-02T07:59Z", 1),
        ("2025-11-02T08:00Z", 2),
    ],
)
def test_the_day_changes_at_three_in_new_york(set_clock, moment, day):
    set_clock(moment)
    assert gameday.today().day == day


@pytest.mark.parametrize("official", [True, False])
def test_todays_answer_is_not_spoiled_until_tomorrow(client, set_clock, official):
    set_clock("2025-03-10T07:00Z")
    import_puzzle() if official else client.post("/", {"sides": BOARD})
    set_clock("2025-03-11T06:59Z")
    page = client.get("/archive/").text
    assert "WAXED DUMPLING" in page
    assert not re.search(
        "waxed|<polyline", re.sub("(?s)<details><summary>Show.*</details>", "", page), re.I
    )
    assert f'href="{PAGE}play/"' in page
    assert search(client, q="waxed") == []
    assert search(client, sort="hardest") == []
    assert downloaded(client) == []
    assert "Today\u2019s puzzles are left out" in client.get("/archive/", {"q": "waxed"}).text
    assert search(client, q="today") == [BOARD]
    assert "<small>" not in client.get("/archive/2025/3/").text
    set_clock("2025-03-11T07:00Z")
    assert "Show the answer<" not in client.get("/archive/").text
    assert search(client, q="waxed") == [BOARD]
    assert len(downloaded(client)) == 1


def test_a_puzzle_imported_early_waits_for_its_day(client, set_clock):
    import_puzzle()
    set_clock("2025-03-10T06:59Z")
    assert search(client) == []
    assert client.get("/archive/2025/3/10/").status_code == 404
    assert PAGE not in client.get("/").text
    assert not re.search("Mar 10|Editor|official", text_of(client.get(PAGE)))
    assert tiles(client.get(f"{PAGE}play/?hints=whole")) == "WAXED DUMPLING"


def test_a_hidden_puzzle_is_nowhere_to_be_found(admin_client):
    import_puzzle()
    hide = {"action": "hide", "_selected_action": Puzzle.objects.get().pk}
    admin_client.post("/admin/puzzles/puzzle/", hide)
    admin_client.post("/", {"sides": BOARD})
    assert search(admin_client) == []
    assert search(admin_client, q=BOARD) == []
    assert downloaded(admin_client) == []
    assert admin_client.get("/archive/2025/3/10/").status_code == 404
    assert "Mar 10" not in admin_client.get(PAGE).text


def test_the_calendar_shades_days_and_skips_empty_months(client):
    import_puzzle()
    import_bare(OTHER, "2024-12-31")
    page = client.get("/archive/calendar/", follow=True).text
    assert f'<a class="shade1" href="{PAGE}play/"' in page
    assert client.get("/archive/calendar/?month=2&year=2024").url == "/archive/2024/2/"
    assert 'rel="prev" href="/archive/2024/12/"' in page
    assert client.get("/archive/2025/13/").status_code == 404


def test_dates_neighbours_and_the_home_page_lead_to_puzzles(client):
    import_puzzle()
    import_bare(OTHER, "2024-12-31")
    page = client.get("/archive/2025/03/10/", follow=True)
    assert f'rel="prev" href="/puzzles/{OTHER}/"' in page.text
    assert 'rel="next"' not in page.text
    assert "puzzle of March 10, 2025" in text_of(client.get("/"))


@pytest.mark.parametrize("is_hidden", [False, True])
@pytest.mark.parametrize("days_ahead", [-1, 0, 1])
def test_a_boards_page_and_the_listing_agree_on_what_is_visible(db, days_ahead, is_hidden):
    day = gameday.today() + timedelta(days_ahead)
    board = parse_board(BOARD)
    Puzzle.objects.create(identity=board.identity, sides=BOARD, day=day, is_hidden=is_hidden)
    found, listed = Puzzle.find(board), Puzzle.objects.visible().first()
    assert bool(found) == bool(listed) == (days_ahead < 1 and not is_hidden)
    assert not found or model_to_dict(found) == model_to_dict(listed)


@pytest.mark.parametrize("sort", ["newest", "oldest"])
def test_pages_say_where_they_are_and_a_days_official_puzzle_comes_first(client, set_clock, sort):
    set_clock("2025-03-10T12:00Z")
    boards = enter_boards(60)
    Puzzle.objects.filter(sides=boards[30]).update(kind="official")
    Puzzle.objects.filter(sides=boards[5]).update(kind="daily")
    page, seen = client.get("/archive/", {"sort": sort}), []
    for place in ("1 to 24", "25 to 48", "49 to 60"):
        assert f"{place} of 60 puzzles. {sort.title()} first" in text_of(page)
        seen += shown(page)
        page = client.get(link_to(page, "Previous page" if "60" in place else "Next page"))
    assert seen[:2] == [boards[30], boards[5]]
    assert len(set(seen)) == 60
    assert shown(page) == seen[24:48]
