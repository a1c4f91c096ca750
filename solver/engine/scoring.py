"""What puts one answer before another.

A chain's score holds all that its rank depends on: `(letters << WORST_BITS) | worst`. Joining two
chains adds their letters and ORs their worst. Answers of one rank go in alphabetical order.
"""

from typing import Literal, TypeAlias

import numpy as np

from solver.engine.answers import Order
from solver.engine.array_types import MoveIds, Ranks, Scores
from solver.engine.moves import Moves
from solver.engine.traits import GRADE_OF, TIER_OF
from solver.engine.words import Grade, Tier

# An order, or the one that finds the shortest sure answer: the sure ones first, then by letters.
Ordering: TypeAlias = Order | Literal["sure"]

# Step n of a scale is written as n ones, so OR-ing steps leaves that of the worst word.
TIER_BITS, GRADE_BITS = int(max(Tier)), int(max(Grade))
WORST_OF = (((1 << GRADE_OF) - 1) << TIER_BITS) | ((1 << TIER_OF) - 1)  # by a word's traits
WANTED_BIT = 1 << (TIER_BITS + GRADE_BITS)
WORST_BITS = TIER_BITS + GRADE_BITS + 1
WORST_MASK = (1 << WORST_BITS) - 1
SCORE_BITS = 28
UNRANKED = 1 << 40

# What each value of `worst` adds to the number of letters, to make a rank.
EVERY_WORST = np.arange(WORST_MASK + 1)
WORST_TIER = np.bitwise_count(EVERY_WORST % (1 << TIER_BITS)).astype(np.intp)
WORST_GRADE = np.bitwise_count((EVERY_WORST % WANTED_BIT) >> TIER_BITS).astype(np.intp)
HANDICAP = 1 << SCORE_BITS  # more than any number of letters
HANDICAPS: dict[Ordering, Ranks] = {
    Order.FAMILIAR: WORST_GRADE * HANDICAP,
    Order.LIKELY: WORST_TIER * HANDICAP,
    Order.SHORTEST: np.zeros_like(EVERY_WORST),
    "sure": (WORST_GRADE > Grade.SURE_RARE) * HANDICAP,
}


class Scoring:
    """Scores and ranks. An answer without the word numbered `wanted` is UNRANKED, or worse."""

    def __init__(self, moves: Moves, wanted: int | None) -> None:
        self._letters = moves.facts["length"].astype(np.intp) << WORST_BITS
        self._worst = WORST_OF.take(moves.facts["traits"])
        self._handicaps = HANDICAPS
        if wanted is not None:
            self._worst[moves.numbers == wanted] |= WANTED_BIT
            self._handicaps = {
                order: np.where(EVERY_WORST & WANTED_BIT, handicaps, UNRANKED)
                for order, handicaps in HANDICAPS.items()
            }

    def extend(self, scores: Scores, words: MoveIds) -> Scores:
        return (scores + self._letters[words]) | self._worst[words]

    def join(self, heads: Scores, tails: Scores) -> Scores:
        return (heads + (tails & ~WORST_MASK)) | (tails & WORST_MASK)

    def rank(self, scores: Scores, order: Ordering) -> Ranks:
        return self._handicaps[order][scores & WORST_MASK] + (scores >> WORST_BITS)
