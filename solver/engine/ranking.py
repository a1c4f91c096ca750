"""The paths of the graph, in order. A few are simply sorted; more than that are counted."""

from typing import Protocol

import numpy as np

from solver.engine.array_types import MoveIds, Scores
from solver.engine.arrays import members
from solver.engine.budget import Budget
from solver.engine.counting import CountedRanking
from solver.engine.graph import EDGE_COST, Layer
from solver.engine.scoring import Ordering, Scoring

MOST_TO_SORT = 4000


class Ranking(Protocol):
    total: int

    def count(self, order: Ordering, below: int) -> int:
        """Return how many answers have a rank under `below`."""

    def page(self, order: Ordering, offset: int, limit: int) -> MoveIds:
        """Return a page of answers. Axes: answer, place in the answer."""


class SortedRanking:
    def __init__(self, chains: MoveIds, scores: Scores, scoring: Scoring) -> None:
        self.total = len(chains)
        self._chains = chains
        self._scores = scores
        self._scoring = scoring

    def count(self, order: Ordering, below: int) -> int:
        return int(np.count_nonzero(self._scoring.rank(self._scores, order) < below))

    def page(self, order: Ordering, offset: int, limit: int) -> MoveIds:
        ranks = self._scoring.rank(self._scores, order)
        # A stable sort keeps the alphabetical order.
        return self._chains[ranks.argsort(kind="stable")[offset : offset + limit]]


def rank_paths(layers: list[Layer], scoring: Scoring, budget: Budget) -> Ranking:
    return sort_paths(layers, scoring, budget) or CountedRanking(layers, scoring, budget)


def sort_paths(layers: list[Layer], scoring: Scoring, budget: Budget) -> SortedRanking | None:
    """List every path, or return None if there are too many."""
    states = scores = np.zeros(1, np.intp)
    chains = np.empty((1, len(layers)), np.intp)
    for place, layer in enumerate(layers):
        if (layer.bounds[states + 1] - layer.bounds[states]).sum() > MOST_TO_SORT:
            return None
        parents, edges = members(layer.bounds, states, budget, EDGE_COST)
        chains, states = chains[parents], layer.targets[edges]
        chains[:, place] = words = layer.words[edges]
        scores = scoring.extend(scores[parents], words)
    return SortedRanking(chains, scores, scoring)
