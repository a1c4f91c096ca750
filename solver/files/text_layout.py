"""Finding the words in text: one a line, many to a line, or one column of a table."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from solver.engine.errors import InputError
from solver.files.cells import is_tier, is_wordlike, rows_of, unquoted
from solver.files.entries import MAX_ENTRIES, Entries, check_count
from solver.files.lines import split_title
from solver.files.table_layout import table_entries, word_column

SAMPLE_LINES = 500
SAMPLE_WIDTH = 2000

# The separator after a line's first cell is the one that says how the line is laid out.
FIRST_SEPARATOR = re.compile(r'(?:"[^"]*"|[^\s,;|:=]*+)(?: *+([\t,;|:=])|( ))')
FLOWING_WORD = re.compile(r"[^\s,;|:=\[\]{}]+")
HUNSPELL_STEM = re.compile(r"[^\s/]+/\w+(?:\s|$)")


def text_entries(text: str) -> Entries:
    title, lines = split_title(text)
    sample = [line[:SAMPLE_WIDTH] for line in lines[:: len(lines) // SAMPLE_LINES + 1]]
    _refuse_hunspell(sample)
    separator = _separator(sample)
    if separator is None:
        entries = _one_a_line(lines)
    elif _is_flowing(sample, separator):
        entries = _flowing(lines)
    else:
        entries = table_entries(lines, sample, separator)
    entries.headings[:0] = title
    return entries


def _refuse_hunspell(sample: list[str]) -> None:
    """Such a file starts with a count, and many of its lines are a stem, a slash and flags."""
    stems = sum(HUNSPELL_STEM.match(unquoted(line)) is not None for line in sample)
    if stems and stems >= len(sample) / (10 if unquoted(sample[0]).isdigit() else 2):
        raise InputError(
            "This is a hunspell dictionary. It has stems only, so forms such as plurals and past "
            "tenses would be lost. Upload a list of whole words instead: hunspell's unmunch tool "
            "makes one from the .dic and .aff files."
        )


def _separator(sample: list[str]) -> str | None:
    # A tie goes to the later lines, which are less likely to be headings.
    matches = (FIRST_SEPARATOR.match(line) for line in reversed(sample))
    votes = Counter(match and (match[1] or match[2]) for match in matches)
    if len(sample) <= 2 and any(votes):  # a line of words, and a last one on its own
        del votes[None]
    return votes.most_common(1)[0][0] if votes else None


def _is_flowing(sample: list[str], separator: str) -> bool:
    """Whether every cell is a word of its own. Counts, meanings and tiers make a table."""
    rows = [[cell for cell in row if cell] for row in rows_of(sample, separator)]
    cells = [unquoted(cell.strip("[]{}.")) for row in rows for cell in row]
    later = [cell.lower() for row in rows for cell in row[1:]]
    has_header = len(rows[0]) <= 3 and word_column(rows[0]) is not None
    if has_header or all(map(is_tier, later)):
        return False
    if len(rows) == 1:
        return len(cells) > 2 or all(map(is_wordlike, cells))
    # Meanings and parts of speech repeat their words, and a list does not.
    words = sum(map(is_wordlike, cells))
    return words > 0.75 * len(cells) and len(set(later)) > 0.8 * len(later)


def _flowing(lines: list[str]) -> Entries:
    def matches() -> Iterator[re.Match[str]]:
        return (match for line in lines for match in FLOWING_WORD.finditer(line.removesuffix(".")))

    # Counted first, so that too many are refused before any is held.
    check_count(sum(1 for _ in islice(matches(), MAX_ENTRIES + 1)))
    return Entries([text for match in matches() if (text := unquoted(match[0]))])


def _one_a_line(lines: list[str]) -> Entries:
    texts = [line if line.isalpha() else unquoted(line.strip(",;|")) for line in lines]
    # "word" heads the column, unless the alphabet puts it there.
    first, second = (text.lower() for text in [*texts[:2], "", ""][:2])
    if first in ("word", "words", "wordlist") and second and second < first:
        return Entries(texts[1:], headings=texts[:1])
    return Entries(texts)
