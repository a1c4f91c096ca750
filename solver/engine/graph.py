"""The graph whose paths are the answers of one length, with nothing else in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver.engine.array_types import MoveIds, Nodes, States
from solver.engine.arrays import Bounds, Flags, batches, distinct, group_bounds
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


class Block(NamedTuple):
    """Some states that end with one letter, and every word that may follow them."""

    states: slice
    words: slice
    reached: States  # axes: state, word


def build_layers(
    moves: Moves, reach: Reach, start: int, length: int, budget: Budget
) -> list[Layer]:
    """Walk forwards from `start`, taking only words after which the end is still in reach."""
    layers = []
    states: States = np.array([start])
    for left in reversed(range(length)):
        in_reach = reach.within(left)
        chosen = ((b, in_reach.take(b.reached)) for b in blocks_after(moves, states, budget))
        layer, states = make_layer(moves, states, chosen, budget, is_last=not left)
        layers.append(layer)
    return layers


def blocks_after(moves: Moves, states: States, budget: Budget) -> Iterator[Block]:
    """Yield every way to play one more word from these states, which are in order."""
    covered = states & moves.all_letters
    by_letter = group_bounds(states >> moves.width, len(moves.after)).tolist()
    for words, (first, stop) in zip(moves.after, pairwise(by_letter), strict=True):
        if first < stop and words.start < words.stop:
            choices = moves.states[words]
            budget.spend((stop - first) * len(choices))
            for batch in batches(first, stop, len(choices)):
                yield Block(batch, words, covered[batch, None] | choices)


def make_layer(
    moves: Moves,
    states: States,
    chosen: Iterable[tuple[Block, Flags]],
    budget: Budget,
    *,
    is_last: bool,
) -> tuple[Layer, States]:
    """Return the layer of the chosen cells of each block, and the states that it leads to."""
    source_parts, word_parts = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    for block, is_chosen in chosen:
        rows, columns = np.divmod(is_chosen.ravel().nonzero()[0], is_chosen.shape[1])
        budget.spend(len(rows) * EDGE_COST)
        source_parts.append(rows + block.states.start)
        word_parts.append(columns + block.words.start)
    sources, words = np.concatenate(source_parts), np.concatenate(word_parts)
    bounds = group_bounds(sources, len(states))
    if is_last:
        return Layer(bounds, sources, words, np.zeros(len(words), np.intp)), states[:0]
    reached = (states & moves.all_letters)[sources] | moves.states[words]
    states = distinct(reached)
    return Layer(bounds, sources, words, states.searchsorted(reached)), states
