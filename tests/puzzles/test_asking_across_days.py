import re

import pytest

from puzzles.models import Kind, Puzzle
from solver.models import Ruling
from tests.puzzles.test_browsing_the_archive import downloaded, search
from tests.support import (
    BOARD,
    PAGE,
    catch_up,
    import_bare,
    import_puzzle,
    link_to,
    make_list,
    text_of,
)

LONG, ONE_WORD, NONE, TODAYS = "tia-hrl-gec-mwp", "cia-odb-nel-sry", "qxz-jvw-bc", "juy-icb-hoe-lft"


@pytest.fixture(autouse=True)
def archive(db, set_clock):
    set_clock("2025-04-02T12:00Z")
    make_list("small", "paperweight thalamic considerably objectify youthful")
    import_bare(LONG, "2025-02-03")
    import_puzzle()
    import_bare(ONE_WORD, "2025-03-11")
    import_bare(NONE, "2025-04-01")
    import_puzzle(
        sides=TODAYS, printDate="2025-04-02", ourSolution=None, dictionary=["OBJECTIFY", "YOUTHFUL"]
    )


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"letters": "W, m"}, [BOARD, LONG]),
        ({"since": "2025-03-10", "until": "March 11, 2025"}, [ONE_WORD, BOARD]),
        ({"words": 2}, [BOARD, LONG]),
        ({"perfect": 1}, [ONE_WORD, BOARD]),
        ({"total": 1}, [ONE_WORD, LONG]),
        ({"length": 19}, [LONG]),
        ({"counted": "exactly", "until": "yesterday"}, [BOARD]),
        ({"sort": "most"}, [BOARD, ONE_WORD, LONG, NONE]),
        ({"sort": "shortest"}, [ONE_WORD, BOARD, LONG, NONE]),
        ({"sort": "shortest", "letters": "e", "words": 2, "q": "2025"}, [BOARD, LONG]),
        ({"q": "Q"}, [NONE]),
        ({"q": "m w"}, [BOARD, LONG]),
        ({"q": "AIT"}, [LONG]),
        ({"q": "pig leu"}, [BOARD]),
        ({"q": "March"}, [ONE_WORD, BOARD]),
        ({"q": "feb"}, [LONG]),
    ],
)
def test_the_listing_the_download_and_the_api_choose_the_same_rows(client, asked, expected):
    assert search(client, **asked) == expected
    assert [row["board"] for row in downloaded(client, **asked)] == expected
    reply, boards = client.get("/api/archive", asked | {"limit": 1}).json(), []
    while reply:
        boards += [row["board"] for row in reply["rows"]]
        reply = reply["next"] and client.get(reply["next"]).json()
    assert boards == expected


def test_a_row_of_the_api_has_the_columns_of_the_download(client):
    for row, cells in zip(
        client.get("/api/archive").json()["rows"], downloaded(client), strict=True
    ):
        assert {name: "" if value is None else str(value) for name, value in row.items()} == cells
    assert list(row.items())[-2:] == [
        ("shortest_answer", "paperweight thalamic"),
        ("shortest_letters", 19),
    ]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"since": "soon"}, "not a date"),
        ({"since": "2025-03-02", "until": "2025-03-01"}, "before the first"),
        ({"letters": "q7"}, "“7” is not a letter"),
        ({"words": "two"}, "Enter a whole number"),
    ],
)
def test_a_faulty_filter_is_explained_beside_the_form(client, asked, cause):
    page = client.get("/archive/", asked)
    assert page.status_code == 400
    assert cause in page.text
    assert "<details open>" in page.text
    assert cause in client.get("/api/archive", asked).json()["error"]


def test_an_empty_result_says_what_can_be_searched(client):
    assert "a side such as TIA, or a letter" in client.get("/archive/", {"q": "zebra"}).text


def test_a_card_shows_the_answer_that_it_was_found_by(client):
    assert "Editor\u2019s: UNWAXED DIMPLING" in text_of(client.get("/archive/", {"q": "unwaxed"}))
    assert "Editor" not in text_of(client.get("/archive/", {"q": "dumpling"}))
    assert "Shortest, 13 letters" in text_of(client.get("/archive/", {"sort": "shortest"}))
    Ruling.objects.create(word="dimpling", verdict="blocked")
    catch_up()
    assert "DIMPLING" not in client.get("/archive/", {"q": "unwaxed", "sort": "shortest"}).text


@pytest.fixture
def records_of_few_days(monkeypatch):
    monkeypatch.setattr("puzzles.records.FEWEST_DAYS", 1)


@pytest.mark.parametrize(("fewest", "sections"), [(1, 2), (2, 1), (3, 0), (30, 0)])
def test_records_have_no_section_for_too_few_days(client, monkeypatch, fewest, sections):
    monkeypatch.setattr("puzzles.records.FEWEST_DAYS", fewest)
    page = text_of(client.get("/archive/records/"))
    assert len(re.findall(r"\d days? by", page)) == sections
    assert ("no records yet" in page) == (fewest == 30)


@pytest.mark.usefixtures("records_of_few_days")
def test_records_keep_counts_apart_from_estimates_and_leave_today_out(client, no_search):
    no_search()
    page = client.get(link_to(client.get("/archive/"), "Records"))
    _, exact, estimated = re.split("by the game\u2019s dictionary|by our word list", text_of(page))
    assert "Most answers 3 answers Mar 10, 2025" in exact
    assert "One word is enough" not in exact
    assert "A perfect answer 1 day Mar 10, 2025" in exact
    assert "Fewest answers 1 answer Mar 11, 2025 Feb 3, 2025" in estimated
    assert "Longest needed 19 letters Feb 3, 2025" in estimated
    assert "Weekday Median answers Boards Mon 1 1 Tue 1 1" in estimated
    assert "Letter Percent Boards A 75 3 B 50 2" in estimated
    assert link_to(page, "Mar 10") == PAGE
    assert page.text.count("<svg") == 5
    assert not re.search(f"Apr 2|{TODAYS}", page.text)


@pytest.mark.usefixtures("records_of_few_days")
def test_a_record_of_many_days_links_to_just_those(client, monkeypatch):
    monkeypatch.setattr("puzzles.records.DAYS_SHOWN", 0)
    page = client.get("/archive/records/")
    links = re.findall(r'href="([^"]+)">All (\d+) days', page.text)
    assert len(links) == 11
    for address, days in links:
        assert len(client.get(address.replace("&amp;", "&")).context["page"].puzzles) == int(days)


@pytest.mark.usefixtures("records_of_few_days")
def test_records_follow_every_change(client, set_clock):
    def records():
        return text_of(client.get("/archive/records/"))

    assert "most used" not in records()
    answer = {"ourSolution": ["UNWAXED", "DUMPLING"], "dictionary": None}
    import_puzzle(sides="mna-leu-xdp-wig", printDate="2025-01-01", **answer)
    assert "UNWAXED 2 days" in records()
    Puzzle.objects.filter(sides=LONG).update(is_hidden=True)
    assert "Feb 3" not in records()
    set_clock("2025-04-03T12:00Z")
    assert "Apr 2, 2025" in records()
    Puzzle.objects.all().delete()
    assert "no records yet" in records()


def test_the_grid_and_the_line_to_post_spoil_no_word(client):
    plain = client.get(f"{PAGE}play/")
    grid = client.get(link_to(plain, "by first letter and length"))
    assert "5 7 8 D \u2013 \u2013 2 U \u2013 1 \u2013 W 1 \u2013 \u2013" in text_of(grid)
    assert "<table" not in plain.text
    assert grid.context["taken"].count() == 1
    assert not re.search("waxed|mpling", grid.text, re.IGNORECASE)
    line = client.get(f"{PAGE}play/", {"played": "waxed dumpling"}).context["line"]
    assert line == "Letter Boxed, Mar 10, 2025: 3 answers of 2 words. One has 7 + 8 letters."


@pytest.mark.usefixtures("records_of_few_days")
def test_the_records_are_not_worked_out_for_each_visitor(client, django_assert_max_num_queries):
    first = client.get("/archive/records/").text
    with django_assert_max_num_queries(8) as queries:
        assert client.get("/archive/records/").text == first
    assert not any("editor_answer" in query["sql"] for query in queries.captured_queries)


@pytest.mark.parametrize("asked", [{"letters": "a"}, {"q": "March"}, {"words": 2, "sort": "most"}])
def test_few_matches_and_many_give_the_same_page(client, monkeypatch, asked):
    few = client.get("/archive/", asked)
    monkeypatch.setattr("puzzles.archive.MOST_LISTED_BY_ID", 0)
    assert client.get("/archive/", asked).text == few.text
    assert few.context["count"] > 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Feb 30 2025", "February 2025 has only 28 days"),
        ("2024-02-30", "February 2024 has only 29 days"),
        ("20250431", "April 2025 has only 30 days"),
        ("31st of June", "June has only 30 days"),
        ("2/29/2025", "February 2025 has only 28 days"),
        ("13/13/2025", "Write one like 2025-01-31"),
        ("Febuary 3", "Write one like 2025-01-31"),
    ],
)
def test_a_date_that_does_not_exist_is_called_that_in_every_field(client, words, typed, cause):
    assert cause in client.post("/", {"sides": typed}).text
    assert cause in client.get("/api/solve", {"sides": typed}).json()["error"]
    assert cause in client.get("/api/puzzle", {"date": typed}).json()["error"]
    assert cause in client.get("/archive/", {"q": typed}).text


def test_a_digit_among_sides_is_still_no_letter(client, words):
    assert "“3” is not a letter" in client.post("/", {"sides": "mar hil gec pw3"}).text


@pytest.mark.parametrize("sort", ["newest", "oldest", "most"])
def test_the_next_page_goes_on_after_its_row_is_deleted(client, words, sort):
    Puzzle.objects.all().delete()
    for day, sides in enumerate(["abc-def", "ghi-jkl", "mno-pqr"], start=1):
        import_bare(sides, f"2021-02-0{day}")
    rows = client.get("/api/archive", {"sort": sort}).json()["rows"]
    first = client.get("/api/archive", {"sort": sort, "limit": 2}).json()
    Puzzle.objects.get(sides=first["rows"][-1]["board"]).delete()
    assert client.get(first["next"]).json()["rows"] == rows[2:]
    without_its_place = re.sub(r"&at=-?\d+", "", first["next"])
    assert "no longer in the archive" in client.get(without_its_place).json()["error"]


def test_a_narrowed_archive_leads_back_to_every_puzzle_with_its_answers_still_hidden(client):
    narrowed = client.get("/archive/", {"q": "tia", "answers": "hidden"})
    assert link_to(narrowed, "Show them all") == "/archive/?answers=hidden"


def test_a_month_leads_to_the_next_month_that_has_a_puzzle(client):
    assert link_to(client.get("/archive/2025/2/"), "Mar 2025") == "/archive/2025/3/"


@pytest.mark.usefixtures("records_of_few_days")
def test_our_daily_boards_have_records_of_their_own(client):
    Puzzle.objects.filter(sides=LONG).update(kind=Kind.DAILY)
    official = client.get("/archive/records/")
    assert "Feb 3" not in text_of(official)
    assert "Feb 3" in text_of(client.get(link_to(official, "Our daily boards")))
