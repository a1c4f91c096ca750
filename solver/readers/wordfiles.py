"""From the bytes of a word file to its words, with an account of all that was not kept."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, islice, zip_longest
from math import inf
from typing import Any, NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, OLDER_ENCODINGS, Language, other_language
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.readers import files
from solver.readers.entries import entry_of, numbered_entries
from solver.readers.files import OPENING
from solver.readers.layouts import (
    LONGEST_CELL,
    MOST_COLUMNS,
    STYLE_NAMES,
    Style,
    style_of,
    table_of_lines,
    table_of_rows,
    table_of_values,
    title_length,
    word_columns,
)
from solver.readers.spreadsheets import Sheet, is_spreadsheet, read_sheets
from solver.readers.tables import (
    EXAMPLES,
    MOST_TITLE_LINES,
    NUMBER,
    TITLE,
    Dropped,
    Row,
    Table,
    cell_at,
    is_mostly,
    lines_of,
    printable,
)

UTF_8 = "utf-8"
STRAY = "\N{REPLACEMENT CHARACTER}"
ENCODINGS = {**OLDER_ENCODINGS, UTF_8: "UTF-8, less the words with stray bytes"}


# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file"}
EMPTY, NO_WORD, REPEAT = "an empty cell", "not letters alone", "a repeat"
MOST_LOST = 0.4  # of the rows, to those three. A system's dictionary loses 0.3 to possessives.
BAD_TIER = "its tier is not common, uncommon or rare"
MOST_COMMON = 20_000
MOST_UNCOMMON = 60_000
WHOLE_NUMBER = re.compile(r"\d+|[1-9]\d{0,2}(?:[., ]\d{3})+")
ACCENTED = re.compile(r"\b[a-zA-Z]*+[^\0-\x7f]\w*")
DECIMAL = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


class Frequency(StrEnum):
    """How a file says which of its words are the commonest."""

    COUNTS = "counts"
    RANKS = "ranks"
    ORDER = "order"


HEADINGS = {Frequency.RANKS: ".*rank", Frequency.COUNTS: "(?!.*rank).*(count|freq|occur|zipf)"}


class Options(NamedTuple):
    """What staff have said of a file. The names are those of the form and of the command."""

    language: Language = ENGLISH
    keep_capitalised: bool = False
    layout: Style | None = None
    column: int | None = None  # of the words, from 1
    skip: int | None = None  # lines of title and header, not counting comments and empty lines
    frequency: Frequency | None = None
    encoding: str | None = None  # if the file is not Unicode


NONE_GIVEN = Options()


class Choice(NamedTuple):
    option: str
    value: str
    label: str
    sample: str


class UnsureError(InputError):
    """The file has more than one reading, or none that accounts for it, so staff must choose."""

    def __init__(self, doubt: str, choices: list[Choice], rows: list[Row]) -> None:
        super().__init__(doubt, choices, rows)
        self.doubt, self.choices, self.rows = doubt, choices, rows

    def __str__(self) -> str:
        lines = (f"  --{each.option} {each.value}: {each.sample}" for each in self.choices)
        return "\n".join([f"{self.doubt} Nothing was stored. Choose one of these:", *lines])


@dataclass(frozen=True)
class Reading:
    words: dict[str, Tier | None]
    dropped: dict[str, Dropped]  # by reason
    layout: str  # in a sentence
    rows: list[Row]  # the first few
    other_language: Language | None  # that the words seem to be in

    def examples(self) -> list[str]:
        """Return a few of the kept words, from all through the file."""
        return list(islice(self.words, 0, None, len(self.words) // EXAMPLES + 1))

    def tier_sizes(self) -> dict[str, int]:
        sizes = Counter(self.words.values())
        labelled = {tier.label: sizes[tier] for tier in Tier} | {"with no tier": sizes[None]}
        return {label: size for label, size in labelled.items() if size}


class Part(NamedTuple):
    """One table of a file, with the places of its words and of their tiers."""

    style: Style
    table: Table
    column: int
    tier_column: int | None

    @classmethod
    def of(cls, style: Style, table: Table, options: Options) -> "Part":
        column = _word_column(style, table, options)
        return cls(style, table, column, _tier_column(table, column, options.frequency))

    def described(self) -> Iterator[str]:
        yield f"{STYLE_NAMES[self.style]}."
        if self.table.width > 1:
            place = self.tier_column
            tiers = "" if place is None else f", and their tiers in column {place + 1}"
            yield f"The words are in column {self.column + 1}{tiers}."


def read_word_file(
    data: bytes,
    options: Options = NONE_GIVEN,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> Reading:
    """Return the file's words, or raise an `UnsureError` that has the choices."""
    language = options.language
    dropped: defaultdict[str, Dropped] = defaultdict(Dropped)
    texts: list[str] = []
    marks: list[str] = []
    parts = _parts_of(_unpacked(data), options, dropped)
    for part in parts:
        for text, mark in _entries_of(part, language, dropped):
            texts.append(text)
            marks.append(mark)
    words = _words_of(texts, _rarities(marks, options.frequency), options, dropped, progress)
    other = other_language(texts, language)
    if not words:
        causes = [f"{d.count:,} {why} ({d.examples[0]})" for why, d in dropped.items()]
        cause = "; ".join(causes) or "nothing, it is empty"
        guess = f" It seems to be in {other} ({other.code})." if other else ""
        raise InputError(f"The file has no usable word. Dropped: {cause}.{guess}")
    # The column was chosen by the first rows. This check is of them all.
    lost = sum(each.count for why, each in dropped.items() if why in (EMPTY, NO_WORD, REPEAT))
    if lost > MOST_LOST * len(texts) and not _is_chosen(options):
        style, table, column, _ = parts[0]
        raise _unsure("Too few of its rows give a new word.", style, table, [column])
    layout = " ".join(dict.fromkeys(sentence for part in parts for sentence in part.described()))
    words = dict(tiers_by_rarity(words)) if options.frequency else words
    return Reading(words, dict(dropped), layout, _first_rows(parts[0].table), other)


def _unpacked(data: bytes) -> bytes:
    if files.is_zip(data) and not is_spreadsheet(data):
        archive = files.Zip(data)
        if (size := len(archive.members)) != 1:
            raise InputError(f"The zip must hold one word file, and it holds {size}.")
        data = archive.read(archive.members[0], files.MAX_UNPACKED_BYTES)
    return files.decompress(data, files.MAX_UNPACKED_BYTES)


def _parts_of(data: bytes, options: Options, dropped: Mapping[str, Dropped]) -> list[Part]:
    """Return the one table of a text, or a table for each sheet that has words."""
    if not is_spreadsheet(data):
        return [Part.of(*_table_of_text(_text_of(data, options), options, dropped), options)]
    tables = {}
    for sheet in read_sheets(data):
        if sheet.is_hidden:
            dropped["a hidden sheet"].add(sheet.name)
        elif sheet.rows:
            tables[sheet.name] = _table_of_sheet(sheet, options, dropped)
    wordless = [name for name, (_, t) in tables.items() if not word_columns(t, options.language)]
    if len(wordless) < len(tables) and not _is_chosen(options):
        for name in wordless:
            dropped["a sheet with no column of words"].add(name)
            del tables[name]
    return [Part.of(style, table, options) for style, table in tables.values()]


def _text_of(data: bytes, options: Options) -> str:
    for start, kind in DOCUMENTS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    files.check_lengths(data)
    if options.encoding == UTF_8:
        data = data.decode(errors="replace").encode()
    text, is_unicode = files.decode(data, options.encoding or options.language.encodings[0])
    if not (is_unicode or options.encoding):
        _ask_for_the_encoding(data, options.language)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError("This is a web page or XML. Save the words as plain text or CSV.")
    return text


def _ask_for_the_encoding(data: bytes, language: Language) -> None:
    """Raise an `UnsureError` if a file that is not Unicode throughout has several readings."""
    readings = {data.decode(name, "replace"): name for name in reversed(language.encodings)}
    as_utf_8 = data.decode(errors="replace")
    if not as_utf_8.replace(STRAY, "").isascii():
        readings[as_utf_8] = UTF_8
    if len(readings) > 1:
        line = len(as_utf_8[: as_utf_8.find(STRAY) + 1].splitlines())
        choices = [
            Choice("encoding", name, ENCODINGS[name], _sample(ACCENTED.findall(text[:OPENING])))
            for text, name in reversed(readings.items())
        ]
        doubt = f"Line {line:,} is not Unicode, and the file can be read in more than one way."
        raise UnsureError(doubt, choices, [])


def _table_of_text(
    text: str, options: Options, dropped: Mapping[str, Dropped]
) -> tuple[Style, Table]:
    style = options.layout or (style_of(text) if options.skip is None else None)
    if style is Style.JSON or style is Style.QUOTED:
        return style, table_of_values(text, style)
    lines, is_open = lines_of(text), options.skip is None
    top = title_length(lines.data, lines.paragraph) if options.skip is None else options.skip
    style = style or (Style.TABLE if options.column else None)
    entries = [entry for line in lines.data[top:] for entry in numbered_entries(line)]
    style, table = table_of_lines(entries, lines.comments, style, is_open, options.language)
    _drop_the_head(lines.data[:top], table, dropped)
    for comment in lines.comments:
        dropped["a comment"].add(comment)
    return style, table


def _table_of_sheet(
    sheet: Sheet, options: Options, dropped: Mapping[str, Dropped]
) -> tuple[Style, Table]:
    opening = ["\t".join(row).strip() for row in sheet.rows[: MOST_TITLE_LINES + 1]]
    top = title_length(opening, sheet.paragraph) if options.skip is None else options.skip
    style = options.layout or (Style.TABLE if options.column else None)
    style, table = table_of_rows(sheet.rows[top:], style, options.skip is None)
    _drop_the_head(map(" ".join, sheet.rows[:top]), table, dropped)
    return style, table


def _drop_the_head(title: Iterable[str], table: Table, dropped: Mapping[str, Dropped]) -> None:
    for line in filter(None, [*title, *map(" ".join, [*table.title, table.header])]):
        dropped[TITLE].add(line.strip())


def _entries_of(
    part: Part, language: Language, dropped: Mapping[str, Dropped]
) -> Iterator[tuple[str, str]]:
    """Yield each word and its tier as written, and count the other cells that are skipped."""
    _, table, column, tier_column = part
    for row in table.rows:
        cell = cell_at(row, column)[:LONGEST_CELL]
        words, rest = ((cell,), "") if cell.isalpha() else entry_of(cell, language)
        mark = "" if tier_column is None else cell_at(row, tier_column)
        for word in words:
            yield word, mark
        if rest or len(row) > 1:
            others = [rest, *(c for n, c in enumerate(row) if n not in (column, tier_column))]
            for other in filter(lambda other: other and not NUMBER.fullmatch(other), others):
                dropped["beside a word, or in another column"].add(other)


def _is_chosen(options: Options) -> bool:
    return bool(options.column) or options.layout in (Style.LINES, Style.WORDS)


def _word_column(style: Style, table: Table, options: Options) -> int:
    if options.column or table.width <= 1:
        return (options.column or 1) - 1
    columns = word_columns(table, options.language)
    if len(columns) == 1:
        return columns[0]
    doubt = "More than one column could be the words." if columns else "No column is all words."
    raise _unsure(doubt, style, table, columns)


def _unsure(doubt: str, style: Style, table: Table, likely: list[int]) -> UnsureError:
    """Offer each column that has letters, the likely ones first, and then all the words."""
    columns = dict.fromkeys([*likely, *range(min(table.width, MOST_COLUMNS))])
    choices = [
        Choice("column", str(n + 1), f"Column {n + 1}", _sample(table.column(n)))
        for n in columns
        if any(map(str.isalpha, "".join(table.column(n))))
    ]
    every = _sample([word for row in table.opening[:EXAMPLES] for word in " ".join(row).split()])
    if style is Style.WORDS:
        choices = []
    choices.append(Choice("layout", Style.WORDS, "Every word", every))
    return UnsureError(doubt, choices, _first_rows(table))


def _tier_column(table: Table, words: int, frequency: Frequency | None) -> int | None:
    """Return the column of the tiers, or of the counts or the ranks that will give them."""
    others = [n for n in range(min(table.width, MOST_COLUMNS)) if n != words]
    if heading := frequency and HEADINGS.get(frequency):
        numeric = [n for n in others if is_mostly(NUMBER.fullmatch, table.column(n))]
        named = [n for n in numeric if re.match(heading, cell_at(table.header, n).lower())]
        # Unless it is named, a rank comes before its word and a count after.
        numeric.sort(key=lambda n: frequency is Frequency.COUNTS and n < words)
        return next(iter(named or numeric), None)
    for number in others:
        tiers = sum(cell.lower() in TIER_BY_LABEL for cell in table.column(number))
        if cell_at(table.header, number).lower() == "tier" or 2 * tiers >= len(table.opening):
            return number
    return None


def _words_of(
    texts: list[str],
    rarities: Iterable[float | str | None],
    options: Options,
    dropped: Mapping[str, Dropped],
    progress: Callable[[list[str]], Iterable[str]],
) -> dict[str, Any]:
    """Return each word with its tier, or with how rare it is, and count the rest as dropped."""
    language = options.language
    capitalised = sum(text != text.lower() and text not in TRUTH_VALUES for text in texts)
    has_names = language.capitals_mark_names and sum(map(str.islower, texts)) >= capitalised
    has_names = has_names and not options.keep_capitalised
    words: dict[str, Any] = {}
    for text, rarity in zip(progress(texts), rarities, strict=False):
        word = language.fold(text)
        if fault := _fault(text, word, language, has_names):
            dropped[fault].add(text)
        elif isinstance(rarity, str):
            dropped[BAD_TIER].add(f"{text} ({rarity})")
        elif word in words:
            dropped[REPEAT].add(text)
            words[word] = min((r for r in (rarity, words[word]) if r is not None), default=None)
        else:
            words[word] = rarity
    return words


def _fault(text: str, word: str, language: Language, has_names: bool) -> str:
    """Return why an entry, which folds to that word, is dropped, or nothing if it is kept."""
    if not language.spells(word):
        return f"has a letter that {language} lacks" if word.isalpha() else NO_WORD
    if len(word) < MIN_WORD_LENGTH:
        return "under three letters" if word else EMPTY
    if has_names and not text.islower() and text not in TRUTH_VALUES:
        return "capitalised, so taken for a proper noun"
    return f"over {MAX_WORD_LENGTH} letters" if len(word) > MAX_WORD_LENGTH else ""


def _rarities(marks: list[str], frequency: Frequency | None) -> Iterable[float | str | None]:
    """Return each entry's tier, or a number that is lower for a commoner word.

    A label that is no tier stays as it is.
    """
    if frequency is None:
        labels = {"": None, **TIER_BY_LABEL}
        return (labels.get(ENGLISH.fold(label).strip(" ."), label) for label in marks)
    if frequency is Frequency.ORDER:
        return count()
    cells = [mark.rstrip("%.) ") for mark in marks]
    # 1.234 has a thousand in it only if every number is written that way.
    are_whole = all(WHOLE_NUMBER.fullmatch(cell) for cell in cells if cell[:1].isdigit())
    plain = (re.sub("[., ]", "", cell) if are_whole else cell.replace(",", ".") for cell in cells)
    sign = 1 if frequency is Frequency.RANKS else -1
    numbers = [sign * float(cell) if DECIMAL.fullmatch(cell) else inf for cell in plain]
    if min(numbers, default=inf) == inf:
        raise InputError(f"The file has no {frequency}. Is it only in order of frequency?")
    return numbers


def tiers_by_rarity(rarity_of: Mapping[str, float]) -> dict[str, Tier]:
    """Put a third of the words in each tier, up to its limit. Equal words share a tier."""
    ordered, third = sorted(rarity_of.values()), -(-len(rarity_of) // 3)
    common = min(third, MOST_COMMON)
    lasts = [ordered[:common][-1], ordered[: common + min(third, MOST_UNCOMMON)][-1]]
    return {
        word: Tier.RARE if rarity == inf else Tier(bisect_left(lasts, rarity))
        for word, rarity in rarity_of.items()
    }


def _first_rows(table: Table) -> list[Row]:
    """Return the first rows for staff to look at, all of one width."""
    rows = filter(None, [table.header, *table.opening[:EXAMPLES]])
    columns = islice(zip_longest(*rows, fillvalue=""), MOST_COLUMNS)
    return [list(map(printable, row)) for row in zip(*columns, strict=True)]


def _sample(cells: list[str]) -> str:
    return ", ".join(map(printable, islice(filter(None, cells), EXAMPLES // 2)))
