"""From a file's text to its layout and its entries."""

from collections import defaultdict
from itertools import repeat
from typing import NamedTuple

from solver.files.detection import layout_of
from solver.files.dropped import OPENING, WORDLIKE, Dropped, count_ignored, printable
from solver.files.entries import Entries
from solver.files.json_words import is_json, json_entries
from solver.files.layout import Layout, LayoutChoice, Style
from solver.files.lines import entries_of, lines_of
from solver.files.source_words import is_source, source_entries

LINES_SHOWN = 8
ENTRIES_SHOWN = 8  # of one line
TITLE = "a title or header"


class Line(NamedTuple):
    written: str
    understood: str


class ParsedText(NamedTuple):
    layout: Layout
    entries: Entries
    dropped: defaultdict[str, Dropped]  # so far, what is no entry at all
    opening: list[Line]


def parse_text(text: str, choice: LayoutChoice) -> ParsedText:
    is_open = choice == LayoutChoice(frequency=choice.frequency)
    if choice.style is Style.JSON or (is_open and is_json(text)):
        return _parse_whole(
            text,
            Style.JSON,
            json_entries(text, choice.numbers),
            "in another key or value, or outside the JSON",
        )
    if choice.style is Style.QUOTED or (is_open and is_source(text)):
        return _parse_whole(
            text, Style.QUOTED, source_entries(text), "in the program, not in its arrays"
        )
    lines = lines_of(text)
    layout = layout_of(lines, choice)
    entries = entries_of(lines.data[layout.skip :], layout)
    ignored = {TITLE: lines.data[: layout.skip], "in a comment": lines.comments}
    opening = [
        Line(
            printable(line),
            TITLE if number < layout.skip else _listed(entries_of([line[:OPENING]], layout)),
        )
        for number, line in enumerate(lines.data[:LINES_SHOWN])
    ]
    return ParsedText(
        layout, entries, count_ignored(text, entries, ignored, "in an ignored column"), opening
    )


def _parse_whole(text: str, style: Style, entries: Entries, elsewhere: str) -> ParsedText:
    """Describe JSON or a program's source, in which the ends of lines mean nothing."""
    first = list(zip(entries.texts[:OPENING], entries.tiers, strict=False))
    opening = []
    for line in [line for line in text[:OPENING].splitlines() if line.strip()][:LINES_SHOWN]:
        written = set(WORDLIKE.findall(line))
        on_it = Entries.of([pair for pair in first if pair[0] in written])
        opening.append(Line(printable(line), _listed(on_it)))
    return ParsedText(Layout(style), entries, count_ignored(text, entries, {}, elsewhere), opening)


def _listed(entries: Entries) -> str:
    pairs = zip(entries.texts[:ENTRIES_SHOWN], entries.tiers or repeat(""), strict=False)
    shown = [printable(f"{text} ({tier})" if tier else text) for text, tier in pairs]
    return ", ".join(shown + ["…"] * (len(entries.texts) > ENTRIES_SHOWN)) or "no word"
