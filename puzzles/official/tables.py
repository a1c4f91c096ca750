"""Puzzles in a table: a row for each, with its date, its sides and perhaps its answer."""

import re
from collections.abc import Iterator
from typing import Any

from puzzles.dates import readings_of
from solver.engine.board import GAME_LETTERS
from solver.engine.spelling import NAMES, RUN
from solver.files import rows_of

# The names of columns, by the game's key for the same fact. Our own download has `editor`.
COLUMNS = {
    "printDate": "(print|puzzle)?date|day",
    "sides": rf"sides?\d?|board|box|puzzle|{'|'.join(NAMES)}",
    "ourSolution": r"editors?(answer|solution)?|(our|nyt|official)?(solution|answer)|word\d",
    "par": "par",
    "kind": "kind",
}
LONGEST_ROW = 2000


def rows_in(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number of each row's line, and its fields. Other text has none."""
    lines = {n: line[:LONGEST_ROW] for n, line in enumerate(text.splitlines(), 1) if line.strip()}
    first = next(iter(lines.values()), "")
    rows = zip(lines, rows_of(lines.values(), max("\t;|,", key=first.count)), strict=True)
    if _is_dated(_unnamed(head := next(rows, (0, [""]))[1])["printDate"]):
        yield min(lines), _unnamed(head)
        yield from ((number, _unnamed(row)) for number, row in rows if any(row))
        return
    names = [re.sub(r"[\W_]", "", name.lower()) for name in head]
    places = {key: _places(names, pattern) for key, pattern in COLUMNS.items()}
    places["sides"] = places["sides"] or _places(names, "letters")
    for number, row in rows if places["printDate"] and places["sides"] else ():
        fields = {key: " ".join(row[n] for n in at if n < len(row)) for key, at in places.items()}
        if RUN.search("".join(row)) and fields["kind"].lower() in ("", "official"):
            yield number, fields | {"ourSolution": [fields["ourSolution"]]}


def _places(names: list[str], pattern: str) -> list[int]:
    places = [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]
    return sorted(places, key=lambda place: (*NAMES, names[place]).index(names[place]))


def _is_dated(text: str) -> bool:
    return bool(readings_of(text[:60]))


def _unnamed(row: list[str]) -> dict[str, Any]:
    """Read a row with no header: a date, the game's twelve letters, and any words after them."""
    day, _, rest = (row[0], "", "") if _is_dated(row[0]) else row[0].partition(" ")
    runs = RUN.findall(" ".join([rest, *row[1:]]))
    sides: list[str] = []
    while runs and len("".join(sides)) < GAME_LETTERS:
        sides.append(runs.pop(0))
    return {"printDate": day, "sides": sides, "ourSolution": runs}
