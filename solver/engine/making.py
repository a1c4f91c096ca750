"""Making boards: arrange a chain's letters in many ways, solve each, and keep the fittest."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, partial
from itertools import combinations, islice, pairwise
from operator import eq
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.answers import Order, Query
from solver.engine.board import GAME_LETTERS, GAME_SIDE_LENGTH, GAME_SIDES, Board
from solver.engine.errors import Budget, InputError, OverBudgetError
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon, Numbers
from solver.engine.search import Listing, Search
from solver.engine.words import GRADE_OF, MIN_WORD_LENGTH, Grade

Chain = tuple[str, ...]
Gap = tuple[Chain, Chain]  # the words before and after a place in a chain

SAMPLE = 50

HIDDEN_LETTERS = range(13, 18)  # in all, as the editor's answers mostly have
MOST_ARRANGEMENTS = 240  # to solve for the difficulty
ENOUGH_ARRANGEMENTS = 40  # to solve for one on which the words are also the best answer
ARRANGEMENTS_A_PAIR = 8
CHAINS_A_WORD = 3
ARRANGEMENTS_A_CHAIN = 3
MOST_PARTNERS = 60
PLAIN_LENGTH = 8  # letters, at most
PLAIN_RARITY = 1  # what a plain word may cost beyond its letters
NO_PARTNER = "no common word brings it to twelve letters"
WITHIN_REACH = 9  # answers too many, that another arrangement may be rid of
MOST_FIRST_WORDS = 3000
MOST_TO_SUGGEST_FROM = 300
TRY_COST = 100_000

Splits = NDArray[np.uint8]  # a side for each letter. Axes: letter, split

SHUFFLES = 20


class NoPartnerError(InputError):
    """No word of a class's vocabulary makes a board."""


class Difficulty(StrEnum):
    """By how many of the answers of the fewest words use common words alone."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


COMMON_ANSWERS = {Difficulty.EASY: (10, np.inf), Difficulty.MEDIUM: (2, 9), Difficulty.HARD: (0, 1)}


class MadeBoard(NamedTuple):
    board: Board
    words: Chain  # an answer
    best: Chain
    common_answers: int
    has_flagged: bool  # among its answers of the fewest words

    @property
    def difficulty(self) -> Difficulty:
        return next(each for each in Difficulty if not self.distance_from(each))

    def distance_from(self, difficulty: Difficulty | None) -> float:
        least, most = COMMON_ANSWERS[difficulty] if difficulty else (0, np.inf)
        return max(least - self.common_answers, self.common_answers - most, 0)


class Partner(NamedTuple):
    """A word that could bring one of a class's words to twelve letters."""

    text: str
    rarity: int
    is_hard: bool


def assess(board: Board, words: Chain, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    """Solve a board that was made from these words, which the list may since have lost."""
    search = Search.of(lexicon, board, Query(), budget)
    if not (fewest := search.fewest_words()):
        return MadeBoard(board, words, words, 0, has_flagged=False)
    listing = Listing(search, fewest)
    (best,) = listing.page(Order.FAMILIAR, 0, 1)
    has_flagged = listing.count_up_to(Grade.RARE) < listing.total
    return MadeBoard(board, words, best.words, listing.count_up_to(Grade.COMMON), has_flagged)


@dataclass(frozen=True)
class Pool:
    """Those of the `candidates` that are among a list's most familiar words, and are suitable."""

    lexicon: Lexicon
    candidates: Lexicon
    unsuitable: Container[str] = ()

    @classmethod
    def of_english(cls, lexicon: Lexicon, everyday: Lexicon, unsuitable: Container[str]) -> "Pool":
        """Keep to the everyday words, unless the list lacks most of them."""
        pool = cls(lexicon, everyday, unsuitable)
        sample = [everyday.text(n * len(everyday) // SAMPLE) for n in range(SAMPLE)]
        is_general = 2 * sum(text in pool for text in sample) > SAMPLE
        return pool if is_general else cls(lexicon, lexicon, unsuitable)

    def __contains__(self, text: str) -> bool:
        word = self.lexicon.word(text)
        return (
            word is not None
            and word.grade <= self.lexicon.best_grade
            and not (word.flagged or text in self.unsuitable)
            and self.candidates.find(text) is not None
        )

    @cached_property
    def numbers(self) -> Numbers:
        """The candidates that are worth trying. Each has yet to be checked against the list."""
        grades = GRADE_OF[self.candidates.facts["traits"]]
        return np.flatnonzero(grades == self.candidates.best_grade)

    def after(self, word: str) -> Numbers:
        """Return the candidates that may follow the word, and bring it to twelve letters."""
        return self.completing((word,), ())

    def between(self, before: Chain, after: Chain) -> Numbers:
        """Return the candidates that link these two parts of a chain. Either may be empty."""
        candidates = self.candidates
        numbers = candidates.starting_with(before[-1][-1]) if before else self.numbers
        if after:
            (code,) = candidates.coding.codes(after[0][0])
            numbers = numbers[candidates.facts["last"][numbers] == code]
        return numbers[GRADE_OF[candidates.facts["traits"][numbers]] == candidates.best_grade]

    def completing(self, before: Chain, after: Chain) -> Numbers:
        """Return those of them that also bring the chain to twelve letters."""
        numbers, codes = self.between(before, after), self.candidates.coding.codes
        letters = sum(1 << code for code in set(codes("".join(before + after))))
        counts = np.bitwise_count(self.candidates.facts["letters"][numbers] | letters)
        return numbers[counts == GAME_LETTERS]


@dataclass(frozen=True)
class Maker:
    pool: Pool
    chance: Random
    budget: Budget

    def from_words(self, words: Chain, difficulty: Difficulty | None) -> MadeBoard:
        """Make a board of the nearest difficulty, if possible with these words as the best."""
        check_arrangeable(words)
        for text in words:
            if not self.pool.lexicon.word(text):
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
        self, vocabulary: Sequence[str], difficulty: Difficulty | None, avoid: Chain = ()
    ) -> MadeBoard:
        """Make a board with the first of these words that fits one, and a second if possible.

        The words are taken on trust. Their partners are plain ones, and none of those to `avoid`.
        """
        for word in vocabulary:
            others = [other for other in vocabulary if other != word]
            pairs = [*self._with_a_partner([((word,), ()), ((), (word,))], avoid)]
            pairs.sort(key=lambda pair: (pair[0].is_hard, pair[0].rarity))
            for chains in (
                (pair for other in others for pair in _linked(word, other)),
                _plain(self._with_a_partner(_gaps_beside_two(word, others), avoid)),
                [(word,)],
                _plain(pairs),
                _plain(self._with_a_partner(self._gaps_beside_a_partner(word, avoid), avoid)),
                (chain for _, chain in pairs),
            ):
                fitting = islice(filter(_is_a_key, chains), CHAINS_A_WORD)
                tries = (
                    made
                    for chain in fitting
                    for made in islice(self._solved_arrangements(chain), ARRANGEMENTS_A_CHAIN)
                )
                if boards := list(_within_budget(tries)):
                    return min(boards, key=partial(self._faults, difficulty))
        raise NoPartnerError(
            f"None of these words makes a board. {in_capitals(vocabulary[0])}: {NO_PARTNER}."
        )

    def completions(self, first: str) -> Iterator[str]:
        """Yield words of the pool that make a board after `first`, the shortest first."""
        numbers, candidates = self.pool.after(first), self.pool.candidates
        numbers = numbers[np.argsort(candidates.facts["length"][numbers], kind="stable")]
        for text in map(candidates.text, numbers[:MOST_TO_SUGGEST_FROM]):
            if text in self.pool and _can_be_arranged((first, text)):
                yield text

    def _faults(self, difficulty: Difficulty | None, made: MadeBoard) -> tuple[float, ...]:
        """Return what is wrong with a board, the worst first."""
        is_unsuitable = any(word in self.pool.unsuitable for word in {*made.best} - {*made.words})
        return (
            *(is_unsuitable, made.distance_from(difficulty), made.has_flagged),
            *(len(made.best) < len(made.words), made.best != made.words),
        )

    def _with_a_partner(self, gaps: Iterable[Gap], avoid: Chain) -> Iterator[tuple[Partner, Chain]]:
        """Yield each chain that a partner completes by standing in one of these gaps."""
        for before, after in gaps:
            for partner in self._partners(self.pool.completing(before, after), avoid):
                yield partner, (*before, partner.text, *after)

    def _gaps_beside_a_partner(self, word: str, avoid: Chain) -> Iterator[Gap]:
        """Yield the gaps at the ends of the word and a plain partner, for when one will not do."""
        for before, after in (((word,), ()), ((), (word,))):
            for partner in self._partners(self.pool.between(before, after), avoid):
                if not partner.is_hard:
                    pair = (*before, partner.text, *after)
                    yield from ((pair, ()), ((), pair))

    def _partners(self, numbers: Numbers, avoid: Chain) -> Iterator[Partner]:
        """Yield some of these candidates, the plainest first. Equals come in a seeded order."""
        candidates = self.pool.candidates
        lengths = candidates.facts["length"][numbers].astype(int)
        rarities = candidates.costs[numbers] - lengths
        are_hard = (lengths > PLAIN_LENGTH) | (rarities > PLAIN_RARITY)
        luck = np.random.default_rng(self.chance.getrandbits(32)).random(len(numbers))
        for n in np.lexsort((luck, rarities, are_hard))[:MOST_PARTNERS].tolist():
            if (text := candidates.text(numbers[n])) in self.pool and text not in avoid:
                yield Partner(text, int(rarities[n]), bool(are_hard[n]))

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


def why_unusable(word: str) -> str:
    """Return why a word can be on no board, or nothing if it may be."""
    if len(word) < MIN_WORD_LENGTH:
        return "too short"
    if any(map(eq, word, word[1:])):
        return "a double letter"
    return "too many different letters" if len(set(word)) > GAME_LETTERS else ""


def _linked(word: str, other: str) -> list[Chain]:
    return [pair for pair in ((word, other), (other, word)) if pair[0][-1] == pair[1][0]]


def _gaps_beside_two(word: str, others: Sequence[str]) -> Iterator[Gap]:
    """Yield the places where one partner could join the word to another word of the class."""
    for other in others:
        if len({*word, *other}) <= GAME_LETTERS:
            yield from (((word,), (other,)), ((other,), (word,)))
            yield from (gap for pair in _linked(word, other) for gap in ((pair, ()), ((), pair)))


def _plain(chains: Iterable[tuple[Partner, Chain]]) -> Iterator[Chain]:
    return (chain for partner, chain in chains if not partner.is_hard)


def _is_a_key(chain: Chain) -> bool:
    """Return whether the chain makes a board, on which a game does not end before its last word."""
    ends_early = len(set("".join(chain[:-1]))) >= GAME_LETTERS
    return not ends_early and len(set(chain)) == len(chain) and _can_be_arranged(chain)


def _can_be_arranged(chain: Chain) -> bool:
    return len(set("".join(chain))) == GAME_LETTERS and bool(splits_for(chain).size)


def _within_budget(tries: Iterator[MadeBoard]) -> Iterator[MadeBoard]:
    """Yield boards until the budget ends. Only if that is before the first is it an error."""
    yield from islice(tries, 1)
    with suppress(OverBudgetError):
        yield from tries


@cache
def every_split() -> Splits:
    """Return all 15,400 splits. The first letter left opens each side, so none comes twice."""
    splits = np.zeros((1, 0), np.uint8)  # until the end, the axes are split, letter
    for side in reversed(range(GAME_SIDES)):
        size = splits.shape[1] + GAME_SIDE_LENGTH
        grown = []
        for others in combinations(range(1, size), GAME_SIDE_LENGTH - 1):
            block = np.full((len(splits), size), side, np.uint8)
            block[:, [n for n in range(1, size) if n not in others]] = splits
            grown.append(block)
        splits = np.concatenate(grown)
    return splits.T.copy()


def splits_for(chain: Sequence[str]) -> Splits:
    """Return the splits of the chain's twelve letters that keep all its neighbours apart."""
    splits, place = every_split(), _letters_of(chain).index
    suits = np.ones(splits.shape[1], np.bool_)
    for first, second in {pair for word in chain for pair in pairwise(word)}:
        suits &= splits[place(first)] != splits[place(second)]
    return splits[:, suits]


def arrangements(
    chain: Sequence[str], chance: Random, banned_sides: Container[str]
) -> Iterator[Board]:
    """Yield every board on which the chain is an answer, in a random order."""
    letters, splits = _letters_of(chain), splits_for(chain)
    left = list(range(splits.shape[1]))
    while left:
        split = splits[:, left.pop(chance.randrange(len(left)))].tolist()
        sides = [
            [a for a, n in zip(letters, split, strict=True) if n == s] for s in range(GAME_SIDES)
        ]
        chance.shuffle(sides)
        yield Board(tuple(_shuffle_side(side, chance, banned_sides) for side in sides))


def check_arrangeable(chain: Sequence[str]) -> None:
    """Raise an `InputError` that says why, if the words can make no board."""
    for word in chain:
        if len(word) < MIN_WORD_LENGTH:
            raise InputError(f"{in_capitals(word)} is too short: a word has three letters or more.")
        if double := next((a for a, b in pairwise(in_capitals(word)) if a == b), None):
            raise InputError(
                f"{in_capitals(word)} has a double letter, {double * 2}, which no board allows."
            )
    for before, word in pairwise(map(in_capitals, chain)):
        if before[-1] != word[0]:
            raise InputError(
                f"The words do not link: {before} ends with {before[-1]}, "
                f"but {word} starts with {word[0]}."
            )
    if (count := len(_letters_of(chain))) != GAME_LETTERS:
        raise InputError(f"That is {count} distinct letters, and a board has {GAME_LETTERS}.")
    if not splits_for(chain).size:
        raise InputError(
            "There is no way to share out the sides: too many of these letters are neighbours, "
            "and neighbours must stand on different sides."
        )


def _letters_of(chain: Sequence[str]) -> list[str]:
    return sorted(set("".join(chain)))


def _shuffle_side(side: list[str], chance: Random, banned_sides: Container[str]) -> str:
    for _ in range(SHUFFLES):
        chance.shuffle(side)
        if "".join(side) not in banned_sides:
            break
    return "".join(side)
