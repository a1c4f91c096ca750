"""The one way from an order to a board, for the page, the API, the command and the daily board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from puzzles.solving import Source, recent
from puzzles.solving.results import new_budget
from solver import builtin
from solver.engine.errors import InputError
from solver.engine.making import Difficulty, Made, Maker
from solver.offensive import offensive_words

SUGGESTIONS = 6


@dataclass(frozen=True)
class BoardOrder:
    source: Source
    words: tuple[str, ...]  # none, for a board from nothing
    difficulty: Difficulty | None
    seed: int

    @property
    def key(self) -> str:
        return recent.key_of("make", self.source.stamp, self.words, self.difficulty, self.seed)


class UnfitWordsError(InputError):
    def __init__(self, cause: str, first: str, completions: list[str]) -> None:
        super().__init__(cause, first, completions)
        self.cause, self.first, self.completions = cause, first, completions

    def __str__(self) -> str:
        advice = f" After {self.first.upper()}, try {', '.join(self.completions).upper()}."
        return self.cause + advice * bool(self.completions)


def make_board(order: BoardOrder, before_search: Callable[[], None] = lambda: None) -> Made:
    """The same order on the same list always gives the same board."""
    return recent.remembered(order.key, partial(_make, order), before_search)


def _make(order: BoardOrder) -> Made:
    difficulty = order.difficulty or (None if order.words else Difficulty.MEDIUM)
    chance = Random(f"{order.seed} {difficulty}")
    maker = Maker(order.source.lexicon, chance, new_budget(), offensive_words())
    if difficulty and not order.words:
        return maker.from_nothing(builtin.everyday(), difficulty)
    try:
        return maker.from_words(order.words, difficulty)
    except InputError as error:
        first = order.words[0]
        word = maker.lexicon.word(first)
        completions = maker.completions(first) if word and not word.flagged else ()
        raise UnfitWordsError(str(error), first, [*islice(completions, SUGGESTIONS)]) from None
