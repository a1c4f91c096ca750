"""The shapes of a word file, each by a plain rule, and the one check that guards them all.

Every shape becomes a table. A reading of it is sure only if one column accounts for the file:
most rows give a new word there, and no other column is as good.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice, pairwise, takewhile, zip_longest
from typing import Any

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, LANGUAGES, Language
from solver.engine.words import MIN_WORD_LENGTH, TIER_BY_LABEL
from solver.readers.entries import PARTS_OF_SPEECH, entry_of
from solver.readers.files import parse_json
from solver.readers.tables import (
    MAX_COLUMNS,
    MAX_ENTRIES,
    MOST_TITLE_LINES,
    NUMBER,
    OPENING_ROWS,
    Row,
    Table,
    cell_at,
    check_count,
    is_mostly,
    rows_of,
    unquoted,
)

LEAST_NEW_IN_PROSE = 0.9  # for words that only spaces part, which could be a definition
LEAST_OF_A_RIVAL = 0.1  # of the best column's words
MOST_COLUMNS = 30  # that are looked at
LONGEST_CELL = 300

WORD_NAMES = (
    "(head)?words?|word ?list|spelling|term|entry|token|lemma|dictionary|vocabulary"
    "|palabra|wort|mot|parola|palavra|woord|ord|słowo|слово|λέξη"
)
WORD_NAME = re.compile(f"(?i){WORD_NAMES}|text")
MEANING_NAMES = "(definition|meaning|translation|clue|hint)s?"
COLUMN_NAME = re.compile(
    f"{WORD_NAME.pattern}|tier|count|freq.*|rank|pos|plural|example|{MEANING_NAMES}"
    f"|{'|'.join(map(str, LANGUAGES.values()))}"
)
LABELS = {*TIER_BY_LABEL, *PARTS_OF_SPEECH}

NAMES_A_LIST = re.compile(r"(?i)[\w' ]*\b(?:words|list|wordlist|dictionary|vocabulary)\b")
AS_A_SENTENCE = re.compile(r"[A-Z][a-z]|.*(?:[(:.\d]|(?i:word list))")
AMONG_NUMBERS = re.compile(r" *+(?=.* )(?:\d[\d.,)]*+ ++)*+[^\s,;|]++(?: ++\d[\d.,%eE+-]*+)*+")
DEFINITION = re.compile(r"(?i)\S+ (?:.* )?(?:an?|the|to|of|or|for|in|that|with) ")
SEPARATOR = re.compile("[,;|\t]")
HUNSPELL_STEM = re.compile(r"[^\s/]+/\w+(?:\s|$)")
WORD = re.compile(r"[^\s,;|:=\[\]{}]+")

ENTRY_KEY = re.compile(f"(?i){WORD_NAMES}")
MOST_KEYS = 20  # of an object that wraps a list
GROUP = re.compile(r"(?i)\w|\d+|(un)?common|rare")  # words may be grouped by letter, length or tier
# Comments, or a note and the opening of a Markdown fence, may come first.
BEFORE_JSON = re.compile(
    r"(?:(?s:.{0,2000}?)^(?:```|~~~).*\n)?(?:\s|(?://|#).*|/\*(?s:.*?)\*/)*+(?=[\[{]\s*[\[\]{}\"])",
    re.MULTILINE,
)
AFTER_JSON = re.compile(r"^(?:```|~~~)(?s:.*)|^[ \t]*(?://|#).*", re.MULTILINE)
LAST_COMMA = re.compile(r",(?=\s*[\]}])")
JSON_LINES = re.compile(r"(?<=[\]}])\s*\n(?=[\[{])")

SOURCE_HEAD = 20_000  # characters
MOST_ARRAYS = 5  # more than that is a table whose rows hold arrays
STRING = r"""(?>\"{3}[^"]*+\"{3}|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
COMMENT = r"(?://|#|--).*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?"
# An assignment, or the start of the file; a bracket, perhaps after a name; and a string.
ARRAY = re.compile(
    rf"(?:=|<-|\b(?:default|return)|\A)\s*+(?:[\w.:<>!& ]|\[\])*+"
    rf"(?:(?:[\[({{](?:\s|{COMMENT})*+)++(?:\w++\s*+:\s*+\[?\s*+)?{STRING}\s*+(?:[,:]|=>|{COMMENT})"
    rf"|{STRING}\.split\b)"
)
TOKEN = re.compile(
    rf"(?P<joined>{STRING})\.split\b|\({STRING}\)|=\s*+{STRING}(?!\.)|{COMMENT}|(?P<close>}})"
    rf"|(?P<key>\w++|{STRING})\s*+(?::|=>)\s*+(?P<value>{STRING}|[\d.]*+)|(?P<string>{STRING})|\w++"
)
QUOTES = "\"'`"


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


def new_words(cells: list[str], language: Language) -> tuple[int, int]:
    """Return how many different words the cells give, and how many of them could give one."""
    texts = (entry_of(cell[:LONGEST_CELL], language).words[0].lower() for cell in cells if cell)
    counted = [text for text in texts if len(text) >= MIN_WORD_LENGTH or not text.isalpha()]
    return sum(language.fold(text).isalpha() for text in set(counted)), len(counted)


def word_columns(table: Table, language: Language) -> list[int]:
    """Return the column that is headed as the words, or else all that could be them."""
    if named := [n for n, name in enumerate(table.header) if WORD_NAME.fullmatch(name)]:
        return [min(named, key=lambda n: "word" not in table.header[n].lower())]
    sizes = {}
    for number in range(min(table.width, MOST_COLUMNS)):
        words, given = new_words(cells := table.column(number), language)
        is_of_labels = 2 * sum(cell.lower().rstrip(".") in LABELS for cell in cells) >= given
        if 2 * words > given and not (is_of_labels and table.width > 1):
            sizes[number] = words
            if is_mostly(lambda cell: entry_of(cell, language).meaning[:1].isalpha(), cells):
                break  # the further cells are pieces of a definition that has commas
    return [n for n, size in sizes.items() if size >= LEAST_OF_A_RIVAL * max(sizes.values())]


def style_of(text: str) -> Style | None:
    """Return the style of JSON or of a program's source, and None for lines of text."""
    if BEFORE_JSON.match(text):
        return Style.JSON
    return Style.QUOTED if 1 <= len(ARRAY.findall(text[:SOURCE_HEAD])) <= MOST_ARRAYS else None


def title_length(lines: list[str], paragraph: int) -> int:
    """Count the first lines that name a list, or are prose and make up the first `paragraph`."""
    first = lines[: min(MOST_TITLE_LINES, len(lines) - 1)]
    prose = list(takewhile(lambda line: " " in line and len(line) < LONGEST_CELL, first))
    apart = prose[:paragraph]
    if 0 < paragraph == len(apart) <= 3 and all(map(AS_A_SENTENCE.match, apart)):
        return paragraph
    titles = takewhile(lambda line: NAMES_A_LIST.match(line) and AS_A_SENTENCE.match(line), prose)
    return sum(1 for _ in takewhile(lambda line: not re.match(r"[A-Z]+ +[a-z]", line), titles))


def table_of_lines(
    lines: list[str], comments: list[str], style: Style | None, has_header: bool, language: Language
) -> tuple[Style, Table]:
    """Read running words, or else cells between separators, or else cells between spaces."""
    _refuse_hunspell(lines[:OPENING_ROWS])
    is_header = is_header_row if has_header else no_header
    if len(lines) == 1 and not style and SEPARATOR.search(lines[0]):
        check_count(sum(map(lines[0].count, ",;|\t")))
        cells = [unquoted(cell) for cell in SEPARATOR.split(lines[0])]
        if not all(map(COLUMN_NAME.fullmatch, cells)):
            return Style.WORDS, Table.of(([cell] for cell in cells if cell), no_header)
    if style is Style.WORDS or (not style and _are_running_words(lines, language)):
        return Style.WORDS, Table.of(([word] for word in _every_word(lines)), no_header)
    if style is Style.LINES:
        return style, Table.of(([unquoted(line)] for line in lines), is_header)
    if not is_mostly(AMONG_NUMBERS.fullmatch, lines):
        table = Table.of(rows_of(lines, comments), is_header)
        if word_columns(table, language) or not is_mostly(lambda line: " " in line.strip(), lines):
            return Style.TABLE if table.width > 1 else Style.LINES, table
    cuts = 1 if is_mostly(DEFINITION.match, lines) else MAX_COLUMNS
    rows = ([unquoted(cell) for cell in line.split(None, cuts)] for line in lines)
    return Style.TABLE, Table.of(rows, is_header)


def table_of_rows(rows: list[Row], style: Style | None, has_header: bool) -> tuple[Style, Table]:
    """Read the rows of a sheet. A single row holds words, unless it only names columns."""
    if style is Style.WORDS:
        return style, Table.of(([word] for word in _every_word([*map(" ".join, rows)])), no_header)
    cells = list(filter(None, rows[0])) if len(rows) == 1 and not style else []
    if not all(map(COLUMN_NAME.fullmatch, cells)):
        return Style.WORDS, Table.of(([cell] for cell in cells), no_header)
    return Style.TABLE, Table.of(rows, is_header_row if has_header else no_header)


def no_header(rows: list[Row], number: int) -> bool:
    return False


def is_header_row(rows: list[Row], number: int) -> bool:
    """Return whether a row names the columns, or has text above a column of numbers."""
    names, under = [name for name in rows[number] if name], [*rows[number + 1 : number + 2], []][0]
    known = sum(bool(COLUMN_NAME.fullmatch(name)) for name in names)
    if not names or any(map(NUMBER.fullmatch, rows[number])):
        return False
    pairs = zip(rows[number], under, strict=False)
    if any(cell and (cell == below or {cell, below} <= LABELS) for cell, below in pairs):
        return False  # a cell is like the one under it, as in "term, noun" above "cloud, verb"
    if any(sum(map(bool, row)) >= len(names) for row in rows[:number]):
        return known == len(names) > 1  # what stands above it could be a row of the table
    if len(names) == 1:  # the word "word" is a heading only out of its alphabetical place
        is_misplaced = "".join(under).lower() < names[0].lower() or names[0].istitle()
        return bool(re.fullmatch("(?i)words?|word ?list", names[0])) and is_misplaced
    if any(map(NUMBER.fullmatch, under)):
        return len(rows[number]) == len(under)
    is_like_the_next = "".join(under).isalpha() and names[0].istitle() == _starts_in_title(under)
    return 2 * known >= len(names) or (known > 0 and not is_like_the_next)


def _starts_in_title(row: Row) -> bool:
    return next(filter(None, row), "").istitle()


def _are_running_words(lines: list[str], language: Language) -> bool:
    """Return whether the lines are headwords with indented forms, or one list that is wrapped.

    Words with only spaces between could be a definition, unless they are in order or in a grid.
    """
    *first, last = [line[: 10 * LONGEST_CELL] for line in lines[:OPENING_ROWS]] or [""]
    forms = [(head, line) for head, line in pairwise([*first, last]) if line[0] in " \t"]
    if 2 * sum(head.isalpha() and head[0] == line.strip()[0] for head, line in forms) > len(forms):
        return True
    words = list(islice(_every_word([*first, last]), OPENING_ROWS))
    if not first:
        return len(words) > 1 and not (SEPARATOR.search(last) or entry_of(last, language).meaning)
    widths = {0 if SEPARATOR.search(line) or ":" in line else len(line.split()) for line in first}
    is_even = len(widths) == 1 and len(last.split()) <= min(widths)
    is_even = is_even and not any(map(DEFINITION.match, first))
    is_spaced = min(widths) > 2 and (is_even or words == sorted(words, key=str.lower))
    is_wrapped = all(line.endswith(",") for line in first) and not last.endswith(",")
    is_all_new = new_words(words, language)[0] >= LEAST_NEW_IN_PROSE * len(words)
    return (is_wrapped or is_spaced) and is_all_new and len({*map(str.isupper, words)}) == 1


def _every_word(lines: list[str]) -> Iterator[str]:
    def matches() -> Iterator[re.Match[str]]:
        return (match for line in lines for match in WORD.finditer(line))

    # Counted first, so that too many are refused before any is held.
    check_count(sum(1 for _ in islice(matches(), MAX_ENTRIES + 1)))
    return (text for match in matches() if (text := unquoted(match[0])))


def _refuse_hunspell(first: list[str]) -> None:
    """Refuse a file in which many lines are a stem, a slash and hunspell's flags."""
    stems = [line for line in first if HUNSPELL_STEM.match(unquoted(line[:LONGEST_CELL]))]
    has_count = bool(stems) and unquoted(first[0]).isdigit()
    if not has_count:  # then "child/children" is a pair of words
        stems = [line for line in stems if len(entry_of(line[:LONGEST_CELL], ENGLISH).words) == 1]
    if stems and len(stems) >= len(first) / (10 if has_count else 2):
        raise InputError(
            "This is a hunspell dictionary. It has stems only, so forms such as plurals and past "
            "tenses would be lost. Upload a list of whole words instead: hunspell's unmunch tool "
            "makes one from the .dic and .aff files."
        )


def table_of_values(text: str, style: Style) -> Table:
    """Read JSON, or the strings of a program's source."""
    check_count(text.count(","))
    header, rows = _rows(_json_in(text) if style is Style.JSON else _values_in_source(text))
    return Table([], header, rows[:OPENING_ROWS], iter(rows))


def _json_in(text: str) -> Any:
    start = BEFORE_JSON.match(text)
    text = LAST_COMMA.sub("", AFTER_JSON.sub("", text[start.end() if start else 0 :]))
    objects, joins = JSON_LINES.subn(",", text)  # one value a line reads as the array of them
    return parse_json(f"[{objects}]" if joins else text)


def _values_in_source(text: str) -> Any:
    """Return the objects in a program's source, or else its strings, or else its one mapping."""
    strings: list[str] = []
    objects: list[dict[str, str]] = [{}]
    start = ARRAY.search(text[:SOURCE_HEAD])
    for token in TOKEN.finditer(text, start.start() if start else 0):
        if token["joined"]:
            strings += re.split(
                r"(?:\\n|[\s,])+", token["joined"].strip(QUOTES), maxsplit=MAX_ENTRIES
            )
        elif token["string"]:
            strings.append(token["string"].strip(QUOTES))
        elif token["key"] and token["value"]:
            objects[-1][token["key"].strip(QUOTES)] = token["value"].strip(QUOTES)
        elif token["close"] and objects[-1]:
            objects.append({})
        check_count(len(strings))
    return objects[:-1] if len(objects) > 2 else list(filter(None, strings)) or objects[0]


def _rows(value: Any) -> tuple[Row, list[Row]]:
    """Return the header and the rows of an array of words, rows or objects, or of an object."""
    if not isinstance(value, dict):
        items = [item for item in value if item] if isinstance(value, list) else [value]
        if any(map(_nested_words, items[:OPENING_ROWS])):
            items = [entry for item in items for entry in _nested_words(item) or _own_word(item)]
        first = (item for item in items[:OPENING_ROWS] if isinstance(item, dict))
        keys = list(dict.fromkeys(key for item in first for key in item))[:MOST_COLUMNS]
        return keys, [_cells(item, keys) for item in items]
    parts = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    if len(parts) == len(value) and all(map(GROUP.fullmatch, parts)):
        groups = [(key.lower(), *_rows(part)) for key, part in parts.items()]
        tiered = [[*r[:1], k] if k in LABELS else r for k, _, rows in groups for r in rows]
        return next((header for _, header, _ in groups), []), tiered
    tables = {key: _rows(part) for key, part in parts.items() if len(value) <= MOST_KEYS}
    if name := next(filter(WORD_NAME.fullmatch, tables), None):
        return tables[name]
    if parts and all(_nested_words([part]) for part in parts.values()) and not _own_word(value):
        return _rows(_nested_words(list(parts.values())))
    # The words are the keys, unless a value has as many. Several such stand side by side.
    tables = {key: each for key, each in tables.items() if _size(each[1]) >= max(len(value), 2)}
    if len(tables) > 1:
        columns = ([cell_at(row, 0) for row in rows] for _, rows in tables.values())
        return list(tables), [list(row) for row in zip_longest(*columns, fillvalue="")]
    if tables:
        return next(iter(tables.values()))
    header, rows = _rows([item or "-" for item in value.values()])
    return ["word", *header], [[key, *row] for key, row in zip(value, rows, strict=True)]


def _nested_words(value: Any) -> list[dict[str, Any]]:
    """Return the entries inside something that groups them, such as a lesson with its words."""
    if isinstance(value, list):
        return [entry for item in value for entry in _nested_words(item) or _own_word(item)]
    if not isinstance(value, dict):
        return []
    for key, item in value.items():
        if isinstance(item, list) and ENTRY_KEY.fullmatch(key) and "word" not in value:
            return [each if isinstance(each, dict) else {"word": each} for each in item]
    return [] if _own_word(value) else _nested_words(list(value.values()))


def _own_word(value: Any) -> list[dict[str, Any]]:
    """Return the value in a list if it is an object with a word, and otherwise nothing."""
    keys = (key for key in value if isinstance(value[key], str)) if isinstance(value, dict) else ()
    return [value] if any(map(ENTRY_KEY.fullmatch, keys)) else []


def _size(rows: list[Row]) -> int:
    return sum(any(len(c) >= MIN_WORD_LENGTH and c.isalpha() for c in row) for row in rows)


def _cells(item: Any, keys: Row) -> Row:
    if isinstance(item, dict):
        item = [item.get(key) for key in keys]
    cells = item[:MOST_COLUMNS] if isinstance(item, list) else [item]
    return [str(cell).strip() if type(cell) in (str, int, float) else "" for cell in cells]
