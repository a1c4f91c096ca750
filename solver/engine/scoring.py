"""What puts one answer before another.

A chain's score holds all that its rank depends on: `(letters << MARK_BITS) | marks`. Joining two
chains adds their letters and ORs their marks. Answers of one rank go in alphabetical order.
"""

import numpy as np

from solver.engine.answers import Order
from solver.engine.kinds import MoveIds, Ranks, Scores
from solver.engine.moves import Moves

# OR-ing these leaves the mark of the rarest tier.
TIER_MARKS = np.array([0b00, 0b01, 0b11])
WANTED_MARK = 0b100
MARK_BITS = 3
MARKS = (1 << MARK_BITS) - 1
SCORE_BITS = 24
UNRANKED = 1 << 40

# What each combination of marks adds to the number of letters, to make a rank.
EVERY_MARK = np.arange(MARKS + 1)
HANDICAPS = {
    Order.LIKELY: (EVERY_MARK & ~WANTED_MARK) << SCORE_BITS,
    Order.SHORTEST: np.zeros_like(EVERY_MARK),
}


class Scoring:
    """With `wanted`, a lexicon number, answers without that word rank at UNRANKED or beyond."""

    def __init__(self, moves: Moves, order: Order, wanted: int | None) -> None:
        self._letters = moves.facts["length"].astype(np.intp) << MARK_BITS
        self._marks = TIER_MARKS.take(moves.facts["tier"])
        self._handicaps = HANDICAPS[order]
        if wanted is not None:
            self._marks[moves.numbers == wanted] |= WANTED_MARK
            self._handicaps = np.where(EVERY_MARK & WANTED_MARK, self._handicaps, UNRANKED)

    def extend(self, scores: Scores, words: MoveIds) -> Scores:
        return (scores + self._letters[words]) | self._marks[words]

    def join(self, heads: Scores, tails: Scores) -> Scores:
        return (heads + (tails & ~MARKS)) | (tails & MARKS)

    def rank(self, scores: Scores) -> Ranks:
        return self._handicaps[scores & MARKS] + (scores >> MARK_BITS)
