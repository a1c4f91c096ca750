"""From the game's JSON, or a saved game page, to a checked puzzle."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from solver.engine.board import Board
from solver.engine.chain import check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.engine.spelling import parse_board, parse_words
from solver.engine.words import MAX_WORD_LENGTH, WORD, Tier
from solver.files.decoding import decode, parse_json

GAME_DATA = re.compile(r"window\.gameData\s*=\s*(?=\{)")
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


def read_puzzle(data: bytes) -> OfficialPuzzle:
    fields = _game_data(decode(data).strip())
    for key in ("sides", "printDate"):
        if not fields.get(key):
            raise InputError(f"It has no “{key}”.")
    sides = fields["sides"]
    board = parse_board(sides if isinstance(sides, str) else " ".join(_texts(fields, "sides")))
    answer = parse_words(" ".join(_texts(fields, "ourSolution")))
    dictionary = sorted({word.strip().lower() for word in _texts(fields, "dictionary")})
    try:
        _check_dictionary(board, dictionary)
        _check_answer(board, answer, dictionary)
    except InputError as error:
        raise InputError(f"It is damaged. {error}") from None
    return OfficialPuzzle(
        board, _day(fields["printDate"]), _par(fields), answer, " ".join(dictionary)
    )


def _game_data(text: str) -> dict[str, Any]:
    if text.startswith(("{", "[")):
        value = parse_json(text)
    elif assignment := GAME_DATA.search(text):
        value = parse_json(text[assignment.end() :], allow_trailing=True)
    else:
        raise InputError("It is neither the game's JSON nor a page that sets window.gameData.")
    if not isinstance(value, dict):
        raise InputError("Its JSON is an array. A file holds one puzzle, as an object.")
    return value


def _texts(fields: dict[str, Any], key: str) -> list[str]:
    value = [] if fields.get(key) is None else fields[key]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"Its “{key}” is not an array of strings.")
    return value


def _day(value: Any) -> date:
    try:
        return datetime.fromisoformat(value.strip()).date()
    except (AttributeError, ValueError):
        raise InputError("Its “printDate” is not a date like 2025-01-31.") from None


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
