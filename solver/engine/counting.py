"""Counting the paths of the graph by rank, so that any page can be listed without the rest."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from solver.engine.array_types import Counts, MoveIds, Nodes, Ranks, Scores
from solver.engine.arrays import Bounds, Positions, group_bounds, members, sum_by_key
from solver.engine.budget import Budget
from solver.engine.graph import EDGE_COST, Layer
from solver.engine.scoring import SCORE_BITS, Ordering, Scoring

JOIN_COST = 12
EDGES_PER_JOIN = 4096


@dataclass(frozen=True)
class Tails:
    """For each state, how many ways there are to finish with each score."""

    bounds: Bounds  # the rows of each state
    scores: Scores
    counts: Counts


FINISHED = Tails(bounds=np.array([0, 1]), scores=np.array([0]), counts=np.array([1]))


class CountedRanking:
    def __init__(self, layers: list[Layer], scoring: Scoring, budget: Budget) -> None:
        self._layers = layers
        self._scoring = scoring
        self._budget = budget
        self._tails = [FINISHED]
        for layer in reversed(layers):
            self._tails.insert(0, self._tails_before(layer, self._tails[0]))
        self.total = int(self._tails[0].counts.sum())

    def count(self, order: Ordering, below: int) -> int:
        whole = self._tails[0]
        return int(whole.counts[self._scoring.rank(whole.scores, order) < below].sum())

    def page(self, order: Ordering, offset: int, limit: int) -> MoveIds:
        """Grow chains a word at a time, each aimed at one rank.

        Only those whose answers fall on the page are kept: never more than `limit`.
        """
        whole = self._tails[0]
        ranks, counts = sum_by_key(self._scoring.rank(whole.scores, order), whole.counts)
        kept, offset = _on_page(counts, offset, limit)
        ranks = ranks[kept]
        states = scores = np.zeros(len(kept), np.intp)
        chains = np.empty((len(kept), len(self._layers)), np.intp)
        for place, (layer, tails) in enumerate(zip(self._layers, self._tails[1:], strict=True)):
            parents, edges = members(layer.bounds, states, self._budget, EDGE_COST)
            words, states, ranks = layer.words[edges], layer.targets[edges], ranks[parents]
            scores = self._scoring.extend(scores[parents], words)
            ways = self._count_ways(order, tails, states, scores, ranks)
            kept, offset = _on_page(ways, offset, limit)
            states, scores, ranks = states[kept], scores[kept], ranks[kept]
            chains = chains[parents[kept]]
            chains[:, place] = words[kept]
        return chains

    def _count_ways(
        self, order: Ordering, tails: Tails, states: Nodes, scores: Scores, ranks: Ranks
    ) -> Counts:
        """Return the number of ways to finish each chain at its rank."""
        ways = np.zeros(len(states), tails.counts.dtype)
        for first in range(0, len(states), EDGES_PER_JOIN):
            batch = slice(first, first + EDGES_PER_JOIN)
            chains, rows = members(tails.bounds, states[batch], self._budget, JOIN_COST)
            whole_scores = self._scoring.join(scores[batch][chains], tails.scores[rows])
            fits = self._scoring.rank(whole_scores, order) == ranks[batch][chains]
            np.add.at(ways[batch], chains[fits], tails.counts[rows[fits]])
        return ways

    def _tails_before(self, layer: Layer, after: Tails) -> Tails:
        counts = after.counts
        if int(counts.sum()) * len(layer.words) >= (1 << 63):
            counts = counts.astype(object)  # Python's integers cannot overflow
        keys, sums = [], []
        for edges in _edge_batches(layer):
            joined, rows = members(after.bounds, layer.targets[edges], self._budget, JOIN_COST)
            scores = self._scoring.extend(after.scores[rows], layer.words[edges][joined])
            states = layer.sources[edges][joined]
            key, total = sum_by_key((states << SCORE_BITS) | scores, counts[rows])
            keys.append(key)
            sums.append(total)
        key = np.concatenate(keys)
        bounds = group_bounds(key >> SCORE_BITS, len(layer.bounds) - 1)
        return Tails(bounds, key & ((1 << SCORE_BITS) - 1), np.concatenate(sums))


def _edge_batches(layer: Layer) -> list[slice]:
    """Cut the edges into batches, between states, so that each join stays small."""
    cuts = layer.bounds[layer.sources[EDGES_PER_JOIN::EDGES_PER_JOIN]].tolist()
    return [slice(*span) for span in pairwise([0, *cuts, None])]


def _on_page(counts: Counts, offset: int, limit: int) -> tuple[Positions, int]:
    """Return the runs of answers that overlap the page, and its offset within the first."""
    ends = counts.cumsum()
    first, last = ends.searchsorted([offset, offset + limit - 1], side="right").tolist()
    kept = counts[first : last + 1].nonzero()[0] + first
    return kept, (offset - int(ends[first - 1])) if first else offset
