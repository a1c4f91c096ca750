"""From a file to checked puzzles: the game's JSON, a saved page, or a table."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import chain, dropwhile, islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from puzzles.gameday import readings_of, today
from solver.engine.board import GAME_LETTERS, Board, check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.lexicon import Lexicon
from solver.engine.spelling import MAX_BOARD_TEXT, NAMES, RUN, parse_board, parse_words
from solver.engine.words import MAX_WORD_LENGTH, WORD, Tier
from solver.readers.files import decode, parse_json
from solver.readers.spreadsheets import is_spreadsheet, read_sheets
from solver.readers.tables import Row, Table, cell_at, lines_of, rows_of

GAME_DATA = re.compile(r"window\.gameData\s*=\s*(?=\{)")
NEXT_LINE = re.compile(r"(?<=\})\s*[\r\n](?=\{)")
FENCED = re.compile(r"^(?:```|~~~)\w*+\s*+([\[{].*?)(?:^(?:```|~~~)|\Z)", re.MULTILINE | re.DOTALL)
KEY = re.compile(r'"([\w -]{1,40})"\s*:')
MAX_VALUES = 5_000_000
MAX_PUZZLES_IN_A_FILE = 30_000

MAX_PAR = 100
DAMAGED = "It is damaged. "

NOT_JUST_LETTERS = re.compile(r"[{]|\d\d|yesterday", re.IGNORECASE)
ANSWER_LABEL = re.compile(r"^[^:]*\b(?:answer|solution|words)s?\s*:", re.IGNORECASE)

Readings = dict[str, date]  # by the order of the day, the month and the year

DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./\\ ]?)(\d\d)\2(\d\d)(?!\d)")
MAX_DATE_LENGTH = 60
YEARS = range(1900, 2100)

# The names of columns and keys, by the game's key for the same fact. Our own download has `editor`.
COLUMNS = {
    "printDate": "(print|puzzle)?date|day",
    "sides": rf"sides?\d?|board|box|puzzle|{'|'.join(NAMES)}",
    "ourSolution": r"editors?(answer|solution)?|(our|nyt|official)?(solution|answer)|word\d",
    "par": "par",
    "kind": "kind",
}
GAMES_KEYS = {*COLUMNS, "date", "dictionary", "yesterdaysSides", "yesterdaysSolution"}
LONGEST_ROW = 2000
KEYS_SHOWN = 12


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]  # may raise InputError


class RawPuzzle(NamedTuple):
    place: str  # where in the file, if there are several
    fields: dict[str, Any] | InputError
    day: str = ""  # from outside the puzzle: its key, or the name of the file
    is_loose: bool = False  # not in the game's own format, so words could be mistaken for sides
    unread: tuple[str, ...] = ()  # the keys or the columns that have a value, and no known name


def file_of_today(text: str) -> File:
    """Return what staff have typed or pasted as a file. A puzzle with no date is today's."""
    if len(text) <= MAX_BOARD_TEXT and not NOT_JUST_LETTERS.search(text):
        text = json.dumps(_typed_fields(text))
    return File(f"The box on {today()}", text.encode)


def _typed_fields(text: str) -> dict[str, Any]:
    """Read a board of the game's shape, and take any words after it for the answer."""
    for run in RUN.finditer(text):
        with suppress(InputError):
            if not (board := parse_board(text[: run.end()])).notes():
                answer = ANSWER_LABEL.sub("", text[run.end() :])
                return {"sides": board.sides, "ourSolution": [answer]}
    raise InputError(f"{parse_board(text).notes()[0]} Type the twelve letters, then any answer.")


def raw_puzzles_in(data: bytes, name: str = "") -> list[RawPuzzle]:
    raw_puzzles = (
        _raw_puzzles_of_workbook(data) if is_spreadsheet(data) else _raw_puzzles_of_text(data)
    )
    if len(raw_puzzles) > MAX_PUZZLES_IN_A_FILE:
        raise InputError(f"It holds more than {MAX_PUZZLES_IN_A_FILE:,} puzzles.")
    if len(raw_puzzles) > 1:
        return raw_puzzles
    return [raw_puzzles[0]._replace(place="", day=raw_puzzles[0].day or date_in(name))]


def _raw_puzzles_of_workbook(data: bytes) -> list[RawPuzzle]:
    sheets = [sheet for sheet in read_sheets(data) if not sheet.is_hidden]
    raw_puzzles = (
        raw._replace(place=f"{sheet.name!r}, {raw.place}") if len(sheets) > 1 else raw
        for sheet in sheets
        for raw in _raw_puzzles_of_rows(sheet.rows, sheet.numbers)
    )
    if found := list(islice(raw_puzzles, MAX_PUZZLES_IN_A_FILE + 1)):
        return found
    raise InputError("It has no sheet with the dates and sides of official puzzles.")


def _raw_puzzles_of_text(data: bytes) -> list[RawPuzzle]:
    text = decode(data).text
    if text.count(",") > MAX_VALUES:
        raise InputError(f"The JSON has more than {MAX_VALUES:,} values.")
    if found := list(islice(_raw_puzzles_of(text), MAX_PUZZLES_IN_A_FILE + 1)):
        return found
    raise InputError(f"It has no “sides”, so it holds no puzzle.{_keys_in(text)}")


def _raw_puzzles_of(text: str) -> Iterator[RawPuzzle]:
    if text.lstrip().startswith(("{", "[")):
        return _raw_puzzles_of_json(text.strip())
    if assignment := GAME_DATA.search(text):
        return _raw_puzzles_within(parse_json(text[assignment.end() :], allow_trailing=True), "")
    if fenced := FENCED.findall(text):
        return chain.from_iterable(_raw_puzzles_of_json(block.strip()) for block in fenced)
    lines = lines_of(text)
    rows = rows_of([line[:LONGEST_ROW] for line in lines.data], lines.comments)
    if raw_puzzles := list(
        islice(_raw_puzzles_of_rows(rows, lines.numbers), MAX_PUZZLES_IN_A_FILE + 1)
    ):
        return iter(raw_puzzles)
    raise InputError(
        "It is neither the game's JSON nor a page that sets window.gameData, "
        "nor a table with the dates and sides of official puzzles."
    )


def _raw_puzzles_of_json(text: str) -> Iterator[RawPuzzle]:
    try:
        yield from _raw_puzzles_within(parse_json(text), "")
    except InputError:
        if text.startswith("[") or not NEXT_LINE.search(text):
            raise
        # A damaged line costs only its own puzzle.
        for number, line in enumerate(NEXT_LINE.split(text, MAX_PUZZLES_IN_A_FILE), start=1):
            try:
                yield from _raw_puzzles_within(
                    parse_json(line), f"entry {number}", is_expected=True
                )
            except InputError as error:
                yield RawPuzzle(f"entry {number}", error)


def _raw_puzzles_within(
    value: Any, place: str, day: str = "", *, is_expected: bool = False
) -> Iterator[RawPuzzle]:
    """Yield the puzzles in a JSON value. With `is_expected`, a value with none is an error."""
    if fields := _fields_of(value):
        yield RawPuzzle(
            place, fields, day, is_loose="sides" not in value, unread=_unread_keys(value)
        )
        return
    raw_puzzles: list[RawPuzzle] = []
    if isinstance(value, list):
        has_puzzles = any(map(_fields_of, value))
        for number, item in enumerate(value[: MAX_PUZZLES_IN_A_FILE + 1], start=1):
            raw_puzzles += _raw_puzzles_within(
                item, f"entry {number}", day, is_expected=has_puzzles
            )
    elif isinstance(value, dict):
        for key, item in islice(value.items(), MAX_PUZZLES_IN_A_FILE + 1):
            keyed = date_in(key)
            if keyed and (sides := _letters_in(item)):
                raw_puzzles.append(
                    RawPuzzle(ascii(key[:40]), {"sides": sides}, keyed, is_loose=True)
                )
                continue
            raw_puzzles += _raw_puzzles_within(
                item, ascii(key[:40]), keyed or day, is_expected=bool(keyed)
            )
    if is_expected and not raw_puzzles:
        yield RawPuzzle(place, InputError(f"It has no “sides”.{_keys_in(json.dumps(value))}"))
    yield from raw_puzzles


def _unread_keys(value: dict[str, Any]) -> tuple[str, ...]:
    texts = [key for key, item in value.items() if _letters_in(item)]
    read = {texts[n] for key, at in _named(texts).items() if key != "par" for n in at}
    return tuple(key for key, item in value.items() if item and key not in read | GAMES_KEYS)


def _keys_in(text: str) -> str:
    keys = [*dict.fromkeys(KEY.findall(text[:LONGEST_ROW]))][:KEYS_SHOWN]
    return f" Its keys are: {', '.join(keys)}." if keys else ""


def _fields_of(value: Any) -> dict[str, Any]:
    """Return an object under the game's own keys, or nothing if it is no puzzle."""
    if not isinstance(value, dict):
        return {}
    texts = {key: text for key, item in value.items() if (text := _letters_in(item))}
    found = _named(list(texts))
    fields = {key: " ".join([*texts.values()][n] for n in at) for key, at in found.items() if at}
    if "sides" not in fields | value:
        return {}
    own = {"sides": texts.get("sides") or value.get("sides", fields.get("sides"))}
    if answer := texts.get("ourSolution") or fields.get("ourSolution"):
        own["ourSolution"] = [answer]
    return {"date": fields.get("printDate")} | value | own


def _letters_in(value: Any) -> str:
    """Return a string, or an array of strings or of arrays of letters, as text."""
    items = value if isinstance(value, list) else [value]
    joined = [
        "".join(item) if isinstance(item, list) and all(map(_is_letter, item)) else item
        for item in items[:MAX_PAR]
    ]
    return " ".join(joined) if all(isinstance(item, str) for item in joined) else ""


def _is_letter(value: Any) -> bool:
    return isinstance(value, str) and len(value) == 1


@dataclass(frozen=True)
class OfficialPuzzle:
    board: Board
    day: date
    par: int | None
    editor_answer: tuple[str, ...]
    words: str  # the dictionary, sorted and with spaces between; empty if the file has none
    day_before: "OfficialPuzzle | None" = None
    unread: tuple[str, ...] = ()  # keys or columns of its file, which may hold what it lacks

    @property
    def dictionary(self) -> list[str]:
        return self.words.split()


def read_puzzles(file: File) -> Iterator[tuple[str, OfficialPuzzle | InputError]]:
    """Yield each puzzle of the file, or why it cannot be used, with a name to report it by."""
    try:
        raw_puzzles = raw_puzzles_in(file.read(), file.name)
    except InputError as error:
        raw_puzzles = [RawPuzzle("", error)]
    days = dates_of([_dates_written(raw) for raw in raw_puzzles])
    for raw, day in zip(raw_puzzles, days, strict=True):
        name = f"{file.name}, {raw.place}" if raw.place else file.name
        if isinstance(raw.fields, InputError):
            yield name, raw.fields
        elif isinstance(day, InputError):
            yield name, day
        else:
            try:
                puzzle = _puzzle(raw.fields, day, is_loose=raw.is_loose)
                is_complete = puzzle.editor_answer and puzzle.words and puzzle.par
                yield name, puzzle if is_complete else replace(puzzle, unread=raw.unread)
            except InputError as error:
                yield name, error


def _dates_written(raw: RawPuzzle) -> list[str]:
    fields = {} if isinstance(raw.fields, InputError) else raw.fields
    printed, other = (str(fields.get(key) or "") for key in ("printDate", "date"))
    # The key `date` is common enough to hold something else, which a date outside overrules.
    is_usable = readings_of(other[:10]) or readings_of(other[:60]) or not raw.day
    return list(filter(None, [printed, other if is_usable else "", raw.day]))


def _puzzle(fields: dict[str, Any], day: date, *, is_loose: bool = False) -> OfficialPuzzle:
    sides = fields["sides"]
    board = parse_board(sides if isinstance(sides, str) else " ".join(_texts(fields, "sides")))
    board = parse_board(" ".join(map(ENGLISH.spell, board.sides)))
    if board.shared_letters or (is_loose and board.notes()):
        raise InputError(" ".join(board.notes()))
    answer = parse_words(" ".join(_texts(fields, "ourSolution")))
    dictionary = sorted({word.strip().lower() for word in _texts(fields, "dictionary")})
    try:
        if dictionary:
            _check_dictionary(board, dictionary)
        _check_answer(board, answer, dictionary)
    except InputError as error:
        raise InputError(f"{DAMAGED}{error}") from None
    words = " ".join(dictionary)
    return OfficialPuzzle(board, day, _par(fields), answer, words, _day_before(fields, day))


def _day_before(fields: dict[str, Any], day: date) -> OfficialPuzzle | None:
    """Return the puzzle that the game's data gives as yesterday's, if that part is sound."""
    if fields.get("yesterdaysSides"):
        own = {"sides": fields["yesterdaysSides"], "ourSolution": fields.get("yesterdaysSolution")}
        with suppress(InputError):
            return _puzzle(own, day - timedelta(1))
    return None


def _texts(fields: dict[str, Any], key: str) -> list[str]:
    value = [] if fields.get(key) is None else fields[key]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"Its “{key}” is not an array of strings.")
    return value


def _par(fields: dict[str, Any]) -> int | None:
    if fields.get("par") in (None, ""):
        return None
    par = str(fields["par"]).strip().removesuffix(".0")
    if not re.fullmatch("[0-9]{1,3}", par) or not 1 <= int(par) <= MAX_PAR:
        raise InputError(f"Its “par” is not a whole number from 1 to {MAX_PAR}.")
    return int(par)


def _check_dictionary(board: Board, dictionary: list[str]) -> None:
    lexicon = Lexicon((word, Tier.COMMON) for word in filter(WORD.fullmatch, dictionary))
    if len(lexicon.playable(board)) < len(dictionary):
        word = next(w for w in dictionary if not (WORD.fullmatch(w) and board.can_play(w)))
        shown = ascii(word[:MAX_WORD_LENGTH].upper())
        raise InputError(f"Its dictionary has {shown}, which is not playable on {board.title}.")


def _check_answer(board: Board, answer: tuple[str, ...], dictionary: list[str]) -> None:
    check_chain(board, answer)
    if answer and (missing := missing_letters(board, answer)):
        raise InputError(f"The editor's answer does not use {', '.join(missing.upper())}.")
    for word in answer:
        if dictionary and word not in dictionary:
            raise InputError(f"Its dictionary lacks {word.upper()}, of the editor's answer.")


def date_in(name: str) -> str:
    """Return the last date in a name, as a folder before it may be named after another day."""
    for year, _, month, day in reversed(DATE_IN_NAME.findall(name)):
        with suppress(ValueError):
            return date(int(year), int(month), int(day)).isoformat()
    stem = PurePosixPath(name).stem if name.endswith((".json", ".html")) else name
    return stem if len(stem) < 40 and re.search(r"\d{4}", stem) and readings_of(stem) else ""


def dates_of(dates_written: Sequence[Sequence[str]]) -> list[date | InputError]:
    """Return each puzzle's date, from the ways in which it is written, the most trusted first."""
    readings = [_agreed(list(map(_read, texts))) for texts in dates_written]
    order = _order_of_the_file([each for each in readings if each])
    return [
        _choose(texts, each, order) for texts, each in zip(dates_written, readings, strict=True)
    ]


def _read(text: str) -> Readings:
    text = text.strip()[:MAX_DATE_LENGTH]
    with suppress(ValueError):
        text = datetime.fromisoformat(text).date().isoformat()
    return readings_of(text)


def _agreed(written: list[Readings]) -> Readings:
    """Return the readings of the first text, less those that another text rules out."""
    readings = written[0] if written else {}
    for other in written[1:]:
        readings = {
            name: day for name, day in readings.items() if day in other.values()
        } or readings
    return readings


def _order_of_the_file(readings: list[Readings]) -> str | None:
    """Return the only order that reads every date, or the only one that leaves no day out."""
    orders = [name for name in next(iter(readings), ()) if all(name in each for each in readings)]
    if len(orders) > 1 and len(readings) > 1:
        days = {name: {each[name] for each in readings} for name in orders}
        orders = [n for n in orders if 1 < len(days[n]) == (max(days[n]) - min(days[n])).days + 1]
    return orders[0] if len(orders) == 1 else None


def _choose(texts: Sequence[str], readings: Readings, order: str | None) -> date | InputError:
    if not texts:
        return InputError("It has no “printDate”, and there is no date in its name.")
    shown = ascii(texts[0][:MAX_DATE_LENGTH])
    days = sorted({readings[order]} if order and order in readings else set(readings.values()))
    if not days:
        return InputError(f"{shown} is not a date like 2025-01-31.")
    if len(days) > 1:
        choices = " or ".join(map(str, days))
        return InputError(f"Its date {shown} could be {choices}. Write it year first, in full.")
    if days[0].year not in YEARS:
        return InputError(f"Its date {shown} is not in the years {YEARS[0]} to {YEARS[-1]}.")
    return days[0]


def _raw_puzzles_of_rows(rows: Iterable[Row], numbers: Iterable[int]) -> Iterator[RawPuzzle]:
    """Yield a puzzle for each row of a table of puzzles. Other rows give none."""
    table = Table.of(rows, _is_header)
    places = (f"line {n}" for n in islice(numbers, len(table.title) + bool(table.header), None))
    placed = zip(places, table.rows, strict=False)
    if not table.header:
        unnamed = ((place, _unnamed(row)) for place, row in placed)
        for place, fields in dropwhile(lambda each: not _is_dated(each[1]["printDate"]), unnamed):
            yield RawPuzzle(place, fields, is_loose=True)
        return
    columns = _named(table.header)
    others = {n: name for n, name in enumerate(table.header) if n not in chain(*columns.values())}
    for place, row in placed:
        fields = {key: " ".join(cell_at(row, n) for n in at) for key, at in columns.items()}
        if RUN.search("".join(row)) and fields["kind"].lower() in ("", "official"):
            answer = {"ourSolution": [fields["ourSolution"]]}
            unread = tuple(name for n, name in others.items() if cell_at(row, n))
            yield RawPuzzle(place, fields | answer, is_loose=True, unread=unread)


def _is_header(rows: list[Row], number: int) -> bool:
    places = _named(rows[number])
    return bool(places["printDate"] and places["sides"])


def _named(header: Row) -> dict[str, list[int]]:
    """Return the places of each fact among the names, with the sides in their order."""
    names = [re.sub(r"[\W_]", "", name.lower()) for name in header]

    def places(pattern: str) -> list[int]:
        found = [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]
        return sorted(found, key=lambda place: (*NAMES, names[place]).index(names[place]))

    named = {key: places(pattern) for key, pattern in COLUMNS.items()}
    return named | {"sides": named["sides"] or places("letters")}


def _is_dated(text: str) -> bool:
    return bool(readings_of(text[:60]))


def _unnamed(row: list[str]) -> dict[str, Any]:
    """Read a row with no header: a date, the game's twelve letters, and any words after them."""
    row = list(filter(None, row)) or [""]
    day, _, rest = (row[0], "", "") if _is_dated(row[0]) else row[0].partition(" ")
    runs = RUN.findall(" ".join([rest, *row[1:]]))
    sides: list[str] = []
    while runs and len("".join(sides)) < GAME_LETTERS:
        sides.append(runs.pop(0))
    return {"printDate": day, "sides": sides, "ourSolution": runs}
