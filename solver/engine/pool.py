"""The words that the site may pick for itself, to hide in a board or to suggest."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.engine.array_types import Numbers
from solver.engine.board import GAME_LETTERS
from solver.engine.lexicon import Lexicon
from solver.engine.traits import GRADE_OF

SAMPLE = 50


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
            and word.grade == self.lexicon.best_grade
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
        return self._completing(word, self.candidates.starting_with(word[-1]))

    def before(self, word: str) -> Numbers:
        (code,) = self.candidates.coding.codes(word[0])
        return self._completing(word, np.flatnonzero(self.candidates.facts["last"] == code))

    def _completing(self, word: str, numbers: Numbers) -> Numbers:
        facts = self.candidates.facts[numbers]
        letters = sum(1 << code for code in set(self.candidates.coding.codes(word)))
        are_twelve = np.bitwise_count(facts["letters"] | letters) == GAME_LETTERS
        return numbers[are_twelve & (GRADE_OF[facts["traits"]] == self.candidates.best_grade)]
