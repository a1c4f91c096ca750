"""Finding the puzzles in a file: one, an array, JSON Lines, an object of them, or a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from puzzles.official.dating import date_in
from puzzles.official.tables import rows_in
from solver.engine.errors import InputError
from solver.files import decode, parse_json

GAME_DATA = re.compile(r"window\.gameData\s*=\s*(?=\{)")
NEXT_LINE = re.compile(r"(?<=\})\s*[\r\n](?=\{)")
FENCED = re.compile(r"^(?:```|~~~)\w*+\s*+([\[{].*?)(?:^(?:```|~~~)|\Z)", re.MULTILINE | re.DOTALL)
MAX_VALUES = 5_000_000
MAX_RECORDS = 30_000


class Record(NamedTuple):
    place: str  # where in the file, if there are several
    fields: dict[str, Any] | InputError
    day: str = ""  # from outside the record: its key, or the name of the file
    is_loose: bool = False  # not in the game's own form, so that words could pass for its sides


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
    return [records[0]._replace(place="", day=records[0].day or date_in(name))]


def _records_of(text: str) -> Iterator[Record]:
    if text.startswith(("{", "[")):
        return _records_of_json(text)
    if assignment := GAME_DATA.search(text):
        return _records_within(parse_json(text[assignment.end() :], allow_trailing=True), "")
    if fenced := FENCED.findall(text):
        return chain.from_iterable(_records_of_json(block.strip()) for block in fenced)
    if rows := list(islice(rows_in(text), MAX_RECORDS + 1)):
        return (Record(f"line {number}", fields, is_loose=True) for number, fields in rows)
    raise InputError(
        "It is neither the game's JSON nor a page that sets window.gameData, "
        "nor a table with the dates and sides of official puzzles."
    )


def _records_of_json(text: str) -> Iterator[Record]:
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
    value: Any, place: str, day: str = "", *, is_expected: bool = False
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
            keyed = date_in(key)
            if keyed and _may_be_sides(item):
                records.append(Record(ascii(key[:40]), {"sides": item}, keyed, is_loose=True))
                continue
            records += _records_within(item, ascii(key[:40]), keyed or day, is_expected=bool(keyed))
    yield from records or [Record(place, InputError("It has no “sides”."))] * is_expected


def _is_puzzle(value: Any) -> bool:
    return isinstance(value, dict) and "sides" in value


def _may_be_sides(value: Any) -> bool:
    return all(isinstance(item, str) for item in (value if isinstance(value, list) else [value]))
