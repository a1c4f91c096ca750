"""Telling a title or a header from the data under it."""

import re

from solver.files.cells import Row, cell_at, columns_of, is_number, is_tier, unquoted
from solver.files.entries import WORD_NAMES
from solver.files.lines import Lines

MOST_LINES = 10
LONGEST_TITLE = 200

NAMES_A_LIST = re.compile(r"\b(?:words?|list|wordlist|dictionary|vocabulary)\b", re.IGNORECASE)
AS_A_SENTENCE = re.compile(r"[(:.\d]|^[A-Z][a-z]|(?i:\bword list\b|\blist of\b)")
# What else a header may name, beside the column of words.
COLUMN_NAME = re.compile(
    r"tier|count|freq|rank|score|level|length|pos$|part.of|type|class|tag|categor|defin|meaning"
    r"|transl|synonym|antonym|plural|singular|form|stem$|root$|lemma|example|note|comment|source"
    r"|lang|pronunc|.*[ _]",
    re.IGNORECASE,
)


def title_length(lines: Lines) -> int:
    """Count the lines of prose that do two of: name a list, form a sentence, stand apart."""
    length, ends = 0, lines.paragraph_ends
    pairs = zip(lines.data[:MOST_LINES], lines.data[1 : MOST_LINES + 1], strict=False)
    for number, (line, following) in enumerate(pairs):
        if not _is_prose(line):
            break
        names_a_list = NAMES_A_LIST.search(line) is not None
        is_caption = names_a_list and 4 >= len(line.split()) != len(following.split())
        is_double_spaced = number + 1 in ends and number + 2 < len(lines.data)
        stands_apart = number in ends and not is_double_spaced
        if names_a_list + (is_caption or bool(AS_A_SENTENCE.search(line))) + stands_apart >= 2:
            length = number + 1
    return length


def header_length(rows: list[Row], body: list[Row]) -> int:
    """Count a table's lines up to its header, which has a known name or one over numbers."""
    numeric, length = columns_of(body, is_number), 0
    for number, row in enumerate(rows[:MOST_LINES], start=1):
        has_meaning = any(len(cell.split()) > 3 for cell in row) and len([*filter(None, row)]) > 1
        if has_meaning or any(is_number(cell) or is_tier(cell) for cell in row):
            break
        if len(row) > 1 and named_column(row) is not None:
            return number
        if len(row) > 1 and any(cell_at(row, column) for column in numeric):
            length = number
    return length


def is_plainly_a_header(rows: list[Row], separator: str) -> bool:
    """Return whether the first row is a header, even though it could be words of the list."""
    row = rows[0]
    if (column := named_column(row)) is None or len(row) < 2:
        return False
    others = row[:column] + row[column + 1 :]
    is_a_pair = len(row) == 2 and row[column].lower() == "word" and separator != " "
    has_capitals = not row[column].islower() and all(cell.islower() for cell in rows[-1])
    return (
        is_a_pair
        or has_capitals
        or 2 * sum(bool(COLUMN_NAME.match(name)) for name in others) >= len(others)
    )


def heads_one_column(lines: list[str]) -> bool:
    """Return whether the first line is the heading "word", out of its alphabetical place."""
    first, second = (unquoted(line.strip(",;|")).lower() for line in [*lines[:2], "", ""][:2])
    return first in ("word", "words", "wordlist") and "" < second < first


def named_column(header: Row) -> int | None:
    names = [name.lower() for name in header]
    return next((names.index(name) for name in WORD_NAMES if name in names), None)


def _is_prose(line: str) -> bool:
    """Return False for a row of cells, a header, or a word followed by its meaning."""
    words = [unquoted(word.strip(",:")) for word in line[:LONGEST_TITLE].split()]
    cells = [
        cell for cell in re.split("[\t;|]|,(?![ \\d])", line[:LONGEST_TITLE]) if unquoted(cell)
    ]
    if len(line) > LONGEST_TITLE or len(cells) != 1 or len(words) < 2:
        return False
    is_entry = (is_number(words[1]) and len(words) <= 3) or re.match(
        r"[A-Z]+ +[a-z]|\S+, \S+,", line
    )
    names = {word.lower() for word in words}
    is_header = len(words) <= 3 and "list" not in names and names & {"word", "tier"}
    return not (is_entry or is_header)
