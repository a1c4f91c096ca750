"""The rules, applied to the words a player has played."""

from collections.abc import Sequence
from itertools import pairwise

from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.words import MIN_WORD_LENGTH


def check_chain(board: Board, chain: Sequence[str]) -> None:
    """Refuse the first word that breaks a rule, and name the rule."""
    for before, word in pairwise(("", *chain)):
        if fault := broken_rule(board, word, before):
            raise InputError(fault)


def broken_rule(board: Board, word: str, before: str = "") -> str:
    """Return a sentence that names the rule, or nothing if the word may follow `before`."""
    fault = _fault(board, word) or _broken_link(before, word)
    return f"{in_capitals(word)} breaks a rule: {fault}." if fault else ""


def missing_letters(board: Board, chain: Sequence[str]) -> str:
    used = set("".join(chain))
    return "".join(letter for letter in board.letters if letter not in used)


def is_perfect(chain: Sequence[str]) -> bool:
    """Return whether the chain touches no letter twice but at the links."""
    touched = chain[0] + "".join(word[1:] for word in chain[1:])
    return len(touched) == len(set(touched))


def _fault(board: Board, word: str) -> str | None:
    if len(word) < MIN_WORD_LENGTH:
        return "a word has three letters or more"
    for letter in word:
        if letter not in board.letters:
            return f"{in_capitals(letter)} is not on the board"
    for end in range(2, len(word) + 1):
        if not board.can_play(word[:end]):
            pair = " and ".join(in_capitals(word[end - 2 : end]))
            return f"{pair} come in a row from the same side"
    return None


def _broken_link(before: str, word: str) -> str | None:
    if before and before[-1] != word[0]:
        shown = in_capitals(before)
        return f"it must start with {shown[-1]}, the last letter of {shown}"
    return None
