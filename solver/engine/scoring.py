"""What puts one answer before another.

A chain's score holds all that its rank depends on: `(letters << MARK_BITS) | marks`. Joining two
chains adds their letters and ORs their marks. Answers of one rank go in alphabetical order.
"""

from typing import Literal, TypeAlias

import numpy as np

from solver.engine.answers import Order
from solver.engine.kinds import MoveIds, Ranks, Scores
from solver.engine.moves import Moves
from solver.engine.traits import GRADE_OF, TIER_OF
from solver.engine.words import Grade, Tier

# An order, or the one that finds the shortest sure answer: the sure ones first, then by letters.
Ordering: TypeAlias = Order | Literal["sure"]

# Step n of a scale is marked by n ones, so OR-ing marks leaves that of the worst word.
TIER_BITS, GRADE_BITS = int(max(Tier)), int(max(Grade))
MARKS_OF = (((1 << GRADE_OF) - 1) << TIER_BITS) | ((1 << TIER_OF) - 1)  # by a word's traits
WANTED_MARK = 1 << (TIER_BITS + GRADE_BITS)
MARK_BITS = TIER_BITS + GRADE_BITS + 1
MARKS = (1 << MARK_BITS) - 1
SCORE_BITS = 28
UNRANKED = 1 << 40

# What each combination of marks adds to the number of letters, to make a rank.
EVERY_MARK = np.arange(MARKS + 1)
WORST_TIER = np.bitwise_count(EVERY_MARK % (1 << TIER_BITS)).astype(np.intp)
WORST_GRADE = np.bitwise_count((EVERY_MARK % WANTED_MARK) >> TIER_BITS).astype(np.intp)
HANDICAP = 1 << SCORE_BITS  # more than any number of letters
HANDICAPS: dict[Ordering, Ranks] = {
    Order.FAMILIAR: WORST_GRADE * HANDICAP,
    Order.LIKELY: WORST_TIER * HANDICAP,
    Order.SHORTEST: np.zeros_like(EVERY_MARK),
    "sure": (WORST_GRADE > Grade.SURE_RARE) * HANDICAP,
}


class Scoring:
    """With `wanted`, a lexicon number, answers without that word rank at UNRANKED or beyond."""

    def __init__(self, moves: Moves, wanted: int | None) -> None:
        self._letters = moves.facts["length"].astype(np.intp) << MARK_BITS
        self._marks = MARKS_OF.take(moves.facts["traits"])
        self._handicaps = HANDICAPS
        if wanted is not None:
            self._marks[moves.numbers == wanted] |= WANTED_MARK
            self._handicaps = {
                order: np.where(EVERY_MARK & WANTED_MARK, handicaps, UNRANKED)
                for order, handicaps in HANDICAPS.items()
            }

    def extend(self, scores: Scores, words: MoveIds) -> Scores:
        return (scores + self._letters[words]) | self._marks[words]

    def join(self, heads: Scores, tails: Scores) -> Scores:
        return (heads + (tails & ~MARKS)) | (tails & MARKS)

    def rank(self, scores: Scores, order: Ordering) -> Ranks:
        return self._handicaps[order][scores & MARKS] + (scores >> MARK_BITS)
