"""Making boards, for the page, the API, the `make` command and the daily board."""

import itertools
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from puzzles.search_jobs import Job
from puzzles.word_sources import Source
from solver.engine.board import Board
from solver.engine.errors import Budget, InputError
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.making import Chain, Difficulty, MadeBoard, Maker, NoPartnerError, Pool
from solver.offensive import OffensiveWords, unsuitable_words
from solver.wordlists import everyday_lexicon

SUGGESTIONS = 6
MOST_REPEATS = 50  # in a row


class Recipe(NamedTuple):
    """What to make. The same recipe on the same list always gives the same board."""

    words: Chain  # none, for a board from nothing
    difficulty: Difficulty | None
    seed: int
    vocabulary: tuple[str, ...] = ()  # in place of `words`: those to use where they can be
    avoid: Chain = ()  # as partners of the vocabulary


class UnfitWordsError(InputError):
    """The words make no board. `completions` are words that would, after the first."""

    def __init__(self, cause: str, first: str, completions: list[str]) -> None:
        super().__init__(cause, first, completions)
        self.cause, self.first, self.completions = cause, first, completions

    def __str__(self) -> str:
        advice = f"After {in_capitals(self.first)}, try {in_capitals(', '.join(self.completions))}."
        return f"{self.cause} {advice}" if self.completions else self.cause


def making(recipe: Recipe, source: Source) -> Job[MadeBoard]:
    return Job(source, partial(_make, recipe), recipe)


def making_a_set(recipe: Recipe, source: Source, count: int | None) -> Job[list[MadeBoard]]:
    def make_all(lexicon: Lexicon, budget: Budget) -> list[MadeBoard]:
        return list(make_boards(recipe, count, lexicon, budget))

    return Job(source, make_all, (recipe, count))


def making_another(
    board: Board, key: Chain, recipe: Recipe, source: Source
) -> Job[list[MadeBoard]]:
    """Return the job of replacing a board. Its words of the class stay, with other partners.

    Two such words may need a board each. The job gives no board if it has nothing else to offer.
    """
    own = tuple(word for word in key if word in recipe.vocabulary)
    recipe = recipe._replace(seed=zlib.crc32(str(board).encode()), vocabulary=own, avoid=key)

    def make_another(lexicon: Lexicon, budget: Budget) -> list[MadeBoard]:
        with suppress(NoPartnerError):
            boards = list(make_boards(recipe, None, lexicon, budget))
            words = {word for made in boards for word in made.words}
            if not own or (words >= {*own} and words != {*key}):
                return boards
        return []

    return Job(source, make_another, ("another", recipe))


def make_boards(
    recipe: Recipe, count: int | None, lexicon: Lexicon, budget: Budget
) -> Iterator[MadeBoard]:
    """Yield different boards, from the seeds that follow. Each word of the vocabulary has its turn.

    With no count, there are as many as it takes to use every word that can be used.
    """
    seen: set[str] = set()
    repeats, words = 0, Random(recipe.seed).sample(recipe.vocabulary, len(recipe.vocabulary))
    waiting, partners = words, list(recipe.avoid)  # a set repeats a partner only if it must
    for seed in itertools.count(recipe.seed):
        if len(seen) == count or (seen and not (count or waiting)):
            return
        waiting = waiting or words
        turn = recipe._replace(seed=seed, vocabulary=tuple(waiting), avoid=tuple(partners))
        try:
            made = _make(turn, lexicon, budget)
        except NoPartnerError:
            if waiting == words and not partners:
                raise
            waiting, partners = waiting if partners else [], []
            continue
        waiting = [word for word in waiting if word not in made.words]
        partners += [word for word in made.words if words and word not in words]
        repeats = repeats + 1 if made.board.identity in seen else 0
        if repeats > MOST_REPEATS:
            raise InputError(f"Only {len(seen)} different boards were found.")
        if not repeats:
            seen.add(made.board.identity)
            yield made


def made_board_reply(made: MadeBoard) -> dict[str, Any]:
    """Return the object that the API and the command give for a board."""
    return {"board": str(made.board), "words": made.words, "difficulty": made.difficulty}


def pool_of(lexicon: Lexicon) -> Pool:
    """Return the words of a list that the site may pick for itself."""
    if lexicon.language.is_english:
        return Pool.of_english(lexicon, everyday_lexicon(), unsuitable_words())
    return Pool(lexicon, lexicon, OffensiveWords(lexicon.language))


def _make(recipe: Recipe, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    words, difficulty, seed, vocabulary, avoid = recipe
    pool = pool_of(lexicon)
    if not (words or vocabulary):
        difficulty = difficulty or Difficulty.MEDIUM
        return Maker(pool, Random(f"{seed} {difficulty}"), budget).from_nothing(difficulty)
    maker = Maker(pool, Random(f"{seed} {difficulty}"), budget)
    if vocabulary:
        return maker.from_vocabulary(vocabulary, difficulty, avoid)
    try:
        return maker.from_words(words, difficulty)
    except InputError as error:
        first = lexicon.word(words[0])
        completions = maker.completions(words[0]) if first and not first.flagged else ()
        raise UnfitWordsError(
            str(error), words[0], [*itertools.islice(completions, SUGGESTIONS)]
        ) from None
