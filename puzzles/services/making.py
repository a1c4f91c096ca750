"""Making a board, for the page, the API, the `make` command and the daily board."""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from puzzles.solving import Source, recent
from puzzles.solving.recent import UNMETERED, Meter
from solver import builtin
from solver.engine.budget import Budget
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.engine.making import Difficulty, MadeBoard, Maker
from solver.offensive import offensive_words

SUGGESTIONS = 6


@dataclass(frozen=True)
class BoardSpec:
    """What to make. The same spec on the same list always gives the same board."""

    source: Source
    words: tuple[str, ...]  # none, for a board from nothing
    difficulty: Difficulty | None
    seed: int

    @property
    def key(self) -> str:
        return recent.key_of("make", self.source.stamp, self.words, self.difficulty, self.seed)


class UnfitWordsError(InputError):
    """The words make no board. `completions` are words that would, after the first."""

    def __init__(self, cause: str, first: str, completions: list[str]) -> None:
        super().__init__(cause, first, completions)
        self.cause, self.first, self.completions = cause, first, completions

    def __str__(self) -> str:
        advice = f" After {self.first.upper()}, try {', '.join(self.completions).upper()}."
        return self.cause + advice * bool(self.completions)


def make_board(spec: BoardSpec, meter: Meter = UNMETERED) -> MadeBoard:
    return recent.remembered(spec.key, spec.source, partial(_make, spec), meter)


def _make(spec: BoardSpec, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    difficulty = spec.difficulty or (None if spec.words else Difficulty.MEDIUM)
    chance = Random(f"{spec.seed} {difficulty}")
    maker = Maker(lexicon, chance, budget, offensive_words())
    if difficulty and not spec.words:
        return maker.from_nothing(builtin.everyday(), difficulty)
    try:
        return maker.from_words(spec.words, difficulty)
    except InputError as error:
        first = spec.words[0]
        word = maker.lexicon.word(first)
        completions = maker.completions(first) if word and not word.flagged else ()
        raise UnfitWordsError(str(error), first, [*islice(completions, SUGGESTIONS)]) from None
