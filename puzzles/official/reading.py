"""From the game's JSON to checked puzzles."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from puzzles.dates import parse_date
from puzzles.official.files import File
from puzzles.official.records import Record, records_in
from solver.engine.board import Board
from solver.engine.chain import check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.lexicon import Lexicon
from solver.engine.spelling import parse_board, parse_words
from solver.engine.words import MAX_WORD_LENGTH, WORD, Tier

MAX_DATE_LENGTH = 60
MAX_PAR = 100


@dataclass(frozen=True)
class OfficialPuzzle:
    board: Board
    day: date
    par: int | None
    editor_answer: tuple[str, ...]
    words: str  # the dictionary, sorted and with spaces between; empty if the file has none

    @property
    def dictionary(self) -> list[str]:
        return self.words.split()


def read_puzzles(file: File) -> Iterator[tuple[str, OfficialPuzzle | InputError]]:
    """Yield each puzzle of the file, or why it cannot be used, with a name to report it by."""
    try:
        records = records_in(file.read(), file.name)
    except InputError as error:
        records = [Record("", error)]
    for record in records:
        name = f"{file.name}, {record.place}" if record.place else file.name
        try:
            yield name, _puzzle(record)
        except InputError as error:
            yield name, error


def _puzzle(record: Record) -> OfficialPuzzle:
    fields = record.fields
    if isinstance(fields, InputError):
        raise fields
    day = _day(fields, record.day)
    sides = fields["sides"]
    board = parse_board(sides if isinstance(sides, str) else " ".join(_texts(fields, "sides")))
    board = parse_board(" ".join(map(ENGLISH.spell, board.sides)))
    answer = parse_words(" ".join(_texts(fields, "ourSolution")))
    dictionary = sorted({word.strip().lower() for word in _texts(fields, "dictionary")})
    try:
        _check_dictionary(board, dictionary)
        _check_answer(board, answer, dictionary)
    except InputError as error:
        raise InputError(f"It is damaged. {error}") from None
    return OfficialPuzzle(board, day, _par(fields), answer, " ".join(dictionary))


def _texts(fields: dict[str, Any], key: str) -> list[str]:
    value = [] if fields.get(key) is None else fields[key]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"Its “{key}” is not an array of strings.")
    return value


def _day(fields: dict[str, Any], from_outside: date | None) -> date:
    key = next((key for key in ("printDate", "date") if fields.get(key)), None)
    if key is None and from_outside:
        return from_outside
    if key is None:
        raise InputError("It has no “printDate”, and there is no date in its name.")
    text = str(fields[key]).strip()[:MAX_DATE_LENGTH]
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    if any(map(str.isdigit, text)) and (day := parse_date(text)):
        return day
    if key == "date" and from_outside:
        return from_outside
    raise InputError(f"Its “{key}” is not a date like 2025-01-31.")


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
