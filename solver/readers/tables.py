"""From text to lines, and from lines to a table of rows with its title and its header."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from solver.engine.errors import InputError

MAX_ENTRIES = 5_000_000
MAX_COLUMNS = 1000
OPENING_ROWS = 2000  # by which a table is judged
MOST_TITLE_LINES = 10

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
PADDING = ' \t\xa0\u200b"“”'
APOSTROPHES = tuple("'`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}")
# "#" alone can also head a column of ranks.
COMMENT = re.compile(r"""["']?(?:#(?![,;\t|]\S)|//|%|;+ |-- |```|~~~|sep=.$)""", re.IGNORECASE)
END_COMMENT = re.compile(r" (?:#|//) ")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?$', re.IGNORECASE)
NO_DATA = PADDING + ",;|:-="  # an empty row, or a rule under a header
NUMBER = re.compile(r"[-+]?\d[\d.,eE+ -]*[%)]?")

EXAMPLES = 8
EXAMPLE_LENGTH = 60
TITLE = "a title or header"

Row = list[str]


class Lines(NamedTuple):
    data: list[str]
    numbers: Iterator[int]  # of those lines in the file
    comments: list[str]
    paragraph: int  # how many lines stand above the first empty one, if it is the only one nearby


class Table(NamedTuple):
    """The rows can be gone through once, as there may be too many to hold. The first are kept."""

    title: list[Row]
    header: Row
    opening: list[Row]
    rows: Iterator[Row]

    @classmethod
    def of(cls, rows: Iterable[Row], is_header: Callable[[list[Row], int], bool]) -> "Table":
        """Find the header by a test, which is given the first rows and the number of one."""
        rows = iter(rows)
        first = list(islice(rows, OPENING_ROWS))
        places = range(min(len(first), MOST_TITLE_LINES))
        top = next((n + 1 for n in places if is_header(first, n)), 0)
        *title, header = first[:top] or [[]]
        return cls(title, header, first[top:], chain(first[top:], rows))

    def column(self, number: int) -> list[str]:
        """Return the first cells of a column."""
        return [cell_at(row, number) for row in self.opening]

    @property
    def width(self) -> int:
        return max(map(len, self.opening), default=0)


@dataclass
class Dropped:
    """What a reader has left out for one reason."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES:
            self.examples.append(printable(text))


def check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"The file has more than {MAX_ENTRIES:,} entries.")


def lines_of(text: str) -> Lines:
    """Sort the lines of a file into data and comments. A fence or a `sep=` line is a comment."""
    check_count(max(map(text.count, LINE_ENDS)))
    data: list[str] = []
    comments, skipped, gaps = [], set(), set()
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.isalpha():
            line = line.replace("\xa0", " ").rstrip(" ")
            if comment := COMMENT.match(line.lstrip(" ")) or END_COMMENT.search(line):
                comments.append(line[comment.start() :])
                line = line[: comment.start()]
            elif not line.strip(NO_DATA) and 0 < len(data) < 2 * MOST_TITLE_LINES:
                gaps.add(len(data))
        if line.strip(NO_DATA):
            data.append(line)
        else:
            skipped.add(number)
    numbers = (n for n in range(1, len(data) + len(skipped) + 1) if n not in skipped)
    gaps.discard(len(data))
    return Lines(data, numbers, comments, gaps.pop() if len(gaps) == 1 else 0)


def rows_of(lines: list[str], comments: list[str]) -> Iterator[Row]:
    """Yield the cells of each row. A file with no separator has one column."""
    stated = (match[1] for match in map(SEPARATOR_LINE.match, comments[:1]) if match)
    if separator := next(stated, None) or _separator_of(lines):
        return split_rows(lines, separator)
    return ([line if line.isalpha() else unquoted(line)] for line in lines)


def split_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Yield the cells of each row. A cell in quotation marks may hold separators and lines."""

    def cells() -> Iterator[Row]:
        ended = (f"{line.removeprefix('|')}\n" for line in lines)
        return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)

    try:
        deque(cells(), maxlen=0)
        rows = cells()
    except csv.Error:  # a quotation mark that is never closed would take in the rows after it
        rows = (line.removeprefix("|").split(separator, MAX_COLUMNS) for line in lines)
    return ([unquoted(cell) for cell in row[:MAX_COLUMNS]] for row in rows)


def _separator_of(lines: list[str]) -> str | None:
    from clevercsv import Detector  # only now, as it is slow to load

    sample = [line[:300] for line in lines[:100]]
    # The cells of a table with tabs often have commas, and those of any table a few.
    usual = "\t" if is_mostly(lambda line: "\t" in line, sample) else "\t;|,:"
    dialects = (Detector().detect("\n".join(sample), list(each)) for each in (usual, ";|"))
    return next((dialect.delimiter for dialect in dialects if dialect), None) if lines else None


def is_mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    """Return whether more than half of the first texts pass a test."""
    first = texts[:OPENING_ROWS]
    return 2 * sum(bool(test(text)) for text in first) > len(first)


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def unquoted(cell: str) -> str:
    """Strip padding and quotes. Single quotes go only in pairs, as goin' is not goin."""
    cell = cell.strip(PADDING)
    is_quoted = cell.startswith(APOSTROPHES) and cell.endswith(APOSTROPHES)
    return cell[1:-1].strip() if is_quoted else cell


def printable(text: str) -> str:
    """Shorten text for a message. JSON can hold half a surrogate pair, which is replaced."""
    return text[:EXAMPLE_LENGTH].encode(errors="replace").decode()
