"""Finding the puzzles in a file: one, an array, JSON Lines, or an object that holds them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from puzzles.dates import parse_date
from solver.engine.errors import InputError
from solver.files.decoding import decode, parse_json

GAME_DATA = re.compile(r"window\.gameData\s*=\s*(?=\{)")
NEXT_LINE = re.compile(r"(?<=\})\s*[\r\n](?=\{)")
DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./\\ ]?)(\d\d)\2(\d\d)(?!\d)")
MAX_VALUES = 5_000_000
MAX_RECORDS = 30_000


class Record(NamedTuple):
    place: str  # where in the file, if there are several
    fields: dict[str, Any] | InputError
    day: date | None = None  # from outside the record: its key, or the name of the file


def records_in(data: bytes, name: str = "") -> list[Record]:
    text = decode(data).strip()
    if text.count(",") > MAX_VALUES:
        raise InputError(f"The JSON has more than {MAX_VALUES:,} values.")
    records = list(islice(_records_of(text), MAX_RECORDS + 1))
    if not records:
        raise InputError("It has no “sides”, so it holds no puzzle.")
    if len(records) > MAX_RECORDS:
        raise InputError(f"It holds more than {MAX_RECORDS:,} puzzles.")
    if len(records) > 1:
        return records
    return [records[0]._replace(place="", day=records[0].day or _date_in(name))]


def _records_of(text: str) -> Iterator[Record]:
    if not text.startswith(("{", "[")):
        if not (assignment := GAME_DATA.search(text)):
            raise InputError("It is neither the game's JSON nor a page that sets window.gameData.")
        yield from _records_within(parse_json(text[assignment.end() :], allow_trailing=True), "")
        return
    try:
        yield from _records_within(parse_json(text), "")
    except InputError:
        if text.startswith("[") or not NEXT_LINE.search(text):
            raise
        # A damaged line costs only its own puzzle.
        for number, line in enumerate(NEXT_LINE.split(text, MAX_RECORDS), start=1):
            try:
                yield from _records_within(parse_json(line), f"record {number}", is_expected=True)
            except InputError as error:
                yield Record(f"record {number}", error)


def _records_within(
    value: Any, place: str, day: date | None = None, *, is_expected: bool = False
) -> Iterator[Record]:
    """Yield the puzzles in a JSON value. With `is_expected`, a value with none is an error."""
    if _is_puzzle(value):
        yield Record(place, value, day)
        return
    records: list[Record] = []
    if isinstance(value, list):
        has_puzzles = any(map(_is_puzzle, value))
        for number, item in enumerate(value[: MAX_RECORDS + 1], start=1):
            records += _records_within(item, f"record {number}", day, is_expected=has_puzzles)
    elif isinstance(value, dict):
        for key, item in islice(value.items(), MAX_RECORDS + 1):
            keyed = _date_in(key)
            records += _records_within(item, ascii(key[:40]), keyed or day, is_expected=bool(keyed))
    yield from records or [Record(place, InputError("It has no “sides”."))] * is_expected


def _is_puzzle(value: Any) -> bool:
    return isinstance(value, dict) and "sides" in value


def _date_in(name: str) -> date | None:
    """Return the last date in a name, as a folder before it may be named after another day."""
    for year, _, month, day in reversed(DATE_IN_NAME.findall(name)):
        with suppress(ValueError):
            return date(int(year), int(month), int(day))
    stem = PurePosixPath(name).stem if name.endswith((".json", ".html")) else name
    return parse_date(stem) if len(stem) < 40 and re.search(r"\d{4}", stem) else None
