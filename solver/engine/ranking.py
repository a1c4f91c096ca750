"""The paths of the graph, in order. A few are simply sorted; more than that are counted."""

from typing import Protocol

import numpy as np

from solver.engine.arrays import members
from solver.engine.budget import Budget
from solver.engine.counting import Counted
from solver.engine.graph import EDGE_COST, Layer
from solver.engine.kinds import MoveIds, Ranks
from solver.engine.scoring import UNRANKED, Scoring

MOST_TO_SORT = 4000


class Ranking(Protocol):
    total: int

    def page(self, offset: int, limit: int) -> MoveIds:
        """Axes: answer, place in the answer."""


class Sorted:
    def __init__(self, chains: MoveIds, ranks: Ranks) -> None:
        self._chains = chains
        self._order = ranks.argsort(kind="stable")  # stable keeps the alphabetical order
        self.total = int(np.count_nonzero(ranks < UNRANKED))

    def page(self, offset: int, limit: int) -> MoveIds:
        return self._chains[self._order[offset : offset + limit]]


def rank_paths(layers: list[Layer], scoring: Scoring, budget: Budget) -> Ranking:
    states = scores = np.zeros(1, np.intp)
    chains = np.empty((1, len(layers)), np.intp)
    for place, layer in enumerate(layers):
        if (layer.bounds[states + 1] - layer.bounds[states]).sum() > MOST_TO_SORT:
            return Counted(layers, scoring, budget)
        parents, edges = members(layer.bounds, states, budget, EDGE_COST)
        chains, states = chains[parents], layer.targets[edges]
        chains[:, place] = words = layer.words[edges]
        scores = scoring.extend(scores[parents], words)
    return Sorted(chains, scoring.rank(scores))
