"""Making boards: arrange a chain's letters in many ways, solve each, and keep the fittest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import eq
from random import Random

import numpy as np

from solver.engine.arrangements import arrangements, check_arrangeable, splits_for
from solver.engine.board import GAME_LETTERS
from solver.engine.budget import Budget
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.made_board import Chain, Difficulty, MadeBoard, assess
from solver.engine.pool import Pool
from solver.engine.words import MIN_WORD_LENGTH

HIDDEN_LETTERS = range(13, 18)  # in all, as the editor's answers mostly have
MOST_ARRANGEMENTS = 240  # to solve for the difficulty
ENOUGH_ARRANGEMENTS = 40  # to solve for one on which the words are also the best answer
ARRANGEMENTS_A_PAIR = 8
CHAINS_A_WORD = 5
WITHIN_REACH = 9  # answers too many, that another arrangement may be rid of
MOST_FIRST_WORDS = 3000
MOST_TO_SUGGEST_FROM = 300
TRY_COST = 100_000


@dataclass(frozen=True)
class Maker:
    pool: Pool
    chance: Random
    budget: Budget

    def from_words(self, words: Chain, difficulty: Difficulty | None) -> MadeBoard:
        """Make a board of the nearest difficulty, if possible with these words as the best."""
        check_arrangeable(words)
        for text in words:
            if self.pool.lexicon.find(text) is None:
                raise InputError(f"{in_capitals(text)} is not in the word list.")
        faults = partial(self._faults, difficulty)
        tries = _within_budget(self._solved_arrangements(words))
        chosen = next(tries)
        for count in range(1, MOST_ARRANGEMENTS):
            is_enough = count >= ENOUGH_ARRANGEMENTS and not chosen.distance_from(difficulty)
            if is_enough or not any(faults(chosen)) or (made := next(tries, None)) is None:
                break
            chosen = min(chosen, made, key=faults)
        return chosen

    def from_nothing(self, difficulty: Difficulty) -> MadeBoard:
        """Make a board whose best answer is two words of the pool."""
        nearest = None
        for made in _within_budget(self._boards_hiding_two(difficulty)):
            nearest = min(nearest or made, made, key=lambda each: each.distance_from(difficulty))
            if nearest.difficulty is difficulty:
                break
        if nearest:
            return nearest
        raise InputError("This word list has too few common words to make a board from.")

    def from_vocabulary(
        self, vocabulary: Sequence[str], difficulty: Difficulty | None
    ) -> MadeBoard:
        """Make a board with the earliest of the words that allows one, and if it can a second."""
        usable = [word for word in vocabulary if not why_unusable(word, self.pool.lexicon)]
        for word in usable:
            for chains in (_chains_among(word, usable), self._chains_from_the_pool(word)):
                fitting = islice(filter(_can_be_arranged, chains), CHAINS_A_WORD)
                tries = (
                    made
                    for chain in fitting
                    for made in islice(self._solved_arrangements(chain), ARRANGEMENTS_A_PAIR)
                )
                if boards := list(_within_budget(tries)):
                    return min(boards, key=partial(self._faults, difficulty))
        word = vocabulary[0]
        why = why_unusable(word, self.pool.lexicon) or "no common word completes it"
        raise InputError(f"None of these words makes a board. {in_capitals(word)}: {why}.")

    def completions(self, first: str) -> Iterator[str]:
        """Yield words of the pool that make a board after `first`, the shortest first."""
        numbers, candidates = self.pool.after(first), self.pool.candidates
        numbers = numbers[np.argsort(candidates.facts["length"][numbers], kind="stable")]
        for text in map(candidates.text, numbers[:MOST_TO_SUGGEST_FROM]):
            if text in self.pool and _can_be_arranged((first, text)):
                yield text

    def _faults(self, difficulty: Difficulty | None, made: MadeBoard) -> tuple[float, ...]:
        """Return what is wrong with a board, the worst first. Hints lead to its best answer."""
        is_unsuitable = any(word in self.pool.unsuitable for word in {*made.best} - {*made.words})
        return (
            *(is_unsuitable, made.distance_from(difficulty), made.has_flagged),
            *(len(made.best) < len(made.words), made.best != made.words),
        )

    def _chains_from_the_pool(self, word: str) -> Iterator[Chain]:
        """Yield the word with a partner after or before it: short ones first, in a seeded order."""
        candidates = self.pool.candidates
        places = [(number, True) for number in self.pool.after(word).tolist()]
        places += [(number, False) for number in self.pool.before(word).tolist()]
        self.chance.shuffle(places)
        lengths = candidates.facts["length"]
        places.sort(key=lambda place: max(len(word) + int(lengths[place[0]]), HIDDEN_LETTERS[2]))
        for number, is_after in places[:MOST_TO_SUGGEST_FROM]:
            if (partner := candidates.text(number)) in self.pool:
                yield (word, partner) if is_after else (partner, word)

    def _boards_hiding_two(self, difficulty: Difficulty) -> Iterator[MadeBoard]:
        for pair in self._pairs():
            for made in islice(self._solved_arrangements(pair), ARRANGEMENTS_A_PAIR):
                # Another pair may have turned out best, and will do as well.
                is_fit = len(made.best) == len(pair) and len("".join(made.best)) in HIDDEN_LETTERS
                if is_fit and not made.has_flagged and all(w in self.pool for w in made.best):
                    yield made._replace(words=made.best)
                if made.distance_from(difficulty) > WITHIN_REACH:
                    break

    def _pairs(self) -> Iterator[Chain]:
        pool, candidates = self.pool, self.pool.candidates
        for _ in range(min(MOST_FIRST_WORDS, 10 * len(pool.numbers))):
            first = candidates.text(pool.numbers[self.chance.randrange(len(pool.numbers))])
            numbers = pool.after(first)
            letters = candidates.facts["length"][numbers].astype(int) + len(first)
            numbers = numbers[(letters >= HIDDEN_LETTERS.start) & (letters < HIDDEN_LETTERS.stop)]
            if len(numbers) and first in pool:
                second = candidates.text(numbers[self.chance.randrange(len(numbers))])
                if second in pool:
                    yield first, second

    def _solved_arrangements(self, words: Chain) -> Iterator[MadeBoard]:
        for board in arrangements(words, self.chance, self.pool.unsuitable):
            self.budget.spend(TRY_COST)
            yield assess(board, words, self.pool.lexicon, self.budget)


def why_unusable(word: str, lexicon: Lexicon) -> str:
    """Return why a word can be on no board, or nothing if it may be."""
    if len(word) < MIN_WORD_LENGTH:
        return "too short"
    if any(map(eq, word, word[1:])):
        return "a double letter"
    if len(set(word)) > GAME_LETTERS:
        return "too many different letters"
    return "not in the word list" if lexicon.find(word) is None else ""


def _chains_among(word: str, vocabulary: Sequence[str]) -> Iterator[Chain]:
    for other in vocabulary:
        yield from (pair for pair in ((word, other), (other, word)) if pair[0][-1] == pair[1][0])
    yield (word,)


def _can_be_arranged(chain: Chain) -> bool:
    return len(set("".join(chain))) == GAME_LETTERS and bool(splits_for(chain).size)


def _within_budget(tries: Iterator[MadeBoard]) -> Iterator[MadeBoard]:
    """Yield boards until the budget ends. Only if that is before the first is it an error."""
    yield from islice(tries, 1)
    with suppress(OverBudgetError):
        yield from tries
