"""From a file's text to its layout and its entries."""

from collections import defaultdict
from itertools import repeat
from typing import NamedTuple

from solver.files.account import OPENING, WORDLIKE, Dropped, passed_over, printable
from solver.files.detecting import layout_of
from solver.files.entries import Entries
from solver.files.json_words import is_json, json_entries
from solver.files.layout import Choice, Layout, Style
from solver.files.source_words import is_source, source_entries
from solver.files.text import entries_of, lines_of

LINES_SHOWN = 8
ENTRIES_SHOWN = 8  # of one line
TITLE = "a title or header"


class Line(NamedTuple):
    written: str
    understood: str


class Understood(NamedTuple):
    layout: Layout
    entries: Entries
    dropped: defaultdict[str, Dropped]  # so far, what is no entry at all
    opening: list[Line]


def understand(text: str, choice: Choice) -> Understood:
    is_open = choice == Choice()
    if choice.style is Style.JSON or (is_open and is_json(text)):
        return _as_a_whole(
            text, Style.JSON, json_entries(text), "in another key or value, or outside the JSON"
        )
    if choice.style is Style.QUOTED or (is_open and is_source(text)):
        return _as_a_whole(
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
    return Understood(
        layout, entries, passed_over(text, entries, ignored, "in an ignored column"), opening
    )


def _as_a_whole(text: str, style: Style, entries: Entries, elsewhere: str) -> Understood:
    """For the layouts to which lines mean nothing."""
    first = list(zip(entries.texts[:OPENING], entries.tiers, strict=False))
    opening = []
    for line in [line for line in text[:OPENING].splitlines() if line.strip()][:LINES_SHOWN]:
        written = set(WORDLIKE.findall(line))
        on_it = Entries.of([pair for pair in first if pair[0] in written])
        opening.append(Line(printable(line), _listed(on_it)))
    return Understood(Layout(style), entries, passed_over(text, entries, {}, elsewhere), opening)


def _listed(entries: Entries) -> str:
    pairs = zip(entries.texts[:ENTRIES_SHOWN], entries.tiers or repeat(""), strict=False)
    shown = [printable(f"{text} ({tier})" if tier else text) for text, tier in pairs]
    return ", ".join(shown + ["…"] * (len(entries.texts) > ENTRIES_SHOWN)) or "no word"
