"""Making a board, for the page, the API, the `make` command and the daily board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from puzzles.solving import recent
from puzzles.solving.recent import UNMETERED, Meter
from puzzles.solving.sources import Source
from solver.engine.errors import Budget, InputError
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.making import Difficulty, MadeBoard, Maker, Pool, why_unusable
from solver.offensive import OffensiveWords, unsuitable_words
from solver.wordlists import everyday_lexicon

SUGGESTIONS = 6
MOST_REPEATS = 50  # in a row


@dataclass(frozen=True)
class BoardSpec:
    """What to make. The same spec on the same list always gives the same board."""

    source: Source
    words: tuple[str, ...]  # none, for a board from nothing
    difficulty: Difficulty | None
    seed: int
    vocabulary: tuple[str, ...] = ()  # in place of `words`: those to use where they can be

    @property
    def key(self) -> str:
        return recent.key_of(
            "make", self.source.stamp, self.words, self.difficulty, self.seed, self.vocabulary
        )


class UnfitWordsError(InputError):
    """The words make no board. `completions` are words that would, after the first."""

    def __init__(self, cause: str, first: str, completions: list[str]) -> None:
        super().__init__(cause, first, completions)
        self.cause, self.first, self.completions = cause, first, completions

    def __str__(self) -> str:
        advice = (
            f" After {in_capitals(self.first)}, try {in_capitals(', '.join(self.completions))}."
        )
        return self.cause + advice * bool(self.completions)


def make_board(spec: BoardSpec, meter: Meter = UNMETERED) -> MadeBoard:
    return recent.remembered(spec.key, spec.source, partial(_make, spec), meter)


def make_boards(
    spec: BoardSpec, count: int, make: Callable[[BoardSpec], MadeBoard] = make_board
) -> Iterator[MadeBoard]:
    """Yield different boards, from the seeds that follow. The vocabulary takes turns."""
    seen: set[str] = set()
    repeats = 0
    if spec.vocabulary:
        spec = replace(
            spec, vocabulary=tuple(Random(spec.seed).sample(spec.vocabulary, len(spec.vocabulary)))
        )
    while len(seen) < count:
        made = make(spec)
        used_last = sorted(spec.vocabulary, key=made.words.__contains__)
        spec = replace(spec, seed=spec.seed + 1, vocabulary=tuple(used_last))
        repeats = repeats + 1 if made.board.identity in seen else 0
        if repeats > MOST_REPEATS:
            raise InputError(f"Only {len(seen)} different boards were found.")
        if not repeats:
            seen.add(made.board.identity)
            yield made


def unusable_words(vocabulary: Sequence[str], source: Source) -> dict[str, str]:
    """Return the words that can be on no board, each with the reason."""
    return {word: why for word in vocabulary if (why := why_unusable(word, source.lexicon))}


def _pool_of(lexicon: Lexicon) -> Pool:
    if lexicon.language.is_english:
        return Pool.of_english(lexicon, everyday_lexicon(), unsuitable_words())
    return Pool(lexicon, lexicon, OffensiveWords(lexicon.language))


def _make(spec: BoardSpec, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    difficulty = spec.difficulty or (None if spec.words or spec.vocabulary else Difficulty.MEDIUM)
    maker = Maker(_pool_of(lexicon), Random(f"{spec.seed} {difficulty}"), budget)
    if spec.vocabulary:
        return maker.from_vocabulary(spec.vocabulary, difficulty)
    if difficulty and not spec.words:
        return maker.from_nothing(difficulty)
    try:
        return maker.from_words(spec.words, difficulty)
    except InputError as error:
        first = spec.words[0]
        word = lexicon.word(first)
        completions = maker.completions(first) if word and not word.flagged else ()
        raise UnfitWordsError(str(error), first, [*islice(completions, SUGGESTIONS)]) from None
