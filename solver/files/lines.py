"""Reading lines of text, once their layout is known."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solver.files.cells import PADDING, cell_at, rows_of, unquoted
from solver.files.entries import MAX_ENTRIES, Entries, check_count
from solver.files.layout import Layout, Style

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
WORD_SIGNS = "%!+^&~#=<$*:?@"
OPENING_LINES = 12

# "#" alone can also head a column of ranks.
COMMENT = re.compile(r"""["']?(?:#(?![,;\t|]\S)|//|%|;+ |-- |```|sep=.$)""", re.IGNORECASE)
END_COMMENT = re.compile(r"\s(?:#|//)")
WORD = re.compile(r"[^\s,;|:=\[\]{}]+")


class Lines(NamedTuple):
    data: list[str]  # without comments, and without the lines that this leaves empty
    comments: list[str]
    paragraph_ends: set[int]  # those of the opening lines that an empty one follows


def lines_of(text: str) -> Lines:
    check_count(max(map(text.count, LINE_ENDS)))
    lines = Lines([], [], set())
    for line in text.splitlines():
        data = line if line.isalpha() else _data_in(line, lines.comments)
        if data:
            lines.data.append(data)
        elif len(lines.data) < OPENING_LINES:
            lines.paragraph_ends.add(len(lines.data) - 1)
    return lines


def entries_of(lines: list[str], layout: Layout) -> Entries:
    """Return the entries of the lines that follow the title and the header."""
    if layout.style is Style.TABLE:
        entries = _table_entries(lines, layout)
    elif layout.style is Style.WORDS:
        entries = _word_entries(lines)
    else:
        entries = Entries(
            [line if line.isalpha() else unquoted(line.strip(",;|")) for line in lines]
        )
    if layout.has_signs:
        entries.texts = [text.rstrip(WORD_SIGNS) or text for text in entries.texts]
    return entries


def _data_in(line: str, comments: list[str]) -> str:
    line = line.replace("\xa0", " ").strip(" ")
    if comment := COMMENT.match(line) or END_COMMENT.search(line):
        comments.append(line[comment.start() :])
        line = line[: comment.start()].rstrip(" ")
    return line if line.strip(PADDING + ",;|") else ""


def _table_entries(lines: list[str], layout: Layout) -> Entries:
    entries = Entries()
    for row in rows_of(lines, layout.separator):
        entries.texts.append(cell_at(row, layout.word_column if len(row) > 1 else 0))
        if layout.tier_column is not None:
            entries.tiers.append(cell_at(row, layout.tier_column))
    return entries


def _word_entries(lines: list[str]) -> Entries:
    def matches() -> Iterator[re.Match[str]]:
        return (match for line in lines for match in WORD.finditer(line.removesuffix(".")))

    # Counted first, so that too many are refused before any is held.
    check_count(sum(1 for _ in islice(matches(), MAX_ENTRIES + 1)))
    return Entries([text for match in matches() if (text := unquoted(match[0]))])
