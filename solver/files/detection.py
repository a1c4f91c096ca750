"""Detecting the layout of a word file's lines: each is tried on a sample, and the best wins."""

import re
from dataclasses import replace
from itertools import filterfalse

from solver.engine.errors import InputError
from solver.engine.frequencies import Frequency
from solver.files import titles
from solver.files.cells import columns_of, is_number, is_tier, is_wordlike, rows_of, unquoted
from solver.files.entries import TIER_NAME
from solver.files.layout import Layout, LayoutChoice, Style
from solver.files.lines import WORD_SIGNS, Lines, entries_of
from solver.files.plausibility import plausibility

SAMPLE_LINES = 500
SAMPLE_WIDTH = 2000
HEAD_START = 0.03  # a line, for the plainest layout, so that a few odd lines change nothing
CLOSE = 0.4  # of the best score
SEPARATORS = "\t,;|:=\\\N{MULTIPLICATION SIGN}\N{LOZENGE} "

# Neither a word in capitals with its definition, nor a word with its forms.
PHRASE = re.compile(r"(?![A-Z]{2,} [a-z])(\w\w?)[\w.'&-]*+(?: (?!\1|-)[\w.'&-]++)+")
SIGNED_WORD = re.compile(rf"[^\W\d_]+[{re.escape(WORD_SIGNS)}]+(?=[\s,]|$)")
HUNSPELL_STEM = re.compile(r"[^\s/]+/\w+(?:\s|$)")


def layout_of(lines: Lines, choice: LayoutChoice) -> tuple[Layout, Layout | None]:
    """Return the layout, and another that reads other words and is nearly as plausible."""
    title = titles.title_length(lines) if choice.skip is None else choice.skip
    data = lines.data[title:]
    sample = [line[:SAMPLE_WIDTH] for line in data[:: len(data) // SAMPLE_LINES + 1]]
    style = choice.style or (Style.TABLE if choice.column or choice.numbers else None)
    has_header = choice.skip is None and titles.heads_one_column(data)
    signs = [sign for sign in SEPARATORS if any(sign in line for line in sample)] or [","]
    tables = [_table(data, sample, sign, title, choice) for sign in signs]
    headed = [table for table in tables if titles.is_plainly_a_header(data[:1], table.separator)]
    layouts = [Layout(Style.LINES, title + has_header), *tables, Layout(Style.WORDS, title)]
    if style:
        layouts = [layout for layout in layouts if layout.style is style]
    else:
        _refuse_hunspell(sample)
        is_one_row = len(data) == 1 and not data[0].isalpha()
        layouts = headed * (choice.skip is None) or (layouts[-1:] if is_one_row else layouts)
    has_signs = _has_signs(data)
    best, rival = _best_two([replace(each, has_signs=has_signs) for each in layouts], sample, title)
    return best, None if style else rival


def _best_two(layouts: list[Layout], sample: list[str], title: int) -> tuple[Layout, Layout | None]:
    if 2 * sum(map(str.isalpha, sample)) > len(sample):  # then a phrase is one entry
        sample = [line for line in sample if not PHRASE.fullmatch(line)]
    read = {each: entries_of(sample[each.skip > title :], each).texts for each in layouts}
    score = {each: plausibility(texts) for each, texts in read.items()}
    score[layouts[0]] += HEAD_START * len(sample)
    best, *others = sorted(layouts, key=lambda each: -score[each])
    for other in others:
        difference = sum(map(str.isalpha, {*read[other]} ^ {*read[best]}))
        if score[other] > max(0, CLOSE * score[best]) and 20 * difference > len(read[best]):
            return best, other
    return best, None


def _table(data: list[str], sample: list[str], sign: str, top: int, choice: LayoutChoice) -> Layout:
    opening = list(rows_of(data[: titles.MOST_LINES], sign))
    body = list(rows_of(sample[1:] or sample, sign))
    numeric = columns_of(body, is_number)
    header = titles.header_length(opening, numeric, sign) if choice.skip is None else 0
    names = [name.lower() for name in opening[header - 1]] if header else []
    words = choice.column - 1 if choice.column else titles.named_column(names)
    if words is None:
        words = next(iter(columns_of(body, is_wordlike)), 0)
    if numbers := choice.numbers:  # unless it is named, a rank comes first and a count later
        marks = [column for column, name in enumerate(names) if numbers.is_heading(name)]
        marks += sorted(numeric, key=lambda n: numbers is Frequency.COUNTS and n < words)
    elif names:
        marks = [column for column, name in enumerate(names) if name == TIER_NAME]
    else:
        marks = [n for n in columns_of(list(rows_of(sample, sign)), is_tier) if n != words]
    return Layout(Style.TABLE, top + header, sign, words, next(iter(marks), None))


def _has_signs(data: list[str]) -> bool:
    """Return whether signs after words are a habit: one word in a thousand, or any %."""
    signed = filter(None, map(SIGNED_WORD.match, filterfalse(str.isalpha, data)))
    signs = [word[0][-1] for word in signed if word[0][-1] not in ":="]  # these mostly part columns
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
