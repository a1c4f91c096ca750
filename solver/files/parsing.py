"""From a file's text to its layout and its entries."""

from collections import defaultdict
from typing import NamedTuple

from solver.files.detection import layout_of
from solver.files.dropped import OPENING, WORDLIKE, Dropped, count_ignored
from solver.files.entries import Entries
from solver.files.json_words import is_json, json_entries
from solver.files.layout import Layout, LayoutChoice, Style
from solver.files.lines import entries_of, lines_of
from solver.files.source_words import is_source, source_entries

LINES_SHOWN = 8
TITLE = "a title or header"
Opening = list[tuple[str, list[str] | None]]  # the first lines, each with its entries if any


class ParsedText(NamedTuple):
    layout: Layout
    entries: Entries
    dropped: defaultdict[str, Dropped]  # so far, what is no entry at all
    opening: Opening
    rival: Layout | None = None


def parse_text(text: str, choice: LayoutChoice) -> ParsedText:
    is_open = choice == LayoutChoice(frequency=choice.frequency)
    if choice.style is Style.JSON or (is_open and is_json(text)):
        return _parse_whole(text, Style.JSON, json_entries(text, choice.numbers))
    if choice.style is Style.QUOTED or (is_open and is_source(text)):
        return _parse_whole(text, Style.QUOTED, source_entries(text))
    lines = lines_of(text)
    layout, rival = layout_of(lines, choice)
    entries = entries_of(lines.data[layout.skip :], layout)
    ignored = {TITLE: lines.data[: layout.skip], "in a comment": lines.comments}
    opening = [
        (line, None if number < layout.skip else entries_of([line[:OPENING]], layout).texts)
        for number, line in enumerate(lines.data[:LINES_SHOWN])
    ]
    dropped = count_ignored(text, entries, ignored, "in an ignored column")
    return ParsedText(layout, entries, dropped, opening, rival)


def _parse_whole(text: str, style: Style, entries: Entries) -> ParsedText:
    """Describe JSON or a program's source, in which the ends of lines mean nothing."""
    first = set(entries.texts[:OPENING]).__contains__
    lines = list(filter(str.strip, text[:OPENING].splitlines()))[:LINES_SHOWN]
    opening: Opening = [(line, list(filter(first, WORDLIKE.findall(line)))) for line in lines]
    dropped = count_ignored(text, entries, {}, "in another key or value, or outside the arrays")
    return ParsedText(Layout(style), entries, dropped, opening)
