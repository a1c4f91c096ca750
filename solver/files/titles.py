"""Telling a title or a header from the data under it."""

import re
from itertools import takewhile

from solver.files.cells import Row, cell_at, is_number, rows_of, unquoted
from solver.files.entries import WORD_NAMES
from solver.files.lines import Lines

MOST_LINES = 10
LONGEST_TITLE = 200

NAMES_A_LIST = re.compile(r"\b(?:words|list|wordlist|dictionary|vocabulary)\b", re.IGNORECASE)
AS_A_SENTENCE = re.compile(r"[(:.\d]|^[A-Z][a-z]|(?i:\bword list\b|\blist of\b)")
# What else a header may name, beside the column of words.
COLUMN_NAME = re.compile(
    r"tier|count|freq|rank|score|level|length|pos$|part.of|type|class|tag|categor|defin|meaning"
    r"|transl|synonym|antonym|plural|singular|form|stem$|root$|lemma|example|note|comment|source"
    r"|lang|pronunc|.*[ _]",
    re.IGNORECASE,
)


def title_length(lines: Lines) -> int:
    """Count the first lines of prose that do two of: name a list, form a sentence, stand apart."""
    prose = list(takewhile(_is_prose, lines.data[:-1][:MOST_LINES]))
    signs = [bool(NAMES_A_LIST.search(line)) + bool(AS_A_SENTENCE.search(line)) for line in prose]
    ends = lines.paragraph_ends - {len(lines.data) - 1}
    apart = next((n + 1 for n in range(len(prose)) if n in ends and n + 1 not in ends), 0)
    is_double_spaced = len(lines.data) > 2 and {0, 1} <= ends
    if any(signs[:apart]) and not is_double_spaced:
        return apart
    return len(list(takewhile(lambda count: count == 2, signs)))


def header_length(rows: list[Row], numeric: list[int], separator: str) -> int:
    """Count the rows up to the header. Only a column of numbers shows that it is not the first."""
    before = list(takewhile(lambda row: len(row) > 1 and not any(map(is_number, row)), rows))
    for number, row in enumerate(before if numeric else before[:1], start=1):
        is_short = len(row) <= 3 if separator == " " else all(c.count(" ") < 3 for c in row)
        if named_column(row) is not None and (numeric or is_short):
            return number
    return int(any(cell_at(row, column) for row in before[:1] for column in numeric))


def is_plainly_a_header(lines: list[str], separator: str) -> bool:
    """Return whether the first line is a header, even though it could be words of the list."""
    row = next(rows_of(lines, separator), [])
    if (column := named_column(row)) is None or len(row) < 2:
        return False
    is_a_pair = len(row) == 2 and row[column].lower() == "word" and separator != " "
    others = [name for name in row if name != row[column]]
    is_marked = is_a_pair or (row[column].istitle() and separator != " ")
    return is_marked or 2 * sum(bool(COLUMN_NAME.match(name)) for name in others) >= len(others)


def heads_one_column(lines: list[str]) -> bool:
    """Return whether the first line is the heading "word", out of its alphabetical place."""
    first, second = (unquoted(line.strip(",;|")).lower() for line in [*lines[:2], "", ""][:2])
    return first in ("word", "words", "wordlist") and "" < second < first


def named_column(header: Row) -> int | None:
    names = [name.lower() for name in header]
    return next((names.index(name) for name in WORD_NAMES if name in names), None)


def _is_prose(line: str) -> bool:
    """Return False for a row of cells, a header, or a word followed by its count or meaning."""
    if len(line) > LONGEST_TITLE or re.match(r"[A-Z]+ +[a-z]|\S+, \S+,", line):
        return False
    words = [unquoted(word.strip(",:")) for word in line.split()]
    cells = list(filter(unquoted, re.split("[\t;|]|,(?![ \\d])", line)))
    return len(cells) == 1 and len(words) > 1 and not (len(words) <= 3 and is_number(words[1]))
