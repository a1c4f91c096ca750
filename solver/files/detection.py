"""Detecting the layout of a word file's lines."""

import re
from collections import Counter
from dataclasses import replace

from solver.engine.errors import InputError
from solver.files import titles
from solver.files.cells import Row, columns_of, is_number, is_tier, is_wordlike, rows_of, unquoted
from solver.files.entries import TIER_NAME
from solver.files.frequencies import Frequency
from solver.files.layout import Layout, LayoutChoice, Style
from solver.files.lines import WORD_SIGNS, Lines

SAMPLE_LINES = 500
SAMPLE_WIDTH = 2000
PARTS_OF_SPEECH = {"noun", "verb", "adj", "adjective", "adv", "adverb"}

# The sign after a line's first cell says how the line is laid out.
SEPARATORS = r",;|:=\\\N{MULTIPLICATION SIGN}\N{LOZENGE}"
FIRST_SEPARATOR = re.compile(rf'(?:"[^"]*"|[^\s{SEPARATORS}]*+)(?: *+([\t{SEPARATORS}])|( ))')
SIGNED_WORD = re.compile(rf"[^\W\d_]+[{re.escape(WORD_SIGNS)}]+(?=[\s,]|$)")
HUNSPELL_STEM = re.compile(r"[^\s/]+/\w+(?:\s|$)")


def layout_of(lines: Lines, choice: LayoutChoice) -> Layout:
    title = titles.title_length(lines) if choice.skip is None else choice.skip
    data = lines.data[title:]
    sample = [line[:SAMPLE_WIDTH] for line in data[:: len(data) // SAMPLE_LINES + 1]]
    separator, parted = _separator(sample)
    is_table = choice.column or choice.numbers
    style = choice.style or (Style.TABLE if is_table else _style(sample, separator, parted))
    if style is Style.TABLE:
        layout = _table(data, sample, separator or ",", title, choice)
    else:
        has_header = style is Style.LINES and choice.skip is None and titles.heads_one_column(data)
        layout = Layout(style, title + has_header)
    return replace(layout, has_signs=_has_signs(data))


def _separator(sample: list[str]) -> tuple[str, list[str]]:
    """Return the commonest separator, and the lines that have it. Later lines win a tie."""
    matches = [(FIRST_SEPARATOR.match(line.lstrip("\t")), line) for line in reversed(sample)]
    found = [(match[1] or match[2], line) for match, line in matches if match]
    separator = Counter(sign for sign, _ in found).most_common(1)[0][0] if found else ""
    return separator, [line for sign, line in reversed(found) if sign == separator]


def _style(sample: list[str], separator: str, parted: list[str]) -> Style:
    _refuse_hunspell(sample)
    if 10 * len(parted) < len(sample) or not parted:
        return Style.LINES
    rows = [[cell for cell in row if cell] for row in rows_of(parted, separator)]
    if 2 * len(parted) > len(sample) or len(sample) <= 2:
        is_table = titles.is_plainly_a_header(rows, separator) or not _are_all_words(rows)
        return Style.TABLE if is_table else Style.WORDS
    # Most lines have one word. The others are phrases, unless they list words or forms of one.
    are_forms = separator != " " or all(len({cell[:2] for cell in row}) == 1 for row in rows)
    if _are_all_words(rows):
        return Style.WORDS if are_forms else Style.LINES
    return Style.LINES if separator == " " and 2 * len(parted) < len(sample) else Style.TABLE


def _are_all_words(rows: list[Row]) -> bool:
    """Return False if the rows also hold counts, meanings, tiers or parts of speech."""
    cells = [unquoted(cell.strip("[]{}.")) for row in rows for cell in row]
    later = [cell.lower() for row in rows for cell in row[1:]]
    if later and 2 * sum(map(is_tier, later)) >= len(later):
        return False
    if len(rows) == 1:
        return len(cells) > 2 or all(map(is_wordlike, cells))
    words = sum(is_wordlike(cell) for cell in cells)
    are_tags = 2 * sum(len(cell) < 3 or cell in PARTS_OF_SPEECH for cell in later) > len(later)
    return words > 0.75 * len(cells) and len(set(later)) > 0.8 * len(later) and not are_tags


def _table(
    data: list[str], sample: list[str], separator: str, title: int, choice: LayoutChoice
) -> Layout:
    opening = list(rows_of(data[: titles.MOST_LINES], separator))
    body = list(rows_of(sample[1:] or sample, separator))
    header = titles.header_length(opening, body) if choice.skip is None else 0
    names = [name.lower() for name in opening[header - 1]] if header else []
    words = choice.column - 1 if choice.column else titles.named_column(names)
    if words is None:
        words = next(iter(columns_of(body, is_wordlike)), 0)
    if numbers := choice.numbers:
        named = [column for column, name in enumerate(names) if numbers.is_heading(name)]
        numeric = columns_of(body, is_number)  # a rank comes first, and a count after the word
        later = [column for column in numeric if column > words and numbers is Frequency.COUNTS]
        tiers = next(iter(named + later + numeric), None)
    elif names:
        tiers = names.index(TIER_NAME) if TIER_NAME in names else None
    else:
        columns = columns_of(list(rows_of(sample, separator)), is_tier)
        tiers = next((column for column in columns if column != words), None)
    return Layout(Style.TABLE, title + header, separator, words, tiers)


def _has_signs(data: list[str]) -> bool:
    """Return whether signs after words are a habit: one word in a thousand, or any %."""
    signed = [
        match[0] for line in data if not line.isalpha() and (match := SIGNED_WORD.match(line))
    ]
    signs = [word[-1] for word in signed if word[-1] not in ":="]  # these mostly part columns
    return 1000 * len(signs) >= len(data) and (len(signs) > 1 or signs == ["%"])


def _refuse_hunspell(sample: list[str]) -> None:
    """Refuse a file in which many lines are a stem, a slash and hunspell's flags."""
    stems = sum(HUNSPELL_STEM.match(unquoted(line)) is not None for line in sample)
    if stems and stems >= len(sample) / (10 if unquoted(sample[0]).isdigit() else 2):
        raise InputError(
            "This is a hunspell dictionary. It has stems only, so forms such as plurals and past "
            "tenses would be lost. Upload a list of whole words instead: hunspell's unmunch tool "
            "makes one from the .dic and .aff files."
        )
