"""Putting answers in order: by sorting a few, counting more by rank, or reading runs of very many.

A chain's score packs all that its rank depends on: its cost, its letters, and the tier and grade of
its worst word. Joining two chains adds the first two and ORs the rest. Answers of one rank go in
alphabetical order.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from solver.engine.answers import Order
from solver.engine.arrays import Bounds, Flags, Ints, Positions, group_bounds, members, sum_by_key
from solver.engine.errors import Budget
from solver.engine.graph import (
    EDGE_COST,
    Block,
    Layer,
    MoveIds,
    Moves,
    Nodes,
    Reach,
    States,
    Weights,
    blocks_after,
    make_layer,
)
from solver.engine.words import GRADE_OF, TIER_OF, Grade, Tier

Scores: TypeAlias = Ints  # all that a chain's rank depends on, packed
Ranks: TypeAlias = Ints  # the lower, the earlier an answer is listed
Counts: TypeAlias = Ints  # of chains; past 64 bits they are Python's own integers

# An order, or the one that finds the shortest answer whose words are all safe and familiar.
Ordering: TypeAlias = Order | Literal["shortest familiar"]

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
    "shortest familiar": (WORST_GRADE > Grade.COMMON) * LEVEL,
}

JOIN_COST = 12
EDGES_PER_JOIN = 4096

MOST_TO_SORT = 4000

NEVER = 30_000  # more than any answer weighs, and less than half of what 16 bits hold

# The level on which each order puts a word, by its traits.
WORD_LEVELS = {Order.FAMILIAR: GRADE_OF, Order.LIKELY: TIER_OF, Order.SHORTEST: 0 * TIER_OF}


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


class Tails(NamedTuple):
    """For each state, how many ways there are to finish with each score."""

    bounds: Bounds  # the rows of each state
    scores: Scores
    counts: Counts


FINISHED = Tails(bounds=np.array([0, 1]), scores=np.array([0]), counts=np.array([1]))


class CountedRanking:
    """The paths of a graph, counted by rank so that any page can be listed without the rest."""

    def __init__(self, layers: list[Layer], scoring: Scoring, budget: Budget) -> None:
        self._layers = layers
        self._scoring = scoring
        self._budget = budget
        self._tails = [FINISHED]
        for layer in reversed(layers):
            self._tails.insert(0, self._tails_before(layer, self._tails[0]))
        self.total = int(self._tails[0].counts.sum())

    def count(self, order: Ordering, below: int) -> int:
        """Return how many answers have a rank under `below`."""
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


@dataclass(frozen=True)
class SortedRanking:
    """Every path of a small graph. It is read just as a `CountedRanking` is."""

    total: int
    _chains: MoveIds
    _scores: Scores
    _scoring: Scoring

    def count(self, order: Ordering, below: int) -> int:
        return int(np.count_nonzero(self._scoring.rank(self._scores, order) < below))

    def page(self, order: Ordering, offset: int, limit: int) -> MoveIds:
        ranks = self._scoring.rank(self._scores, order)
        # A stable sort keeps the alphabetical order.
        return self._chains[ranks.argsort(kind="stable")[offset : offset + limit]]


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
    return SortedRanking(len(chains), chains, scores, scoring)


class Lightest:
    """The answers of `length` words, two or more, whose last word is needed.

    A word's weight is its letters or its cost, whichever the order goes by. Knowing the least
    weight that finishes each state, a walk can leave out every word that must pass a ceiling.
    """

    def __init__(
        self, moves: Moves, start: int, length: int, weights: Weights, budget: Budget
    ) -> None:
        self._moves = moves
        self._start = start
        self._weights = weights.astype(np.uint16)
        self._budget = budget
        self.has_left_some_out = False  # of the last layers that were built
        # Table n has the least weight with which exactly n more words finish each state.
        self._tables = [self._finished(), self._one_word()]
        for states in reversed(self._frontiers(Reach(moves, budget), length)):
            self._tables.append(self._one_more_word(states))
        self.least = int(self._tables.pop()[start])  # NEVER if there is no answer

    def layers_up_to(self, ceiling: int) -> list[Layer]:
        """Return a graph that has every answer of that weight or less, and few others."""
        self.has_left_some_out = False
        layers = []
        states: States = np.array([self._start])
        spent = np.zeros(1, np.uint16)  # the least weight that leads to each state
        for table in reversed(self._tables):
            chosen = self._under(ceiling, states, spent, table)
            is_last = table is self._tables[0]
            layer, states = make_layer(self._moves, states, chosen, self._budget, is_last=is_last)
            layers.append(layer)
            so_far = spent[layer.sources] + self._weights[layer.words]
            spent = np.full(max(1, len(states)), NEVER, np.uint16)
            np.minimum.at(spent, layer.targets, so_far)
        return layers

    def _under(
        self, ceiling: int, states: States, spent: Weights, table: Weights
    ) -> Iterator[tuple[Block, Flags]]:
        for block in blocks_after(self._moves, states, self._budget):
            # Axes: state, word.
            totals = self._to_finish(block, table) + spent[block.states, None]
            is_under = totals <= min(ceiling, NEVER - 1)
            if np.count_nonzero(totals < NEVER) > np.count_nonzero(is_under):
                self.has_left_some_out = True
            yield block, is_under

    def _frontiers(self, reach: Reach, length: int) -> list[States]:
        """Return the states that an answer may pass with two words or more to go, step by step."""
        frontiers = [np.array([self._start])]
        for left in range(length - 1, 1, -1):
            is_reached = np.zeros_like(reach.within(left))
            for block in blocks_after(self._moves, frontiers[-1], self._budget):
                is_reached[block.reached] = True
            frontiers.append((is_reached & reach.within(left)).nonzero()[0])
        return frontiers

    def _finished(self) -> Weights:
        table = self._new_table()
        table[self._moves.all_letters :: 1 << self._moves.width] = 0
        return table

    def _one_word(self) -> Weights:
        """Return table 1. A word finishes every state that lacks only letters which it has."""
        moves, table = self._moves, self._new_table()
        exact = (moves.firsts << moves.width) | (moves.covers ^ moves.all_letters)
        np.minimum.at(table, exact, self._weights)
        for letter in range(moves.width):
            # Axes: the bits above this letter's, whether it is covered, the bits below.
            halves = table.reshape(-1, 2, 1 << letter)
            np.minimum(halves[:, 1], halves[:, 0], out=halves[:, 1])
        # Once the board is used up, a further word would only be padding.
        for covered in (moves.board_letters, moves.all_letters):
            table[covered :: 1 << moves.width] = NEVER
        return table

    def _one_more_word(self, states: States) -> Weights:
        table = self._new_table()
        for block in blocks_after(self._moves, states, self._budget):
            least = self._to_finish(block, self._tables[-1]).min(axis=1)
            table[states[block.states]] = np.minimum(least, NEVER)
        return table

    def _to_finish(self, block: Block, table: Weights) -> Weights:
        return table.take(block.reached) + self._weights[block.words]

    def _new_table(self) -> Weights:
        self._budget.spend(self._moves.state_count)
        return np.full(self._moves.state_count, NEVER, np.uint16)


class Run(NamedTuple):
    """Some answers that follow one another: those of a ranking from `first` on."""

    moves: Moves
    ranking: SortedRanking | CountedRanking
    order: Order
    first: int
    size: int

    def page(self, offset: int, limit: int) -> MoveIds:
        return self.ranking.page(self.order, self.first + offset, min(limit, self.size - offset))


def runs_of(moves: Moves, start: int, length: int, order: Order, budget: Budget) -> Iterator[Run]:
    """Yield the answers of two words or more whose last word is needed, without a graph of all.

    They come a level at a time, and on each level under a ceiling that rises as they are read.
    """
    levels, is_by_cost = WORD_LEVELS[order], order is Order.FAMILIAR
    for level in np.unique(levels[moves.facts["traits"]]).tolist():
        part = moves.only(levels <= level)
        scoring = Scoring(part, by_cost=is_by_cost)
        weights = part.costs if is_by_cost else part.facts["length"]
        lightest = Lightest(part, start, length, weights, budget)
        floor, ceiling = 0, lightest.least
        while ceiling < NEVER:
            layers = lightest.layers_up_to(ceiling)
            ranking = sort_paths(layers, scoring, budget) or CountedRanking(layers, scoring, budget)
            above = ceiling + 1 if lightest.has_left_some_out else NEVER
            first = ranking.count(order, below=first_rank(order, level, floor))
            stop = ranking.count(order, below=first_rank(order, level, above))
            yield Run(part, ranking, order, first, stop - first)
            floor, ceiling = above, above + (ceiling - lightest.least) // 2
