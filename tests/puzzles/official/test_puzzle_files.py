import json
from datetime import date

import pytest

from puzzles.official.files import File, read_puzzles
from puzzles.official.importing import puzzle_files
from tests.support import spreadsheet

FIRST, SECOND = {"sides": ["VYQ", "FIG", "OTE", "XLU"]}, {"sides": "cia odb nel sry", "maxWords": 4}
DATED = [FIRST | {"printDate": "2021-04-01"}, SECOND | {"date": "April 2, 2021"}]


def read(content, name="puzzles.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    found = read_puzzles(File(name, text.encode))
    return [
        f"{place}: {p}" if isinstance(p, Exception) else f"{p.day} {p.board}" for place, p in found
    ]


@pytest.mark.parametrize(
    "content",
    [
        DATED,
        {"title": "Ours", "tags": ["a"], "puzzles": DATED},
        {"data": {"results": DATED}},
        {"2021-04-01": FIRST, "20210402": SECOND},
        {"games": {"April 1, 2021": FIRST, "4/2/2021": {"gameData": SECOND}}},
        "\r\n\r\n".join(map(json.dumps, DATED)) + "\r\n",
        "\n".join(json.dumps(puzzle, indent=2) for puzzle in DATED),
        f"Here they are:\n\n```json\n{json.dumps(DATED, indent=2)}\n```\nEnjoy.",
        {"2021-04-01": FIRST["sides"], "2021-04-02": SECOND["sides"]},
        {"01.04.2021": FIRST, "02.04.2021": SECOND},
        "Date,Sides,Answer\n20210401,VYQFIGOTEXLU,FOXGLOVE EQUITY\n20210402,cia odb nel sry,\n,,",
        "day;left;top;right;bottom\n1 April 2021;XLU;VYQ;FIG;OTE\n2 April 2021;SRY;CIA;ODB;NEL",
        '"April 1, 2021",VYQ,FIG,OTE,XLU,FOXGLOVE,EQUITY\n"April 2, 2021",CIAODBNELSRY',
        "Our log,,\n,,\ndate,sides\n2021-04-01,vyq fig ote xlu\n2021-04-02,cia odb nel sry",
        "sep=;\ndate;sides\n2021-04-01;vyq,fig,ote,xlu\n2021-04-02;cia,odb,nel,sry",
        "```csv\ndate,board\n2021-04-01,vyq fig ote xlu\n2021-04-02,cia odb nel sry\n```",
        "| Day | Box |\n|---|---|\n| 2021-04-01 | vyqfigotexlu |\n| 2021-04-02 | ciaodbnelsry |",
        "Our log\n2021-04-01,vyq fig ote xlu\n2021-04-02,cia odb nel sry",
        [DATED[0] | {"sides": list(map(list, FIRST["sides"]))}, DATED[1]],
        [DATED[0], {"day": "2021-04-02", "Board": "cia odb nel sry"}],
        "2021-04-01: VYQ FIG OTE XLU\n\n2021-04-02: CIA ODB NEL SRY",
    ],
)
def test_a_file_may_hold_many(content):
    assert read(content, "saved 2024-01-01.json") == [
        "2021-04-01 vyq-fig-ote-xlu",
        "2021-04-02 cia-odb-nel-sry",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "2021-03-04.json",
        "lb_20210304.json.gz",
        "2021/03/04.json",
        "2020-01-01.zip: a/2021_03_04 (1).json",
        "March 4, 2021.json",
    ],
)
def test_a_date_may_be_in_the_name_alone(name):
    assert read(FIRST, name) == ["2021-03-04 vyq-fig-ote-xlu"]
    assert read(DATED[0], name) == ["2021-04-01 vyq-fig-ote-xlu"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([DATED[0], {"par": 4}], "entry 2: It has no “sides”"),
        ([DATED[0], SECOND], "entry 2: It has no “printDate”"),
        (json.dumps(DATED[0]) + '\n{"sides": ["ab', "entry 2: The JSON is damaged"),
        ({"2021-04-01": FIRST, "2021-04-02": None}, "'2021-04-02': It has no “sides”"),
    ],
)
def test_a_bad_record_is_named_and_costs_no_other(content, cause):
    good, bad = read(content, "2024-01-01.json")
    assert good == "2021-04-01 vyq-fig-ote-xlu"
    assert cause in bad


@pytest.mark.parametrize("content", [[], {}, [1]])
def test_a_file_with_no_puzzle_is_refused(content):
    assert read(content) == ["puzzles.json: It has no “sides”, so it holds no puzzle."]


def test_an_official_board_that_repeats_a_letter_is_refused():
    assert "V stands on 2 sides" in read({"sides": "VYQ FIG OTE XLV", "printDate": "2021-04-01"})[0]


def test_a_file_with_no_known_key_is_told_its_keys():
    (refusal,) = read([{"date": "2021-04-01", "square": FIRST["sides"]}])
    assert refusal.endswith("Its keys are: date, square.")


@pytest.mark.parametrize("key", ["ourSolution", "solution", "Answer", "nyt_solution"])
@pytest.mark.parametrize("answer", [["FOXGLOVE", "EQUITY"], "foxglove - equity"])
def test_the_answer_may_be_under_any_usual_key(key, answer):
    ((_, puzzle),) = read_puzzles(File("", json.dumps(DATED[0] | {key: answer}).encode))
    assert puzzle.editor_answer == ("foxglove", "equity")


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_table_may_be_a_spreadsheet(kind):
    rows = [["Our log"], ["Date", "Sides", "Par"], [date(2021, 4, 1), "vyq fig ote xlu", 4]]
    ((_, puzzle),) = read_puzzles(*puzzle_files([File("log", lambda: spreadsheet(kind, rows))]))
    assert str(puzzle.day) == "2021-04-01"
    assert str(puzzle.board) == "vyq-fig-ote-xlu"
    assert puzzle.par == 4


def test_a_stray_control_character_in_a_page_costs_nothing():
    page = f"<script>window.gameData = {json.dumps(DATED[0])}</script><script>/\bnews\b/</script>"
    assert read(page) == ["2021-04-01 vyq-fig-ote-xlu"]


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (FIRST | {"printDate": "06.05.2021", "date": "May 6, 2021"}, "", "2021-05-06 vyq"),
        (FIRST | {"printDate": "06.05.2021", "date": "June 5, 2021"}, "", "2021-06-05 vyq"),
        (FIRST | {"printDate": "6/5/21"}, "2021-05-06.json", "2021-05-06 vyq"),
        ({"06.05.2021": FIRST, "25.07.2021": SECOND}, "", "2021-05-06 vyq"),
        ({"06.05.2021": FIRST, "07.25.2021": SECOND}, "", "2021-06-05 vyq"),
        (FIRST | {"printDate": "05.05.2021"}, "", "2021-05-05 vyq"),
        (FIRST | {"printDate": "06.05.2021"}, "", "could be 2021-05-06 or 2021-06-05"),
        (FIRST | {"printDate": "25-03-10"}, "", "could be 2010-03-25 or 2025-03-10"),
        (FIRST | {"printDate": "0025-03-10"}, "", "not in the years 1900 to 2099"),
        ({"2021-04-01": ["PLUMB", "CHAIN"]}, "", "four sides of three letters"),
    ],
)
def test_what_can_be_read_two_ways_goes_by_the_rest_of_the_file_or_is_refused(
    content, name, expected
):
    assert expected in read(content, name)[0]
