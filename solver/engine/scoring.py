"""What puts one answer before another.

A chain's score packs all that its rank depends on: its cost, its letters, and the tier and grade of
its worst word. Joining two chains adds the first two and ORs the rest. Answers of one rank go in
alphabetical order.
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
TIER_BITS, GRADE_BITS, LETTER_BITS, COST_BITS = int(max(Tier)), int(max(Grade)), 15, 15
WORST_OF = (((1 << GRADE_OF) - 1) << TIER_BITS) | ((1 << TIER_OF) - 1)  # by a word's traits
WORST_BITS = TIER_BITS + GRADE_BITS
WORST_MASK, LETTER_MASK = (1 << WORST_BITS) - 1, (1 << LETTER_BITS) - 1
SCORE_BITS = COST_BITS + LETTER_BITS + WORST_BITS

# Each order puts a chain on a level by its worst word. A level outweighs any cost.
LEVEL = 1 << (COST_BITS + LETTER_BITS)
EVERY_WORST = np.arange(WORST_MASK + 1)
WORST_TIER = np.bitwise_count(EVERY_WORST % (1 << TIER_BITS)).astype(np.intp)
WORST_GRADE = np.bitwise_count(EVERY_WORST >> TIER_BITS).astype(np.intp)
LEVELS: dict[Ordering, Ranks] = {
    Order.FAMILIAR: WORST_GRADE * LEVEL,
    Order.LIKELY: WORST_TIER * LEVEL,
    Order.SHORTEST: np.zeros_like(EVERY_WORST),
    "sure": (WORST_GRADE > Grade.SURE_RARE) * LEVEL,
}


class Scoring:
    def __init__(self, moves: Moves, *, by_cost: bool) -> None:
        """Without `by_cost`, each word costs its letters, and so there are fewer scores."""
        letters = moves.facts["length"]
        costs = moves.costs if by_cost and moves.lexicon.has_costs else letters
        self._sums = ((costs.astype(np.intp) << LETTER_BITS) | letters) << WORST_BITS
        self._worst = WORST_OF.take(moves.facts["traits"])

    def extend(self, scores: Scores, words: MoveIds) -> Scores:
        return (scores + self._sums[words]) | self._worst[words]

    def join(self, heads: Scores, tails: Scores) -> Scores:
        return (heads + (tails & ~WORST_MASK)) | (tails & WORST_MASK)

    def rank(self, scores: Scores, order: Ordering) -> Ranks:
        sums = scores >> WORST_BITS
        within_level = sums if order is Order.FAMILIAR else sums & LETTER_MASK
        return LEVELS[order][scores & WORST_MASK] + within_level


def first_rank(order: Order, level: int, weight: int = 0) -> int:
    """Return the lowest rank on a level of an answer with that cost, or in other orders letters."""
    return level * LEVEL + (weight << LETTER_BITS if order is Order.FAMILIAR else weight)
