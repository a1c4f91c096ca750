"""A class's words as a teacher pastes them: cells, a list from a document, or plain lines.

Rows of cells are read as those of an uploaded table are. Every line becomes words, or is reported.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import Language, in_lower_case
from solver.engine.spelling import LETTER, check_length
from solver.engine.words import MAX_WORD_LENGTH
from solver.entries import Entry, entry_of, split_entry
from solver.layouts import (
    COLUMN_NAME,
    DEFINITION,
    LABELS,
    MEANING_NAMES,
    is_header_row,
    word_columns,
)
from solver.tables import TITLE, Dropped, Row, Table, cell_at, is_mostly, split_rows

MAX_PASTE = 20_000
MAX_VOCABULARY = 100
MAX_CLUE_LENGTH = 150
MOST_COLUMNS_IN_DOUBT = 3  # a wider grid of words is no table of words and clues
SAMPLES = 3

OTHER_COLUMN, REPEAT, NO_LETTERS = "text beside a word", "a repeat", "a line with no word"
COMMAS = "|;,"
CLUE_NAME = re.compile(MEANING_NAMES, re.IGNORECASE)
# A number, a letter or a bullet in a cell of its own.
MARKER = re.compile(r"(?i)\W*|\W?\d+\W?|\w[.)]?|[ivx]+[.)]")
COUNT = re.compile(r"^\d+ ")
HEADING = re.compile(
    r"(?i)#+ .*|(?:(?:week|unit|lesson|chapter|list|term|grade|year|level|set|group) \d+\b[^:,]*"
    r"|[\w' ]+ (?:words|list|vocabulary)(?: for [^:,]*)?)(?::|$)"
)
# Where a line goes on to another entry: the next number, or a comma after a clue in brackets.
NEXT_NUMBER = re.compile(r" (?=\d+[.)] [^\W\d])")
AFTER_BRACKETS = re.compile(r"(?<=\))[,;]")
# A whole list may be on one line, as in "cat: a pet, dog: it barks". A remark is no new entry.
NEXT_COLON = re.compile(
    r"(?i)[,;](?! *(?:opposite|antonym|synonym|example|plural|hint|note|see|also)s?:)(?= *\w+:)"
)


@dataclass
class Paste:
    clues: dict[str, str] = field(default_factory=dict)  # by entry, and empty if it has none
    passed_over: list[str] = field(default_factory=list)  # a sentence for each reason

    @property
    def text(self) -> str:
        """The list again, with an entry a line and any clue after a colon."""
        return "\n".join(f"{word}: {clue}" if clue else word for word, clue in self.clues.items())

    @classmethod
    def from_text(cls, text: str, passed_over: str) -> "Paste":
        """Undo `text`. Nothing is guessed, so a set's address reads the same in every release."""
        lines = (line.partition(": ") for line in text.split("\n"))
        return cls({word: clue for word, _, clue in lines}, passed_over.splitlines()).checked()

    def checked(self) -> "Paste":
        if (count := len(self.clues)) > MAX_VOCABULARY:
            raise InputError(f"That is {count:,} words, and the limit is {MAX_VOCABULARY}.")
        for word, clue in self.clues.items():
            if len(word) > MAX_WORD_LENGTH:
                raise InputError(f"“{word[:MAX_WORD_LENGTH]}…” is too long for a word.")
            if len(clue) > MAX_CLUE_LENGTH:
                raise InputError(f"The clue for “{word}” is over {MAX_CLUE_LENGTH} characters.")
        return self


class Reading(NamedTuple):
    label: str
    sample: str
    text: str  # the paste, rewritten so that it has only this reading


class ColumnsInDoubtError(InputError):
    """Several columns could be the words, so the teacher must choose."""

    doubt = "More than one column could be the words. Which do you mean?"

    def __init__(self, readings: list[Reading]) -> None:
        super().__init__(readings)
        self.readings = readings

    def __str__(self) -> str:
        samples = " or ".join(f"“{reading.sample}”" for reading in self.readings)
        return f"That could be {samples}. Write one word a line, with any clue after a colon."


def read_paste(text: str, language: Language) -> Paste:
    """Return each entry once, with its clue, or raise an `InputError` if there is none."""
    text = check_length(text, MAX_PASTE).replace("\xa0", " ")
    lines = [line.strip(" ") for line in text.splitlines() if re.search(r"[^\W_]", line)]
    reader = Reader(language)
    if separator := _separator_of(lines):
        paste = reader.paste_of(reader.table(lines, separator))
    else:
        paste = reader.paste_of(reader.lines(list(map(str.strip, lines))))
    if not paste.clues:
        raise InputError(" ".join(["No word was found in the vocabulary.", *paste.passed_over]))
    return paste.checked()


class Reader:
    """Turns lines and rows into entries, and keeps the account of whatever it passes over."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.dropped: defaultdict[str, Dropped] = defaultdict(Dropped)

    def paste_of(self, entries: Iterable[Entry]) -> Paste:
        clues: dict[str, str] = {}
        for words, meaning in entries:
            clue = " ".join(meaning.split())
            for word in (" ".join(in_lower_case(each).split()) for each in words):
                if not LETTER.search(word):
                    self.dropped[NO_LETTERS].add(f"{word} {clue}".strip())
                elif word in clues:
                    self.dropped[REPEAT].add(f"{word} {clue}".strip())
                    clues[word] = clues[word] or clue
                else:
                    clues[word] = clue
        return Paste(clues, [_sentence(why, each) for why, each in self.dropped.items()])

    def lines(self, lines: list[str]) -> list[Entry]:
        """Read lines that have no columns. Spaces part words only if nothing else does."""
        if len(lines) == 1:
            lines = NEXT_COLON.split(lines[0])
        elif lines and _is_header_line(lines[0], lines[1]):
            self.dropped[TITLE].add(lines.pop(0))
        entries = [entry for line in lines for entry in self.line(line.strip())]
        phrases = [" ".join(entry.words) for entry in entries]
        is_spaced = all(phrase.count(" ") > 1 for phrase in phrases[:-1])
        if not is_spaced or any(entry.meaning for entry in entries):
            return entries
        if len(phrases) > 1 and is_mostly(DEFINITION.match, phrases):
            return [entry_of(phrase.replace(" ", ": ", 1), self.language) for phrase in phrases]
        return [entry_of(word, self.language) for phrase in phrases for word in phrase.split()]

    def line(self, line: str) -> Iterator[Entry]:
        """Yield the entries of a line: one with its clue, or several between commas or numbers."""
        if heading := HEADING.match(line):
            is_before_a_list = "," in line[heading.end() :]
            self.dropped[TITLE].add(heading[0] if is_before_a_list else line)
            line = line[heading.end() :] if is_before_a_list else ""
        parts = [re.sub(" +", " ", line)]
        if line[:1].isdigit() and ":" not in line:
            parts = NEXT_NUMBER.split(parts[0])
        elif re.match(r"[\w ]+\(", line) and ":" not in line:
            parts = AFTER_BRACKETS.split(parts[0])
        for part in filter(None, map(str.strip, parts)):
            if not (comma := _comma_of(part)):
                yield entry_of(part, self.language)
                continue
            cells = _without_markers(re.split(f" *[{COMMAS}] *", part))
            if len(cells) > 1 and _is_a_sentence(cells[1]):
                yield self._with_clue(cells[0], f"{comma} ".join(cells[1:]))
            else:
                yield from (entry_of(cell, self.language) for cell in cells if cell)

    def table(self, lines: list[str], separator: str) -> list[Entry]:
        table = Table.of(split_rows(lines, separator), _is_header)
        rows = list(table.rows if table.header else map(_without_markers, table.rows))
        wide = [row for row in rows if len(_filled(row)) > 1 and row != table.header]
        # "7 days" is a clue, though at the start of a line it would be a numbered word.
        judged = [[row[0], *(COUNT.sub("so many ", cell) for cell in row[1:])] for row in wide]
        columns = word_columns(table._replace(opening=judged), self.language) or [0]
        if len(columns) > 1 and separator != "\t" and not _are_even(rows):
            return self.lines(lines)  # a list with commas, on several lines
        for row in filter(None, [*table.title, table.header]):
            self.dropped[TITLE].add(" ".join(_filled(row)))
        layout = Layout(table.header, rows, wide, separator)
        is_one_row = len(wide) == 1 and len(columns) > 2
        if len(columns) == 1 or len(columns) > MOST_COLUMNS_IN_DOUBT or is_one_row:
            return list(self._rows(layout, columns))
        choices = {f"The words are in column {n + 1}": [n] for n in columns}
        choices["They are all words"] = columns
        raise ColumnsInDoubtError([self._reading(k, layout, v) for k, v in choices.items()])

    def _reading(self, label: str, layout: "Layout", columns: list[int]) -> Reading:
        reader = Reader(self.language)
        text = reader.paste_of(reader._rows(layout, columns)).text
        return Reading(label, "; ".join(text.split("\n")[:SAMPLES]), text)

    def _rows(self, layout: "Layout", columns: list[int]) -> Iterator[Entry]:
        """Yield the entries of a table whose words are in these columns."""
        clue_columns = layout.clue_columns(columns)
        for row in layout.rows:
            if row == layout.header:
                self.dropped[TITLE].add(" ".join(_filled(row)))
            elif len(_filled(row)) == 1:
                yield from self.line(_filled(row)[0])
            else:
                cells = dict(enumerate(layout.rejoined(row, clue_columns.values())))
                for column in filter(cells.get, columns):
                    yield self._with_clue(cells.pop(column), cells.pop(clue_columns[column], ""))
                for column, cell in cells.items():
                    if cell and not (column < columns[0] and MARKER.fullmatch(cell)):
                        self.dropped[OTHER_COLUMN].add(cell)

    def _with_clue(self, cell: str, clue: str) -> Entry:
        entry = entry_of(cell, self.language)
        if entry.meaning and clue:
            self.dropped[OTHER_COLUMN].add(entry.meaning)
        return Entry(entry.words, clue or entry.meaning)


class Layout(NamedTuple):
    header: Row
    rows: list[Row]
    wide: list[Row]  # the rows of several cells, by which the columns are judged
    separator: str

    def clue_columns(self, word_columns: list[int]) -> dict[int, int]:
        """Return the column of the clues for each column of words, or -1 if it has none."""
        width = max(map(len, self.wide), default=0)
        texts = {n: _filled([cell_at(row, n) for row in self.wide]) for n in range(width)}
        others = [
            n
            for n, cells in texts.items()
            if n not in word_columns and cells and not is_mostly(_is_a_label, cells)
        ]
        if len(word_columns) > 1:
            return {n: n + 1 if n + 1 in others else -1 for n in word_columns}
        named = [n for n, name in enumerate(self.header) if CLUE_NAME.fullmatch(name)]
        sentences = [n for n in others if is_mostly(_is_a_sentence, texts[n])]
        return {word_columns[0]: [*named, *sentences, *others, -1][0]}

    def rejoined(self, row: Row, clue_columns: Iterable[int]) -> Row:
        """Put together again a clue in the last column, which its own commas have cut."""
        last = (len(self.header) or min(map(len, self.wide))) - 1
        if self.separator == "\t" or last not in clue_columns:
            return row
        return [*row[:last], f"{self.separator} ".join(_filled(row[last:]))]


def _separator_of(lines: list[str]) -> str:
    """Return what parts the cells. A comma in a clue parts nothing, as it comes after the word."""
    commas = Counter(map(_comma_of, lines))
    usual = (comma for comma in COMMAS if len(lines) > 1 and 2 * commas[comma] > len(lines))
    return next(usual, "\t" if any("\t" in line.strip() for line in lines) else "")


def _comma_of(line: str) -> str:
    """Return the first comma or the like that stands before any clue."""
    head, _ = split_entry(line)
    return next((char for char in head if char in COMMAS), "")


def _is_header(rows: list[Row], number: int) -> bool:
    names = _filled(rows[number])
    has_names = any(map(COLUMN_NAME.fullmatch, names)) and not any(map(DEFINITION.match, names))
    return has_names and len(names) > 1 and is_header_row(rows, number)


def _is_header_line(line: str, following: str) -> bool:
    """Return whether the line is "Words" or "Word: Meaning", or the like."""
    names = _filled(list(split_entry(line)))
    if len(names) == 1:
        return is_header_row([names, [following]], 0)
    return all(map(COLUMN_NAME.fullmatch, names)) and not line.islower()


def _are_even(rows: list[Row]) -> bool:
    """Return whether most rows have the same number of cells, as those of a table do."""
    ((width, count),) = Counter(len(_filled(row)) for row in rows).most_common(1)
    return width > 1 and 2 * count > len(rows)


def _is_a_sentence(cell: str) -> bool:
    return cell.count(" ") > 1 or bool(re.match("(?i)(?:an?|the|to|it|not) ", cell))


def _is_a_label(cell: str) -> bool:
    return cell.lower().strip("().") in LABELS or bool(MARKER.fullmatch(cell))


def _without_markers(row: Row) -> Row:
    return list(dropwhile(MARKER.fullmatch, row)) or row


def _filled(row: Row) -> Row:
    return list(filter(None, row))


def _sentence(why: str, dropped: Dropped) -> str:
    examples = ", ".join(f"“{each}”" for each in dropped.examples[:SAMPLES])
    more = f" and {dropped.count - SAMPLES} more" if dropped.count > SAMPLES else ""
    return f"Passed over as {why}: {examples}{more}."
