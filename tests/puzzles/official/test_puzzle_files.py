import json

import pytest

from puzzles.official.files import File
from puzzles.official.reading import read_puzzles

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
        ([DATED[0], {"par": 4}], "record 2: It has no “sides”"),
        ([DATED[0], SECOND], "record 2: It has no “printDate”"),
        (json.dumps(DATED[0]) + '\n{"sides": ["ab', "record 2: The JSON is damaged"),
        ({"2021-04-01": FIRST, "2021-04-02": None}, "'2021-04-02': It has no “sides”"),
    ],
)
def test_a_bad_record_is_named_and_costs_no_other(content, cause):
    good, bad = read(content, "2024-01-01.json")
    assert (good, cause in bad) == ("2021-04-01 vyq-fig-ote-xlu", True)


@pytest.mark.parametrize("content", [[], {}, [1], {"error": "log in"}])
def test_a_file_with_no_puzzle_is_refused(content):
    assert read(content) == ["puzzles.json: It has no “sides”, so it holds no puzzle."]
