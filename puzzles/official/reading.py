"""From the game's JSON to checked puzzles."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from puzzles.dates import readings_of
from puzzles.official.dating import dates_of
from puzzles.official.files import File
from puzzles.official.records import Record, records_in
from solver.engine.board import Board, check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.lexicon import Lexicon
from solver.engine.spelling import parse_board, parse_words
from solver.engine.words import MAX_WORD_LENGTH, WORD, Tier

MAX_PAR = 100


@dataclass(frozen=True)
class OfficialPuzzle:
    board: Board
    day: date
    par: int | None
    editor_answer: tuple[str, ...]
    words: str  # the dictionary, sorted and with spaces between; empty if the file has none
    day_before: "OfficialPuzzle | None" = None

    @property
    def dictionary(self) -> list[str]:
        return self.words.split()


def read_puzzles(file: File) -> Iterator[tuple[str, OfficialPuzzle | InputError]]:
    """Yield each puzzle of the file, or why it cannot be used, with a name to report it by."""
    try:
        records = records_in(file.read(), file.name)
    except InputError as error:
        records = [Record("", error)]
    days = dates_of([_dates_written(record) for record in records])
    for record, day in zip(records, days, strict=True):
        name = f"{file.name}, {record.place}" if record.place else file.name
        if isinstance(record.fields, InputError):
            yield name, record.fields
        elif isinstance(day, InputError):
            yield name, day
        else:
            try:
                yield name, _puzzle(record.fields, day, is_loose=record.is_loose)
            except InputError as error:
                yield name, error


def _dates_written(record: Record) -> list[str]:
    fields = {} if isinstance(record.fields, InputError) else record.fields
    printed, other = (str(fields.get(key) or "") for key in ("printDate", "date"))
    # The key `date` is common enough to hold something else, which a date outside overrules.
    is_usable = readings_of(other[:10]) or readings_of(other[:60]) or not record.day
    return list(filter(None, [printed, other if is_usable else "", record.day]))


def _puzzle(fields: dict[str, Any], day: date, *, is_loose: bool = False) -> OfficialPuzzle:
    sides = fields["sides"]
    board = parse_board(sides if isinstance(sides, str) else " ".join(_texts(fields, "sides")))
    board = parse_board(" ".join(map(ENGLISH.spell, board.sides)))
    if is_loose and board.notes():
        raise InputError(board.notes()[0])
    answer = parse_words(" ".join(_texts(fields, "ourSolution")))
    dictionary = sorted({word.strip().lower() for word in _texts(fields, "dictionary")})
    try:
        _check_dictionary(board, dictionary)
        _check_answer(board, answer, dictionary)
    except InputError as error:
        raise InputError(f"It is damaged. {error}") from None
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
