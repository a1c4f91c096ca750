"""Making boards: arrange a chain's letters in many ways, solve each, and keep the fittest."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from solver.engine.answers import Order, Query
from solver.engine.arrangements import arrangements, check_arrangeable, splits_for
from solver.engine.array_types import Numbers
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.index import CODE
from solver.engine.lexicon import Lexicon
from solver.engine.listing import Listing, Search
from solver.engine.spelling import GAME_LETTERS
from solver.engine.traits import GRADE_OF
from solver.engine.words import Grade

HIDDEN_LETTERS = range(13, 18)  # in all, as the editor's answers mostly have
MOST_ARRANGEMENTS = 240  # to solve for the difficulty
ENOUGH_ARRANGEMENTS = 40  # to solve for one on which the words are also the best answer
ARRANGEMENTS_A_PAIR = 8
WITHIN_REACH = 9  # answers too many, that another arrangement may be rid of
MOST_FIRST_WORDS = 3000
MOST_TO_SUGGEST_FROM = 300
TRY_COST = 100_000


class Difficulty(StrEnum):
    """By how many of the answers of the fewest words use common words alone."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


COMMON_ANSWERS = {Difficulty.EASY: (10, np.inf), Difficulty.MEDIUM: (2, 9), Difficulty.HARD: (0, 1)}


class MadeBoard(NamedTuple):
    board: Board
    words: tuple[str, ...]  # an answer
    best: tuple[str, ...]
    common_answers: int
    has_flagged: bool  # among its answers of the fewest words

    @property
    def difficulty(self) -> Difficulty:
        return next(each for each in Difficulty if not self.distance_from(each))

    def distance_from(self, difficulty: Difficulty | None) -> float:
        least, most = COMMON_ANSWERS[difficulty] if difficulty else (0, np.inf)
        return max(least - self.common_answers, self.common_answers - most, 0)


@dataclass(frozen=True)
class Maker:
    lexicon: Lexicon
    chance: Random
    budget: Budget
    banned_sides: Container[str] = ()  # words that no side may read as

    def from_words(self, words: tuple[str, ...], difficulty: Difficulty | None) -> MadeBoard:
        """Make a board of the nearest difficulty, if possible with these words as the best."""

        def faults(made: MadeBoard) -> tuple[float, ...]:
            has_shorter = len(made.best) < len(words)
            return made.distance_from(difficulty), made.has_flagged, has_shorter, made.best != words

        check_arrangeable(words)
        for text in words:
            if self.lexicon.find(text) is None:
                raise InputError(f"{text.upper()} is not in the word list.")
        tries = _within_budget(self._solved_arrangements(words))
        chosen = next(tries)
        for count in range(1, MOST_ARRANGEMENTS):
            is_enough = count >= ENOUGH_ARRANGEMENTS and not chosen.distance_from(difficulty)
            if is_enough or not any(faults(chosen)) or (made := next(tries, None)) is None:
                break
            chosen = min(chosen, made, key=faults)
        return chosen

    def from_nothing(self, everyday: Lexicon, difficulty: Difficulty) -> MadeBoard:
        """Make a board whose best answer is two words of `everyday`, or else two common ones."""
        nearest = None
        for pool in (everyday, self.lexicon):
            for made in _within_budget(self._boards_hiding_two(pool, difficulty)):
                nearest = min(nearest or made, made, key=lambda m: m.distance_from(difficulty))
                if nearest.difficulty is difficulty:
                    break
            if nearest:
                return nearest
        raise InputError("This word list has too few common words to make a board from.")

    def completions(self, first: str) -> Iterator[str]:
        """Yield words that make a board after `first`, the most familiar and shortest first."""
        numbers = _partners(self.lexicon, first)
        facts = self.lexicon.facts[numbers]
        numbers = numbers[np.lexsort((facts["length"], GRADE_OF[facts["traits"]]))]
        for word in self.lexicon.words(numbers[:MOST_TO_SUGGEST_FROM]):
            if (
                self.lexicon.word(word.text)
                and not word.flagged
                and splits_for((first, word.text)).size
            ):
                yield word.text

    def _boards_hiding_two(self, pool: Lexicon, difficulty: Difficulty) -> Iterator[MadeBoard]:
        for pair in self._pairs(pool):
            for made in islice(self._solved_arrangements(pair), ARRANGEMENTS_A_PAIR):
                # Another pair may have turned out best, and will do as well.
                is_fit = len(made.best) == len(pair) and len("".join(made.best)) in HIDDEN_LETTERS
                if (
                    is_fit
                    and not made.has_flagged
                    and all(self._is_common(w, pool) for w in made.best)
                ):
                    yield made._replace(words=made.best)
                if made.distance_from(difficulty) > WITHIN_REACH:
                    break

    def _pairs(self, pool: Lexicon) -> Iterator[tuple[str, str]]:
        for _ in range(min(MOST_FIRST_WORDS, 10 * len(pool))):
            first = pool.text(self.chance.randrange(len(pool)))
            numbers = _partners(pool, first) if self._is_common(first, pool) else np.arange(0)
            letters = pool.facts["length"][numbers].astype(int) + len(first)
            numbers = numbers[(letters >= HIDDEN_LETTERS.start) & (letters < HIDDEN_LETTERS.stop)]
            if len(numbers):
                second = pool.text(numbers[self.chance.randrange(len(numbers))])
                if self._is_common(second, pool):
                    yield first, second

    def _is_common(self, text: str, pool: Lexicon) -> bool:
        word = self.lexicon.word(text)
        return word is not None and word.grade is Grade.COMMON and pool.find(text) is not None

    def _solved_arrangements(self, words: Sequence[str]) -> Iterator[MadeBoard]:
        for board in arrangements(words, self.chance, self.banned_sides):
            self.budget.spend(TRY_COST)
            search = Search.of(self.lexicon, board, Query(), self.budget)
            listing = Listing(search, search.fewest_words() or len(words))
            (best,) = listing.page(Order.FAMILIAR, 0, 1)
            has_flagged = listing.count_up_to(Grade.RARE) < listing.total
            yield MadeBoard(
                board, tuple(words), best.words, listing.count_up_to(Grade.COMMON), has_flagged
            )


def _within_budget(tries: Iterator[MadeBoard]) -> Iterator[MadeBoard]:
    """Yield boards until the budget ends. Only if that is before the first is it an error."""
    yield from islice(tries, 1)
    with suppress(OverBudgetError):
        yield from tries


def _partners(lexicon: Lexicon, first: str) -> Numbers:
    """Return the words that may follow `first`, and bring it to twelve distinct letters."""
    facts, letters = lexicon.facts, sum(1 << CODE[letter] for letter in set(first))
    numbers = lexicon.starting_with(first[-1])
    return numbers[np.bitwise_count(facts["letters"][numbers] | letters) == GAME_LETTERS]
