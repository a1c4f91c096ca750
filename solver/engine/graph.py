"""The graph whose paths are the answers of one length, with nothing else in it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from solver.engine.array_types import MoveIds, Nodes, States
from solver.engine.arrays import Bounds, Flags, batches, group_bounds
from solver.engine.budget import Budget
from solver.engine.moves import Moves
from solver.engine.reach import Reach

# An edge is kept until the search ends, so its price is what bounds the memory.
EDGE_COST = 100


@dataclass(frozen=True)
class Layer:
    """The words that can stand at one place in an answer: edges, by source and then alphabet.

    The states on either side are numbered from 0. There is one before the first layer, and one
    after the last.
    """

    bounds: Bounds  # the edges of each source state
    sources: Nodes
    words: MoveIds
    targets: Nodes


def build_layers(
    moves: Moves, reach: Reach, start: int, length: int, budget: Budget
) -> list[Layer]:
    """Walk forwards from `start`, taking only words after which the end is still in reach."""
    layers = []
    states: States = np.array([start])
    for left in reversed(range(length)):
        sources, words = _edges(moves, states, reach.within(left), budget)
        bounds = group_bounds(sources, len(states))
        if left:
            reached = (states & moves.all_letters)[sources] | moves.states[words]
            states, targets = np.unique(reached, return_inverse=True)
        else:
            targets = np.zeros(len(words), np.intp)
        layers.append(Layer(bounds, sources, words, targets))
    return layers


def _edges(moves: Moves, states: States, in_reach: Flags, budget: Budget) -> tuple[Nodes, MoveIds]:
    """Return the pairs (position in `states`, word) that lead to a state in reach."""
    covered = states & moves.all_letters
    by_letter = group_bounds(states >> moves.width, len(moves.after)).tolist()
    sources, words = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    for following, (first, stop) in zip(moves.after, pairwise(by_letter), strict=True):
        if first == stop:
            continue
        choices = moves.states[following]
        budget.spend((stop - first) * len(choices))
        for batch in batches(first, stop, len(choices)):
            # Axes: state, word.
            leads_on = in_reach.take(covered[batch, None] | choices)
            rows, columns = np.divmod(leads_on.ravel().nonzero()[0], len(choices))
            budget.spend(len(rows) * EDGE_COST)
            sources.append(rows + batch.start)
            words.append(columns + following.start)
    return np.concatenate(sources), np.concatenate(words)
