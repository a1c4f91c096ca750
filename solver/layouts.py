"""How the lines of a word file are laid out. Each layout is tried, and the best wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import filterfalse, groupby, islice, pairwise, takewhile
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.words import MIN_WORD_LENGTH, TIER_BY_LABEL
from solver.files import (
    PADDING,
    Row,
    cell_at,
    columns_of,
    is_number,
    is_tier,
    is_wordlike,
    rows_of,
    unquoted,
)

MAX_ENTRIES = 5_000_000

# Names of the column or key that holds the words, the likeliest first.
WORD_NAMES = (
    *("word", "words", "headword", "spelling", "term", "entry", "token", "lemma"),
    *("wordlist", "word list", "dictionary", "vocabulary", "text"),
)
TIER_NAME = "tier"

SEPARATOR_NAMES = {
    **{",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"},
    **{"|": "bars", ":": "colons", "\\": "backslashes"},
}

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
WORD_SIGNS = "%!+^&~#=<$*:?@"
OPENING_LINES = 12

# "#" alone can also head a column of ranks.
COMMENT = re.compile(r"""["']?(?:#(?![,;\t|]\S)|//|%|;+ |-- |```|sep=.$)""", re.IGNORECASE)
END_COMMENT = re.compile(r"\s(?:#|//)")
WORD = re.compile(r"[^\s,;|:=\[\]{}]+")

SAMPLE_LINES = 500
SAMPLE_WIDTH = 2000
HEAD_START = 0.03  # a line, for the plainest layout, so that a few odd lines change nothing
CLOSE = 0.4  # of the best score
SEPARATORS = "\t,;|:=\\\N{MULTIPLICATION SIGN}\N{LOZENGE} "

# Neither a word in capitals with its definition, nor a word with its forms.
PHRASE = re.compile(r"(?![A-Z]{2,} [a-z])(\w\w?)[\w.'&-]*+(?: (?!\1|-)[\w.'&-]++)+")
SIGNED_WORD = re.compile(rf"[^\W\d_]+[{re.escape(WORD_SIGNS)}]+(?=[\s,]|$)")
HUNSPELL_STEM = re.compile(r"[^\s/]+/\w+(?:\s|$)")

MOST_LINES = 10
LONGEST_TITLE = 200

NAMES_A_LIST = re.compile(r"\b(?:words|list|wordlist|dictionary|vocabulary)\b", re.IGNORECASE)
AS_A_SENTENCE = re.compile(r"[(:.\d]|^[A-Z][a-z]|(?i:\bword list\b|\blist of\b)")
# What else a header may name, beside the column of words.
COLUMN_NAME = re.compile(
    r"tier|count|freq|rank|score|level|length|pos$|part.of|type|class|tag|categor|defin|meaning"
    r"|transl|synonym|antonym|plural|singular|form|stem$|root$|lemma|example|note|comment|source"
    r"|lang|pronunc|.*[ _]",
    re.IGNORECASE,
)

# These stand beside a list's words, in tags and definitions, far more often than among them.
ASIDES = {*TIER_BY_LABEL, "noun", "verb", "adj", "adjective", "adv", "adverb"}
ASIDES |= {"a", "an", "and", "by", "for", "in", "is", "of", "or", "that", "the", "to", "with"}
MISFIT = 2
STEM = 3  # letters that decide the order, so that a word's forms may come in any
LUCK = 3  # so many words may be in order by chance


@dataclass
class Entries:
    """The would-be words of a file, as they were written."""

    texts: list[str] = field(default_factory=list)
    tiers: list[str] = field(default_factory=list)  # or counts or ranks: one a text, or none at all

    @classmethod
    def of(cls, pairs: list[tuple[str, str]]) -> "Entries":
        return cls([text for text, _ in pairs], [tier for _, tier in pairs])


def check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"The file has more than {MAX_ENTRIES:,} entries.")


class Frequency(StrEnum):
    """How a file says which of its words are the commonest."""

    COUNTS = "counts"
    RANKS = "ranks"
    ORDER = "order"

    def is_heading(self, name: str) -> bool:
        names = ".*rank" if self is Frequency.RANKS else "(?!.*rank).*(count|freq|occur|zipf)"
        return re.match(names, name.lower()) is not None


class Style(StrEnum):
    LINES = "lines"
    WORDS = "words"
    TABLE = "table"
    JSON = "json"
    QUOTED = "quoted"


STYLE_NAMES = {
    Style.LINES: "One word a line",
    Style.WORDS: "Every word, however many a line has",
    Style.TABLE: "A table",
    Style.JSON: "JSON",
    Style.QUOTED: "The quoted words in a program\u2019s source",
}


class LayoutChoice(NamedTuple):
    """What staff have said of a file. Whatever they leave out is detected."""

    style: Style | None = None
    column: int | None = None  # of the words, from 1
    skip: int | None = None  # lines of title and header
    frequency: Frequency | None = None  # never detected

    @property
    def numbers(self) -> Frequency | None:
        """What the numbers beside the words are, if the tiers are to come from them."""
        return None if self.frequency is Frequency.ORDER else self.frequency


@dataclass(frozen=True)
class Layout:
    style: Style
    skip: int = 0  # lines of title and header, not counting comments and empty lines
    separator: str = ""
    word_column: int = 0
    tier_column: int | None = None  # or that of the counts or ranks that give the tiers
    has_signs: bool = False  # a sign such as % may follow a word

    @property
    def flags(self) -> str:
        """The options of `import_words` that choose this layout."""
        return f"--layout {self.style}" + f" --column {self.word_column + 1}" * bool(self.separator)

    def __str__(self) -> str:
        text = STYLE_NAMES[self.style]
        if self.style is Style.TABLE:
            between = SEPARATOR_NAMES.get(self.separator, f"“{self.separator}”")
            text += f" with {between} between its columns. "
            text += f"The words are in column {self.word_column + 1}"
            if self.tier_column is not None:
                text += f" and their tiers in column {self.tier_column + 1}"
        if self.skip:
            lines = "line is" if self.skip == 1 else f"{self.skip} lines are"
            text += f". The first {lines} a title or a header"
        if self.has_signs:
            text += ". A sign after a word, such as %, is not part of it"
        return f"{text}."


class Lines(NamedTuple):
    data: list[str]  # without comments, and without the lines that this leaves empty
    comments: list[str]
    paragraph_ends: set[int]  # those of the opening lines that an empty one follows


def lines_of(text: str) -> Lines:
    check_count(max(map(text.count, LINE_ENDS)))
    lines = Lines([], [], set())
    for line in text.splitlines():
        data = line if line.isalpha() else _data_in(line, lines.comments)
        if data:
            lines.data.append(data)
        elif len(lines.data) < OPENING_LINES:
            lines.paragraph_ends.add(len(lines.data) - 1)
    return lines


def entries_of(lines: list[str], layout: Layout) -> Entries:
    """Return the entries of the lines that follow the title and the header."""
    if layout.style is Style.TABLE:
        entries = _table_entries(lines, layout)
    elif layout.style is Style.WORDS:
        entries = _word_entries(lines)
    else:
        entries = Entries(
            [line if line.isalpha() else unquoted(line.strip(",;|")) for line in lines]
        )
    if layout.has_signs:
        entries.texts = [text.rstrip(WORD_SIGNS) or text for text in entries.texts]
    return entries


def _data_in(line: str, comments: list[str]) -> str:
    line = line.replace("\xa0", " ").strip(" ")
    if comment := COMMENT.match(line) or END_COMMENT.search(line):
        comments.append(line[comment.start() :])
        line = line[: comment.start()].rstrip(" ")
    return line if line.strip(PADDING + ",;|") else ""


def _table_entries(lines: list[str], layout: Layout) -> Entries:
    entries = Entries()
    for row in rows_of(lines, layout.separator):
        entries.texts.append(cell_at(row, layout.word_column if len(row) > 1 else 0))
        if layout.tier_column is not None:
            entries.tiers.append(cell_at(row, layout.tier_column))
    return entries


def _word_entries(lines: list[str]) -> Entries:
    def matches() -> Iterator[re.Match[str]]:
        return (match for line in lines for match in WORD.finditer(line.removesuffix(".")))

    # Counted first, so that too many are refused before any is held.
    check_count(sum(1 for _ in islice(matches(), MAX_ENTRIES + 1)))
    return Entries([text for match in matches() if (text := unquoted(match[0]))])


def layout_of(lines: Lines, choice: LayoutChoice) -> tuple[Layout, Layout | None]:
    """Return the layout, and another that reads other words and is nearly as plausible."""
    title = title_length(lines) if choice.skip is None else choice.skip
    data = lines.data[title:]
    sample = [line[:SAMPLE_WIDTH] for line in data[:: len(data) // SAMPLE_LINES + 1]]
    style = choice.style or (Style.TABLE if choice.column or choice.numbers else None)
    has_header = choice.skip is None and heads_one_column(data)
    signs = [sign for sign in SEPARATORS if any(sign in line for line in sample)] or [","]
    tables = [_table(data, sample, sign, title, choice) for sign in signs]
    headed = [table for table in tables if is_plainly_a_header(data[:1], table.separator)]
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
    opening = list(rows_of(data[:MOST_LINES], sign))
    body = list(rows_of(sample[1:] or sample, sign))
    numeric = columns_of(body, is_number)
    header = header_length(opening, numeric, sign) if choice.skip is None else 0
    names = [name.lower() for name in opening[header - 1]] if header else []
    words = choice.column - 1 if choice.column else named_column(names)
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


def title_length(lines: Lines) -> int:
    """Count the first lines of prose that do two of: name a list, form a sentence, stand apart."""
    prose = list(takewhile(_is_prose, lines.data[:-1][:MOST_LINES]))
    signs = [bool(NAMES_A_LIST.search(line)) + bool(AS_A_SENTENCE.search(line)) for line in prose]
    ends = lines.paragraph_ends - {len(lines.data) - 1}
    apart = next((n + 1 for n in range(len(prose)) if n in ends and n + 1 not in ends), 0)
    is_double_spaced = len(lines.data) > 2 and {0, 1} <= ends
    if any(signs[:apart]) and not is_double_spaced:
        return apart
    return len(list(takewhile(lambda count: count == 2, signs)))


def header_length(rows: list[Row], numeric: list[int], separator: str) -> int:
    """Count the rows up to the header. Only a column of numbers shows that it is not the first."""
    before = list(takewhile(lambda row: len(row) > 1 and not any(map(is_number, row)), rows))
    for number, row in enumerate(before if numeric else before[:1], start=1):
        is_short = len(row) <= 3 if separator == " " else all(c.count(" ") < 3 for c in row)
        if named_column(row) is not None and (numeric or is_short):
            return number
    return int(any(cell_at(row, column) for row in before[:1] for column in numeric))


def is_plainly_a_header(lines: list[str], separator: str) -> bool:
    """Return whether the first line is a header, even though it could be words of the list."""
    row = next(rows_of(lines, separator), [])
    if (column := named_column(row)) is None or len(row) < 2:
        return False
    is_a_pair = len(row) == 2 and row[column].lower() == "word" and separator != " "
    others = [name for name in row if name != row[column]]
    is_marked = is_a_pair or (row[column].istitle() and separator != " ")
    return is_marked or 2 * sum(bool(COLUMN_NAME.match(name)) for name in others) >= len(others)


def heads_one_column(lines: list[str]) -> bool:
    """Return whether the first line is the heading "word", out of its alphabetical place."""
    first, second = (unquoted(line.strip(",;|")).lower() for line in [*lines[:2], "", ""][:2])
    return first in ("word", "words", "wordlist") and "" < second < first


def named_column(header: Row) -> int | None:
    names = [name.lower() for name in header]
    return next((names.index(name) for name in WORD_NAMES if name in names), None)


def _is_prose(line: str) -> bool:
    """Return False for a row of cells, a header, or a word followed by its count or meaning."""
    if len(line) > LONGEST_TITLE or re.match(r"[A-Z]+ +[a-z]|\S+, \S+,", line):
        return False
    words = [unquoted(word.strip(",:")) for word in line.split()]
    cells = list(filter(unquoted, re.split("[\t;|]|,(?![ \\d])", line)))
    return len(cells) == 1 and len(words) > 1 and not (len(words) <= 3 and is_number(words[1]))


def plausibility(texts: list[str]) -> float:
    """Score a point for each new word, less for what else there is, and more for being in order."""
    texts = [text for text, _ in groupby(texts)]
    in_capitals = 2 * sum(map(str.isupper, texts)) > len(texts)
    fitting = {t.lower() for t in texts if t.isalpha() and t.isupper() == in_capitals} - ASIDES
    words = sum(len(word) >= MIN_WORD_LENGTH for word in fitting)
    rises = sum(1 if a <= b else -1 for a, b in pairwise(text[:STEM].lower() for text in texts))
    return words - MISFIT * (len(texts) - len(fitting)) + 1.5 * max(0, min(rises, words) - LUCK)
