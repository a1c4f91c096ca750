"""Answers of one word more than the fewest.

One that still works with a word taken out is padded, and is skipped.
"""

from collections.abc import Iterator

import numpy as np

from solver.engine.answers import Answer, Order
from solver.engine.array_types import MoveIds, Numbers
from solver.engine.arrays import Flags
from solver.engine.listing import Search
from solver.engine.moves import Moves
from solver.engine.runs import runs_of

FIRST_SCAN, LARGEST_SCAN = 64, 8192  # answers that are checked for padding at once


def unpadded_page(
    search: Search, length: int, order: Order, offset: int, limit: int
) -> tuple[Answer, ...]:
    chains = np.empty((0, length), np.intp)
    for found in _unpadded(search, length, order):
        chains = np.concatenate([chains, found])
        if len(chains) >= offset + limit:
            break
    return search.answers(chains[offset : offset + limit])


def _unpadded(search: Search, length: int, order: Order) -> Iterator[Numbers]:
    """Yield the answers in order, some at a time. Axes: answer, place in the answer."""
    scan = FIRST_SCAN
    for run in runs_of(search.moves, search.start, length, order, search.budget):
        offset = 0
        while offset < run.size:
            chains = run.page(offset, scan)
            yield run.moves.numbers[chains[~_are_padded(search, run.moves, chains)]]
            offset, scan = offset + scan, min(2 * scan, LARGEST_SCAN)


def _are_padded(search: Search, moves: Moves, chains: MoveIds) -> Flags:
    """Return, for each answer, whether it still works with one of its found words taken out."""
    # Axes: answer, place in the answer.
    covers = moves.covers[chains] & moves.board_letters
    # The rest still link up if the word ends as it starts, or stands at an end of the chain.
    is_free = (moves.firsts == moves.states >> moves.width)[chains]
    is_free[:, -1] = True
    is_free[:, 0] |= not search.query.played
    is_padded = np.zeros(len(chains), np.bool_)
    for place in range(chains.shape[1]):
        others = np.bitwise_or.reduce(np.delete(covers, place, axis=1), axis=1) | search.start
        is_padded |= is_free[:, place] & (others & moves.board_letters == moves.board_letters)
    return is_padded
