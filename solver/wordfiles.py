"""From the bytes of a word file to its words, with an account of all that was not kept."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count, islice, zip_longest
from math import inf
from typing import Any, NamedTuple

from solver import files
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, OLDER_ENCODINGS, Language, other_language
from solver.engine.spelling import entry_of
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.files import NUMBER, Row, Table, cell_at, is_mostly, lines_of
from solver.layouts import (
    LONGEST_CELL,
    MOST_COLUMNS,
    STYLE_NAMES,
    Style,
    style_of,
    table_of_lines,
    table_of_values,
    title_length,
    word_columns,
)

EXAMPLES = 8
EXAMPLE_LENGTH = 60

# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file"}
TITLE = "a title or header"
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


@dataclass
class Dropped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES:
            self.examples.append(_printable(text))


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


def read_word_file(
    data: bytes,
    options: Options = NONE_GIVEN,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> Reading:
    """Return the file's words, or raise an `UnsureError` that has the choices."""
    language = options.language
    dropped: defaultdict[str, Dropped] = defaultdict(Dropped)
    style, table = _table_of(_text_of(data, options), options, dropped)
    column = _word_column(style, table, options)
    tier_column = _tier_column(table, column, options.frequency)
    texts, marks = [], []
    for row in table.rows:
        word = cell_at(row, column)[:LONGEST_CELL]
        word, rest = (word, "") if word.isalpha() else entry_of(word, language)
        texts.append(word)
        marks.append("" if tier_column is None else cell_at(row, tier_column))
        if rest or len(row) > 1:
            others = [rest, *(c for n, c in enumerate(row) if n not in (column, tier_column))]
            for cell in filter(lambda cell: cell and not NUMBER.fullmatch(cell), others):
                dropped["beside a word, or in another column"].add(cell)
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
        raise _unsure("Too few of its rows give a new word.", style, table, [column])
    layout = f"{STYLE_NAMES[style]}."
    if table.width > 1:
        tiers = "" if tier_column is None else f", and their tiers in column {tier_column + 1}"
        layout += f" The words are in column {column + 1}{tiers}."
    words = dict(tiers_by_rarity(words)) if options.frequency else words
    return Reading(words, dict(dropped), layout, _first_rows(table), other)


def _text_of(data: bytes, options: Options) -> str:
    data = files.unpack_spreadsheet(data)
    if files.is_zip(data):
        archive = files.Zip(data)
        if (size := len(archive.members)) != 1:
            raise InputError(f"The zip must hold one word file, and it holds {size}.")
        data = archive.read(archive.members[0], files.MAX_UNPACKED_BYTES)
    data = files.unpack_spreadsheet(files.decompress(data, files.MAX_UNPACKED_BYTES))
    for start, kind in DOCUMENTS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    files.check_lengths(data)
    encodings = [options.encoding] if options.encoding else options.language.encodings
    texts = {files.decode(data, encoding): encoding for encoding in encodings}
    # A reading that has signs where the other has the language's letters is no reading.
    alike = set.intersection(*map(set, texts)) if len(texts) > 1 else set()
    fit = [t for t in texts if alike and options.language.writes("".join({*t} - alike).lower())]
    text, *others = fit or texts
    if others:
        choices = [
            Choice("encoding", name, OLDER_ENCODINGS[name], _sample(ACCENTED.findall(each[:9999])))
            for each, name in texts.items()
        ]
        raise UnsureError("The file is not Unicode, and can be read in two ways.", choices, [])
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError("This is a web page or XML. Save the words as plain text or CSV.")
    return text


def _table_of(text: str, options: Options, dropped: Mapping[str, Dropped]) -> tuple[Style, Table]:
    style = options.layout or (style_of(text) if options.skip is None else None)
    if style is Style.JSON or style is Style.QUOTED:
        return style, table_of_values(text, style)
    lines, is_open = lines_of(text), options.skip is None
    top = title_length(lines) if options.skip is None else options.skip
    style = style or (Style.TABLE if options.column else None)
    style, table = table_of_lines(
        lines.data[top:], lines.comments, style, is_open, options.language
    )
    for line in filter(None, [*lines.data[:top], *map(" ".join, [*table.title, table.header])]):
        dropped[TITLE].add(line)
    for comment in lines.comments:
        dropped["a comment"].add(comment)
    return style, table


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
    return [list(map(_printable, row)) for row in zip(*columns, strict=True)]


def _sample(cells: list[str]) -> str:
    return ", ".join(map(_printable, islice(filter(None, cells), EXAMPLES // 2)))


def _printable(text: str) -> str:
    """Shorten text for a message. JSON can hold half a surrogate pair, which is replaced."""
    return text[:EXAMPLE_LENGTH].encode(errors="replace").decode()
