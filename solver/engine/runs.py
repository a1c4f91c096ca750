"""Answers in order, a run at a time, for when the graph of them all would cost too much.

They come a level at a time, and on each level under a ceiling that rises as they are read.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.engine.answers import Order
from solver.engine.array_types import MoveIds
from solver.engine.budget import Budget
from solver.engine.ceiling import NEVER, Lightest
from solver.engine.moves import Moves
from solver.engine.ranking import Ranking, rank_paths
from solver.engine.scoring import Scoring, first_rank
from solver.engine.traits import GRADE_OF, TIER_OF

# The level on which each order puts a word, by its traits.
LEVELS = {Order.FAMILIAR: GRADE_OF, Order.LIKELY: TIER_OF, Order.SHORTEST: 0 * TIER_OF}


class Run(NamedTuple):
    """Some answers that follow one another: those of a ranking from `first` on."""

    moves: Moves
    ranking: Ranking
    order: Order
    first: int
    size: int

    def page(self, offset: int, limit: int) -> MoveIds:
        return self.ranking.page(self.order, self.first + offset, min(limit, self.size - offset))


def runs_of(moves: Moves, start: int, length: int, order: Order, budget: Budget) -> Iterator[Run]:
    """Yield the answers of two words or more whose last word is needed."""
    levels, is_by_cost = LEVELS[order], order is Order.FAMILIAR
    for level in np.unique(levels[moves.facts["traits"]]).tolist():
        part = moves.only(levels <= level)
        scoring = Scoring(part, by_cost=is_by_cost)
        weights = part.costs if is_by_cost else part.facts["length"]
        lightest = Lightest(part, start, length, weights, budget)
        floor, ceiling = 0, lightest.least
        while ceiling < NEVER:
            ranking = rank_paths(lightest.layers_up_to(ceiling), scoring, budget)
            above = ceiling + 1 if lightest.has_left_some_out else NEVER
            first = ranking.count(order, below=first_rank(order, level, floor))
            stop = ranking.count(order, below=first_rank(order, level, above))
            yield Run(part, ranking, order, first, stop - first)
            floor, ceiling = above, above + (ceiling - lightest.least) // 2
