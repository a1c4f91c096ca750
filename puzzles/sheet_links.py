"""The addresses that keep a made set and a pupil's sheet, as the site stores neither.

Both are packed, which hides the answers from a pupil's eye. People keep and print these addresses,
so a later release must still read them.
"""

import json
import re
import zlib
from typing import Any, NamedTuple

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from solver.engine.board import Board, check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.making import Chain
from solver.engine.spelling import MAX_WORDS, parse_board
from solver.readers.pastes import MAX_VOCABULARY, Paste, Row

MAX_BOARDS = MAX_VOCABULARY  # in a set
MAX_TOKEN_LENGTH = 3700  # so that the address passes any server
MAX_TOKEN_BYTES = 64 * 1024  # unpacked
COMPRESSED = b"x\xda"
# A release may add a field at the end. `table` is the paste itself, if it had columns.
TOKEN_FIELDS = (
    "words",
    "difficulty",
    "seed",
    "vocabulary",
    "count",
    "unticked",
    "table",
    "columns",
)
DAMAGED = "This address is damaged. Was part of it left out?"
DAMAGE = (TypeError, ValueError, RecursionError, zlib.error)


class SheetKey(NamedTuple):
    """What a pupil's link carries."""

    words: Chain
    clues: dict[str, str]  # the teacher's own, by word


NO_SHEET = SheetKey((), {})


def token_of(values: dict[str, str], answers: dict[Board, Chain]) -> str:
    """Pack the form's values and each board's answer. A table is kept only if there is room."""
    lines = [" ".join((str(board), *words)) for board, words in answers.items()]
    for kept in (values, values | {"table": ""}):
        if len(token := _pack([[kept[n] for n in TOKEN_FIELDS], lines])) <= MAX_TOKEN_LENGTH:
            return token
    raise InputError("That is too much for one set. Shorten the clues, or make two sets.")


def read_token(token: str) -> tuple[dict[str, str], dict[Board, Chain]]:
    """Return the values of the form that made a set, and each board's answer."""
    try:
        values, lines = _values_and_lines(urlsafe_base64_decode(token))
        answers = {parse_board(slug): tuple(words) for slug, *words in map(str.split, lines)}
        for board, words in answers.items():
            _check_key(board, words)
        if not 1 <= len(answers) <= MAX_BOARDS:
            raise ValueError("the site did not make this")
        return dict(zip(TOKEN_FIELDS, map(str, values), strict=False)), answers
    except DAMAGE:
        raise InputError(DAMAGED) from None


def _values_and_lines(data: bytes) -> tuple[list[str], list[str]]:
    if data.startswith(COMPRESSED):
        values, lines = _unpack(data)
        return values, lines
    # An address of data format 3 or before has the values, and a line for each board.
    head, *lines, end = data.decode().split("\n")
    if end:
        raise ValueError("it is cut short")
    *others, vocabulary = head.split(",")
    return [*others, vocabulary.replace(" ", "\n"), str(len(lines))], lines


def values_of(paste: Paste) -> dict[str, str]:
    """Write the rows for a token: each ticked one as a line, and the others in quotation marks."""
    lines: dict[bool, list[str]] = {True: [], False: []}
    for word, clue, is_ticked in paste.rows:
        line = f"{word}: {clue}" if clue else word
        lines[is_ticked].append(line if is_ticked else "“" + line.replace("”", '"') + "”")
    return {"vocabulary": "\n".join(lines[True]), "unticked": "".join(lines[False])}


def paste_from(vocabulary: str, unticked: str) -> Paste:
    """Undo `values_of`. Nothing is guessed, so a set's address reads the same in every release."""
    lines = [(line, True) for line in vocabulary.split("\n")]
    lines += [(line, False) for line in re.findall("“(.*?)”", unticked)]
    return Paste.of(Row(*line.partition(": ")[::2], is_ticked) for line, is_ticked in lines)


def sheet_token_of(key: SheetKey) -> str:
    return _pack([[word, key.clues.get(word, "")] for word in key.words])


def read_sheet_token(token: str, board: Board) -> SheetKey:
    try:
        pairs = [(str(word), str(clue)) for word, clue in _unpack(urlsafe_base64_decode(token))]
        _check_key(board, words := tuple(word for word, _ in pairs))
    except DAMAGE:
        raise InputError(DAMAGED) from None
    return SheetKey(words, {word: clue for word, clue in pairs if clue})


def _check_key(board: Board, words: Chain) -> None:
    check_chain(board, words)
    if board.notes() or missing_letters(board, words) or len(words) > MAX_WORDS:
        raise ValueError("the site did not make this")


def _pack(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_base64_encode(zlib.compress(text.encode(), level=9))


def _unpack(data: bytes) -> Any:
    stream = zlib.decompressobj()
    value = json.loads(stream.decompress(data, MAX_TOKEN_BYTES))
    if not stream.eof:
        raise ValueError("it is cut short")
    return value
