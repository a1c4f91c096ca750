"""Solve Letter Boxed boards from Python, with no settings, database or data folder."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from solver import built_in
from solver.engine import answers as engine
from solver.engine import search
from solver.engine.board import Board, check_chain
from solver.engine.errors import Budget, InputError, OverBudgetError
from solver.engine.languages import ENGLISH
from solver.engine.lexicon import Lexicon
from solver.engine.shapes import is_whole_pattern, tidy_pattern
from solver.engine.spelling import parse_board, parse_words
from solver.engine.words import WORD
from solver.offensive import offensive_words

__all__ = ["Answer", "InputError", "OverBudgetError", "Result", "solve"]

SEPARATORS = ' \t\r\n,;"'  # what may stand around a word, or between the letters of a side
ENTRY = re.compile(rf"[^\s{SEPARATORS}]+")


@dataclass(frozen=True)
class Answer:
    """A chain of words that uses every letter."""

    words: tuple[str, ...]
    letters: int
    tier: str  # of the word that the game is least likely to accept: common, uncommon or rare
    familiarity: str  # of the least familiar word, on the same scale
    flagged: bool  # whether a word is offensive
    perfect: bool  # whether it touches no letter twice, except where two words join


@dataclass(frozen=True)
class Result:
    """A board's answers of the fewest words."""

    board: str  # in its standard spelling
    best: Answer | None  # whatever the order and the page, or None if there is no answer
    safe: Answer | None  # only if the first answer may be rejected; it may have more words
    answers: tuple[Answer, ...]  # the page that was asked for
    word_count: int | None
    total: int | None  # None with `more`, whose answers are not counted
    reason: str  # why the board has no answer


def solve(
    board: str | Iterable[Iterable[str]],
    *,
    words: Iterable[str] | None = None,
    order: str = "familiar",
    limit: int = engine.PAGE_SIZE,
    offset: int = 0,
    played: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    word: str = "",
    more: bool = False,
) -> Result:
    """Solve a board with the built-in list, or with `words`. The other options are the API's.

    Raise `InputError` for input that cannot be used, and `OverBudgetError` for too long a search.
    """
    sides = _english_board(board if isinstance(board, str) else _as_text(map(_side, board)))
    if order.lower() not in list(engine.Order):
        raise InputError(f"order: Choose from {', '.join(engine.Order)}.")
    if min(limit, offset) < 0:
        raise InputError("Neither limit nor offset may be below 0.")
    containing = tidy_pattern(word, ENGLISH) or _one_word(word)
    query = engine.Query(
        engine.Order(order.lower()),
        offset=offset,
        limit=max(limit, 1),
        played=parse_words(_as_text(played)),
        exclude=parse_words(_as_text(exclude)),
        containing=containing,
        one_more=more and not is_whole_pattern(containing),
    )
    check_chain(sides, query.played)
    found = search.solve(_lexicon_of(words), sides, query, Budget())
    return Result(
        board=str(sides),
        best=_public(found.best) if found.best else None,
        safe=_public(found.safe) if found.safe else None,
        answers=tuple(map(_public, found.answers[:limit])),
        word_count=found.word_count,
        total=found.total,
        reason=found.reason,
    )


def _as_text(parts: str | Iterable[str]) -> str:
    return parts if isinstance(parts, str) else " ".join(parts)


def _side(letters: Iterable[str]) -> str:
    """Close up one side, so that "t, i, a" and ["t", "i", "a"] are both "tia"."""
    return "".join(ENTRY.findall("".join(letters)))


def _english_board(text: str) -> Board:
    board = parse_board(text)
    if ENGLISH.spells(board.letters):
        return board
    return parse_board("-".join(map(ENGLISH.spell, board.sides)))


def _one_word(text: str) -> str:
    if len(words := parse_words(text)) > 1:
        raise InputError("word: Enter one word.")
    return "".join(words)


def _lexicon_of(words: Iterable[str] | None) -> Lexicon:
    if words is None:
        return _built_in_lexicon()
    return _own_lexicon(frozenset(ENTRY.findall(words) if isinstance(words, str) else words))


_built_in_lexicon = cache(built_in.index_built_in)


@lru_cache(maxsize=4)
def _own_lexicon(entries: frozenset[str]) -> Lexicon:
    """Index a caller's words, which are ranked as the site ranks a plain list that staff upload."""
    folded = (ENGLISH.fold(entry).strip().strip(SEPARATORS) for entry in entries)
    texts = set(filter(WORD.fullmatch, folded))
    if not texts:
        raise InputError("words: None of them is three or more letters from A to Z.")
    known, offensive = built_in.built_in_words(), offensive_words()
    words = (built_in.as_known(t, None, known)._replace(flagged=t in offensive) for t in texts)
    return Lexicon(words, built_in.cost_lookup(built_in.built_in_costs()))


def _public(answer: engine.Answer) -> Answer:
    tier, familiarity = answer.tier.label, answer.familiarity.label
    return Answer(
        answer.words, answer.letters, tier, familiarity, answer.is_flagged, answer.is_perfect
    )
