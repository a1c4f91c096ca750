"""Answers in order, a run at a time, for when the graph of them all would cost too much.

They come a level at a time, and on each level under a ceiling that rises as they are read.
A word's weight is its letters or its cost, whichever the order goes by. Knowing the least weight
that finishes each state, a walk forwards can leave out every word that must pass a ceiling.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.engine.answers import Order
from solver.engine.arrays import Flags
from solver.engine.errors import Budget
from solver.engine.graph import (
    Block,
    Layer,
    MoveIds,
    Moves,
    Reach,
    States,
    Weights,
    blocks_after,
    make_layer,
)
from solver.engine.ranking import CountedRanking, Scoring, SortedRanking, first_rank, sort_paths
from solver.engine.words import GRADE_OF, TIER_OF

NEVER = 30_000  # more than any answer weighs, and less than half of what 16 bits hold

# The level on which each order puts a word, by its traits.
LEVELS = {Order.FAMILIAR: GRADE_OF, Order.LIKELY: TIER_OF, Order.SHORTEST: 0 * TIER_OF}


class Lightest:
    """The answers of `length` words, two or more, whose last word is needed."""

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
    """Yield the answers of two words or more whose last word is needed."""
    levels, is_by_cost = LEVELS[order], order is Order.FAMILIAR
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
