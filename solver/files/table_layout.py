"""Finding the column of words, and that of tiers, in a table with or without a header."""

from collections.abc import Callable

from solver.files.cells import Row, is_number, is_tier, is_wordlike, rows_of
from solver.files.entries import TIER_NAME, WORD_NAMES, Entries

HEADER_LINES = 10
COLUMNS = range(10)  # where to look when no header says


def table_entries(lines: list[str], sample: list[str], separator: str) -> Entries:
    opening = list(rows_of(lines[:HEADER_LINES], separator))
    body = list(rows_of(sample[1:] or sample, separator))
    start = _body_start(opening, body)
    names = [cell.lower() for cell in opening[start - 1]] if start else []

    words = word_column(names)
    if words is None:
        words = next(iter(_columns_of(body, is_wordlike)), 0)
    if names:
        tiers = names.index(TIER_NAME) if TIER_NAME in names else None
    else:
        tiers = next((column for column in _columns_of(body, is_tier) if column != words), None)

    entries = Entries(headings=lines[:start])
    for row in rows_of(lines[start:], separator):
        entries.texts.append(_cell(row, words if len(row) > 1 else 0))
        if tiers is not None:
            entries.tiers.append(_cell(row, tiers))
    return entries


def word_column(header: Row) -> int | None:
    names = [name.lower() for name in header]
    return next((names.index(name) for name in WORD_NAMES if name in names), None)


def _body_start(opening: list[Row], body: list[Row]) -> int:
    """A header has a known name, or failing that a name over a column of numbers."""
    numeric = _columns_of(body, is_number)
    start = 0
    for number, row in enumerate(opening, start=1):
        has_meaning = any(len(cell.split()) > 3 for cell in row) and len([*filter(None, row)]) > 1
        if has_meaning or any(is_number(cell) or is_tier(cell) for cell in row):
            break
        if len(row) > 1 and word_column(row) is not None:
            return number
        if len(row) > 1 and any(_cell(row, column) for column in numeric):
            start = number
    return start


def _columns_of(rows: list[Row], is_kind: Callable[[str], bool]) -> list[int]:
    """The columns in which half the cells or more are of one kind."""
    return [n for n in COLUMNS if 2 * sum(is_kind(_cell(row, n)) for row in rows) >= len(rows)]


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
