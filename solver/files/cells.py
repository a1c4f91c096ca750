"""Cutting lines of text into cells, and telling what kind of thing a cell holds."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator

from solver.engine.words import TIER_BY_LABEL

MAX_COLUMNS = 1000
PADDING = ' \t\xa0\u200b"“”'
APOSTROPHES = tuple("'`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}")
NUMBER = re.compile(r"[-+]?\d[\d.,eE+ -]*[%)]?")

Row = list[str]


def rows_of(lines: Iterable[str], separator: str) -> Iterator[Row]:
    spaced = separator == " "
    for line in lines:
        if not spaced and '"' in line and len(line) < csv.field_size_limit():
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = line.split(None if spaced else separator, MAX_COLUMNS)
        yield [unquoted(cell) for cell in cells]


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def unquoted(cell: str) -> str:
    """Strip padding and quotes. Single quotes go only in pairs, as goin' is not goin."""
    cell = cell.strip(PADDING)
    is_quoted = cell.startswith(APOSTROPHES) and cell.endswith(APOSTROPHES)
    return cell[1:-1].strip() if is_quoted else cell


def is_wordlike(cell: str) -> bool:
    return cell[:1].isalpha() and " " not in cell and not cell[-1].isdigit()


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_tier(cell: str) -> bool:
    return cell.lower() in TIER_BY_LABEL


def columns_of(rows: list[Row], is_kind: Callable[[str], bool]) -> list[int]:
    """Return those of the first ten columns in which half the cells or more are of a kind."""
    counts = (sum(is_kind(cell_at(row, column)) for row in rows) for column in range(10))
    return [column for column, count in enumerate(counts) if count and 2 * count >= len(rows)]
