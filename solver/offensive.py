"""The words that the site keeps out of sight, or does not lead with."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations
from pathlib import Path

from solver.engine.board import Board
from solver.engine.languages import Language
from solver.engine.words import MIN_WORD_LENGTH

DATA = Path(__file__).parent / "data"
ENDINGS = ("es", "ed", "ing", "er", "ers", "est", "ion", "ions")


@cache
def offensive_words() -> frozenset[str]:
    """Return the English slurs and obscenities, which a list either hides or flags."""
    return words_in(DATA / "offensive" / "en.txt")


@cache
def insults() -> frozenset[str]:
    """Return the English words that are offered, but lead only if no other answer is as good."""
    return words_in(DATA / "insults.txt")


def is_offensive(word: str, language: Language) -> bool:
    if language.is_english:
        return word in offensive_words()
    return _offensive_pattern(language).fullmatch(word) is not None


@dataclass(frozen=True)
class OffensiveWords:
    """The offensive words of English and of one more language, to test with `in`."""

    language: Language

    def __contains__(self, word: object) -> bool:
        return word in offensive_words() or is_offensive(str(word), self.language)


def spells_an_offence(board: Board, language: Language) -> bool:
    """Return whether the sides, read in a row, show an offensive word of English or `language`.

    Three letters in a row are often a word by chance, so those count only at the start of a side.
    """
    letters, starts = "".join(board.sides), {0, *accumulate(map(len, board.sides))}
    runs = (
        letters[start:end]
        for start, end in combinations(range(len(letters) + 1), 2)
        if end - start > MIN_WORD_LENGTH or start in starts
    )
    return any(run in OffensiveWords(language) for run in runs)


@cache
def _offensive_pattern(language: Language) -> re.Pattern[str]:
    """Return a pattern, as these languages have too many forms of a word to list."""
    words = words_in(DATA / "offensive" / f"{language.code}.txt")
    return re.compile("|".join(language.fold(word).replace("*", ".*") for word in words))


@cache
def unsuitable_words() -> frozenset[str]:
    """Return what the site never picks for itself: the words of all three lists."""
    words = words_in(DATA / "unsuitable.txt")
    return offensive_words() | insults() | {form for word in words for form in _forms_of(word)}


def _forms_of(word: str) -> set[str]:
    """Return every way in which an ending could be added. Most are no words, which does no harm."""
    stems = {word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i"}
    return {word, word + "s", word + "ly"} | {stem + end for stem in stems for end in ENDINGS}


def words_in(path: Path) -> frozenset[str]:
    """Return the words of one of the project's own files, in which # starts a line of comment."""
    lines = path.read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
