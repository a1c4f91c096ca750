"""Making boards and worksheets, for the page, the API, the `make` command and the daily board."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from puzzles.sources import Source
from puzzles.turns import Job
from solver.engine.board import Board, check_chain, missing_letters
from solver.engine.errors import Budget, InputError
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.making import Chain, Difficulty, MadeBoard, Maker, Pool, assess
from solver.engine.spelling import parse_board
from solver.offensive import OffensiveWords, unsuitable_words
from solver.wordlists import everyday_lexicon

SUGGESTIONS = 6
MOST_REPEATS = 50  # in a row
MAX_BOARDS = 12  # in a set of worksheets


class Recipe(NamedTuple):
    """What to make. The same recipe on the same list always gives the same board."""

    words: Chain  # none, for a board from nothing
    difficulty: Difficulty | None
    seed: int
    vocabulary: tuple[str, ...] = ()  # in place of `words`: those to use where they can be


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


def make_boards(
    recipe: Recipe,
    source: Source,
    count: int,
    run: Callable[[Job[MadeBoard]], MadeBoard] = Job.result,
) -> Iterator[MadeBoard]:
    """Yield different boards, from the seeds that follow. The vocabulary takes turns."""
    seen: set[str] = set()
    repeats, seed = 0, recipe.seed
    vocabulary = Random(seed).sample(recipe.vocabulary, len(recipe.vocabulary))
    while len(seen) < count:
        made = run(making(recipe._replace(seed=seed, vocabulary=tuple(vocabulary)), source))
        vocabulary.sort(key=made.words.__contains__)
        seed, repeats = seed + 1, repeats + 1 if made.board.identity in seen else 0
        if repeats > MOST_REPEATS:
            raise InputError(f"Only {len(seen)} different boards were found.")
        if not repeats:
            seen.add(made.board.identity)
            yield made


def made_board_reply(made: MadeBoard) -> dict[str, Any]:
    """Return the object that the API and the command give for a board."""
    return {"board": str(made.board), "words": made.words, "difficulty": made.difficulty}


def token_of(recipe: Recipe, boards: list[MadeBoard]) -> str:
    """Pack a set of worksheets for its address, as the site stores none.

    A browser prints the address at the foot of every sheet, so this hides the answers from a
    pupil's eye. People keep these addresses, so a later release must still read them.
    """
    words, difficulty, seed, vocabulary = recipe
    head = f"{' '.join(words)},{difficulty or ''},{seed},{' '.join(vocabulary)}"
    lines = [" ".join((str(made.board), *made.words)) for made in boards]
    return urlsafe_base64_encode("\n".join([head, *lines, ""]).encode())


def read_token(token: str) -> tuple[dict[str, str], dict[Board, Chain]]:
    """Return the parameters of the form that made a set, and each board's answer."""
    try:
        head, *lines, end = urlsafe_base64_decode(token).decode().split("\n")
        if end or not 1 <= len(lines) <= MAX_BOARDS:
            raise ValueError("it is cut short")
        answers = {parse_board(slug): tuple(words) for slug, *words in map(str.split, lines)}
        for board, words in answers.items():
            check_chain(board, words)
            if board.notes() or missing_letters(board, words):
                raise ValueError("the site did not make this")
        values = dict(zip(Recipe._fields, head.split(","), strict=True))
    except ValueError:
        raise InputError("This address is damaged. Was part of it left out?") from None
    return values | {"count": str(len(answers))}, answers


def assessment(answers: dict[Board, Chain], source: Source) -> Job[list[MadeBoard]]:
    """Return the job of finding each board's difficulty and best answer, by today's list."""

    def assess_all(lexicon: Lexicon, budget: Budget) -> list[MadeBoard]:
        return [assess(board, words, lexicon, budget) for board, words in answers.items()]

    return Job(source, assess_all, answers)


def _make(recipe: Recipe, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    words, difficulty, seed, vocabulary = recipe
    if lexicon.language.is_english:
        pool = Pool.of_english(lexicon, everyday_lexicon(), unsuitable_words())
    else:
        pool = Pool(lexicon, lexicon, OffensiveWords(lexicon.language))
    if not (words or vocabulary):
        difficulty = difficulty or Difficulty.MEDIUM
        return Maker(pool, Random(f"{seed} {difficulty}"), budget).from_nothing(difficulty)
    maker = Maker(pool, Random(f"{seed} {difficulty}"), budget)
    if vocabulary:
        return maker.from_vocabulary(vocabulary, difficulty)
    try:
        return maker.from_words(words, difficulty)
    except InputError as error:
        first = lexicon.word(words[0])
        completions = maker.completions(words[0]) if first and not first.flagged else ()
        raise UnfitWordsError(str(error), words[0], [*islice(completions, SUGGESTIONS)]) from None
