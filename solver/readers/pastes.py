"""A class's words as a teacher pastes them: cells, a list from a document, or plain lines.

A list has one shape, which is that of most of its lines. Every line becomes at least one row. A
line of another shape is never taken for a word: its rows are unticked, for the teacher to decide.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import Language, in_lower_case, listed
from solver.engine.spelling import LETTER, check_length
from solver.engine.words import MAX_WORD_LENGTH
from solver.readers.entries import Entry, entry_of, numbered_entries
from solver.readers.layouts import (
    COLUMN_NAME,
    DEFINITION,
    LABELS,
    MEANING_NAMES,
    NAMES_A_LIST,
    WORD_NAMES,
)
from solver.readers.tables import Row as Cells
from solver.readers.tables import cell_at, is_mostly, printable, split_rows

MAX_PASTE = 20_000
MAX_VOCABULARY, MAX_ROWS = 100, 300  # those that are ticked, and all
MAX_CLUE_LENGTH = 150
MOST_COLUMNS, MOST_NAMED = 30, 5
MOST_IN_DOUBT = 3  # columns of words. A wider grid has no clues.

PHRASE = re.compile(r"[^\W\d_]+(?:[ '\u2019-][^\W\d_]+)*")
MARKER = re.compile(r"(?i)\W*|\W?\d+\W?|\w[.)]?|[ivx]+[.)]")  # a number, a letter or a bullet
COMMA = re.compile(r" *[,;|\t] *(?![^(]*\))")  # outside brackets
BEFORE_A_CLUE = re.compile(r":| [-=\u2013\u2014] ")
NEXT_COLON = re.compile(r", *(?=\w+: )")  # in a list on one line: "cat: a pet, dog: it barks"


class Row(NamedTuple):
    word: str
    clue: str = ""
    is_ticked: bool = True


class Shape(Enum):
    """The shapes of a line. Where two are as common, the earlier is the list's."""

    CLUED = auto()  # a word and its clue. Such a list may have lines without one.
    WORD = auto()  # or a phrase, or a pair such as "piece / peace"
    RUN = auto()  # several words. Such a list may have lines of one.
    OTHER = auto()


@dataclass
class Paste:
    rows: list[Row] = field(default_factory=list)
    doubt: str = ""  # what the teacher must settle before any board is made
    samples: list[str] = field(default_factory=list)  # of each column, if it is a table
    columns: tuple[int, int] = (0, 0)  # of the words (0 for all) and of the clues (0 for none)

    @property
    def clues(self) -> dict[str, str]:
        """Each ticked word with its clue, which is empty if it has none."""
        return {row.word: row.clue for row in self.rows if row.is_ticked}

    @classmethod
    def of(cls, rows: Iterable[Row], doubt: str = "") -> "Paste":
        """Tidy the rows, untick each repeat, and refuse what is past a limit."""
        paste, seen = cls(doubt=doubt), set()
        for text, clue, is_ticked in rows:
            word, clue = (
                " ".join(in_lower_case(text).replace(":", " ").split()),
                " ".join(clue.split()),
            )
            if is_ticked := is_ticked and bool(word) and word not in seen:
                seen.add(word)
                if len(word) > MAX_WORD_LENGTH:
                    raise InputError(f"“{word[:MAX_WORD_LENGTH]}…” is too long for a word.")
                if len(clue) > MAX_CLUE_LENGTH:
                    raise InputError(f"The clue for “{word}” is over {MAX_CLUE_LENGTH} characters.")
            if word or clue:
                paste.rows.append(Row(word, clue, is_ticked))
        if (count := len(seen)) > MAX_VOCABULARY or (count := len(paste.rows)) > MAX_ROWS:
            raise InputError(f"That is {count:,} words, and the limit is {MAX_VOCABULARY}.")
        return paste


def read_paste(text: str, language: Language, columns: tuple[int, int] | None = None) -> Paste:
    """Read a paste. `columns` are those that the teacher has chosen, if it is a table."""
    text = check_length(text, MAX_PASTE).replace("\xa0", " ")
    lines = [line.strip(" ") for line in text.splitlines() if re.search(r"[^\W_]", line)]
    if not any(map(LETTER.search, lines)):
        raise InputError("No word was found in the vocabulary.")
    if table := _table_of(lines):
        return _read_table(table, language, columns)
    return _read_lines(NEXT_COLON.split(lines[0]) if len(lines) == 1 else lines, language)


def _read_lines(lines: list[str], language: Language) -> Paste:
    title = lines[:1] if len(lines) > 2 and _is_a_title(lines[0], lines[1:], language) else []
    lines = [line.strip() for line in lines[len(title) :]]
    entries = [_entries_in(line, language, is_alone=len(lines) == 1) for line in lines]
    shapes = list(map(_shape_of, lines, entries))
    usual = max([Shape.CLUED, Shape.WORD, Shape.RUN], key=shapes.count)
    # A word that starts line after line is a label, such as "Word:" or "Definition:".
    labels = Counter(each[0].words for each in entries if each[0].meaning)
    rows, misfits = [Row(line, is_ticked=False) for line in title], []
    for line, shape, own in zip(lines, shapes, entries, strict=True):
        if shape in (usual, Shape.WORD) and labels[own[0].words] < 2:
            rows += [Row(word, clue) for words, clue in own for word in words]
        else:
            rows += _unticked(line, language)
            misfits.append(line)
    return Paste.of(rows, _about_misfits(misfits))


def _entries_in(line: str, language: Language, *, is_alone: bool = False) -> list[Entry]:
    """Cut a line into entries. Spaces part them only if the line has three words, or is alone."""
    has_commas = COMMA.search(BEFORE_A_CLUE.split(line)[0])
    cells = [*filter(None, COMMA.split(line))] if has_commas else numbered_entries(line)
    if has_commas and _is_a_sentence(cell_at(cells, 1)) and not is_mostly(str.isalpha, cells):
        cells = [COMMA.sub(": ", line, count=1)]
    elif PHRASE.fullmatch(line := re.sub(" +", " ", line)) and (line.islower() or line.isupper()):
        if DEFINITION.match(line):
            cells = [line.replace(" ", ": ", 1)]
        elif entry_of(line, language).words[0].count(" ") > (0 if is_alone else 1):
            cells = line.split()
    return [entry_of(cell, language) for cell in cells]


def _shape_of(line: str, entries: list[Entry]) -> Shape:
    (word, *_), clue = entries[0]
    if line.endswith(":") or not all(PHRASE.fullmatch(w) for each in entries for w in each.words):
        return Shape.OTHER
    if len(entries) > 1:
        return Shape.RUN
    is_a_heading = " " in word and word[0].isupper()
    is_numbered = clue[:1].isdigit() and f"{word} {clue[0]}" in line  # as "Week 1" is
    if is_a_heading or is_numbered or (clue and not re.search(r"[^\W_]", clue)):
        return Shape.OTHER
    return Shape.CLUED if clue else Shape.WORD


def _is_a_title(line: str, below: list[str], language: Language) -> bool:
    """Return whether the top line is no entry, and has none in it as "Week 1: cat, dog" has."""
    names = [name.strip() for name in line.split(":") if name.strip()]
    if not line.islower() and all(map(COLUMN_NAME.fullmatch, names)):
        return True
    has_entries = "," in line or line.partition(":")[2].islower()
    is_a_name = line.istitle() and PHRASE.fullmatch(line) and is_mostly(str.istitle, below)
    if has_entries or (is_a_name and not NAMES_A_LIST.match(line)):  # New York, above Paris
        return False
    return _shape_of(line, _entries_in(line, language)) is Shape.OTHER


def _unticked(line: str, language: Language) -> list[Row]:
    """Return a row for the line, and one for each word that the teacher may have meant by it."""
    head, _, rest = line.partition(":")
    words = re.sub(r"\(.*?\)", "", rest or head).strip().lower()
    entries = _entries_in(words, language, is_alone=True)
    are_words = all(PHRASE.fullmatch(each.words[0]) and not each.meaning for each in entries)
    meant = [word for each in entries for word in each.words if are_words and word != line.lower()]
    own = entry_of(line, language)
    first = Row(own.words[0], own.meaning) if own.meaning[:1].isalpha() else Row(head, rest)
    return [row._replace(is_ticked=False) for row in (first, *map(Row, meant))]


def _table_of(lines: list[str]) -> list[Cells]:
    """Return the cells, if most lines have tabs, or as many commas or the like as each other."""
    if len(lines) > 1 and is_mostly(lambda line: "\t" in line, lines):
        return [row[:MOST_COLUMNS] for row in split_rows(lines, "\t")]
    firsts = Counter(found[1] for line in lines if (found := re.match("[^:]*?([,;|])", line)))
    for separator, count in firsts.most_common(1):
        rows = [row[:MOST_COLUMNS] for row in split_rows(lines, separator)]
        ((width, as_wide),) = Counter(map(len, rows)).most_common(1)
        if width > 1 and 2 * min(count, as_wide) > len(rows) > 1:
            # A longer row has commas in its last cell.
            return [[*row[: width - 1], f"{separator} ".join(row[width - 1 :])] for row in rows]
    return []


def _read_table(table: list[Cells], language: Language, chosen: tuple[int, int] | None) -> Paste:
    top = next((n for n, cells in enumerate(table) if sum(map(bool, cells)) > 1), 0)
    title = [cells for cells in table[:top] if not "".join(cells).isalpha()]
    body = [cells for cells in table if cells not in title]
    header = body.pop(0) if len(body) > 1 and _is_a_header(body[0], body[1:]) else []
    columns = [[cell_at(cells, n) for cells in body] for n in range(max(map(len, body)))]
    wordy, clues = _likely_columns(columns, header, language)
    words, clues = chosen or (wordy[0] if len(wordy) <= MOST_IN_DOUBT else 0, clues)
    rows = [Row(" ".join(cells), is_ticked=False) for cells in (*title, header)]
    misfits = []
    for cells in body:
        entries = [
            entry_of(c, language) for c in (cells[words - 1 : words] if words else cells) if c
        ]
        if entries and all(_shape_of(" ".join(e.words), [e]) is not Shape.OTHER for e in entries):
            clue = cell_at(cells, clues - 1) if words and clues else ""
            rows += [Row(word, clue or each.meaning) for each in entries for word in each.words]
        else:
            misfits.append(line := " ".join(filter(None, cells)))
            rows += _unticked(line, language)
    paste = Paste.of(rows, _about_misfits(misfits))
    paste.samples = [printable(", ".join([*filter(None, cells)][:2])) for cells in columns]
    paste.columns = words, clues
    if not chosen and 1 < len(wordy) <= MOST_IN_DOUBT:
        samples = listed((f"“{paste.samples[n - 1]}”" for n in wordy), "or")
        paste.doubt = f"The words could be {samples}, or all of them. {paste.doubt}".strip()
    return paste


def _is_a_header(top: Cells, below: list[Cells]) -> bool:
    """Return whether the top row is of short names, and differs from the rows under it."""
    names = [*filter(None, top)]
    if any(map(_is_a_sentence, names)):
        return False
    if all(COLUMN_NAME.fullmatch(name.lower()) for name in names if name != "#") or (
        names[0][0].isupper() and any(re.fullmatch("(?i)words?", name) for name in names)
    ):
        return True
    under = ([*filter(None, (cell_at(cells, n) for cells in below))] for n in range(len(top)))
    pairs = [(name, cells) for name, cells in zip(top, under, strict=True) if name and cells]
    are_capitals = all(name[0].isupper() for name in names)
    return any(
        (not re.search(r"\d", name) and all(cell[0].isdigit() for cell in cells))
        or (are_capitals and all(map(str.islower, cells)))
        or (COLUMN_NAME.fullmatch(name.lower()) and is_mostly(_is_a_sentence, cells))
        for name, cells in pairs
    )


def _likely_columns(
    columns: list[Cells], header: Cells, language: Language
) -> tuple[list[int], int]:
    """Return the columns that could be the words, and that of the clues. They count from 1."""

    def is_a_word(cell: str) -> bool:
        return entry_of(cell, language).words[0].isalpha() and not _is_a_label(cell)

    def named(names: str) -> list[int]:
        return [n for n, name in enumerate(header, 1) if re.search(rf"(?i)\b(?:{names})$", name)]

    numbered = list(enumerate(columns, 1))
    wordy = [n for n, cells in numbered if is_mostly(is_a_word, cells)]
    wordy = [n for n in wordy if n in named(WORD_NAMES)][:1] or wordy or [1]
    texts = {
        n: sum(map(_is_a_sentence, cells))
        for n, cells in numbered
        if n != wordy[0] and is_mostly(_is_a_text, [*filter(None, cells)])
    }
    clues = [*named(MEANING_NAMES), max(texts, key=texts.__getitem__, default=0)]
    return wordy, clues[0]


def _is_a_sentence(cell: str) -> bool:
    return cell.count(" ") > 1 or bool(re.match(r"(?i)(?:an?|the|to|it|not|\d+) ", cell))


def _is_a_text(cell: str) -> bool:
    """Return False for a number, a date or a label, which is no clue."""
    return not _is_a_label(cell) and (cell.count(" ") > 2 or not re.search(r"\d", cell))


def _is_a_label(cell: str) -> bool:
    return cell.lower().strip("().") in LABELS or bool(MARKER.fullmatch(cell))


def _about_misfits(lines: list[str]) -> str:
    named = [f"“{printable(line)}”" for line in lines[:MOST_NAMED]]
    if len(lines) > MOST_NAMED:
        named.append(f"{len(lines) - MOST_NAMED} more")
    return f"It is not clear what the words are in {listed(named)}." if lines else ""
