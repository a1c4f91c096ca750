"""Small array helpers that know nothing of the puzzle."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.engine.errors import Budget

Ints: TypeAlias = NDArray[Any]  # of any width
Positions: TypeAlias = Ints  # in another array
Bounds: TypeAlias = Ints  # group g owns the rows from bounds[g] up to bounds[g + 1]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]

# Temporary arrays of this many cells stay in the processor's cache, and bound the memory.
BATCH_CELLS = 1 << 16


def pack(flags: Flags) -> Bits:
    """Pack 64 flags to an integer along the last axis, whose length is a multiple of 64."""
    return np.packbits(flags, axis=-1, bitorder="little").view("<u8")


def unpack(bits: Bits) -> Flags:
    """Undo `pack`, and flatten the result."""
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(np.bool_)


def set_bits(bits: Bits) -> Positions:
    """Return the positions of the ones in a bitset that is mostly zeros."""
    octets = bits.view(np.uint8)
    used = (octets != 0).nonzero()[0]
    ones = np.unpackbits(octets[used], bitorder="little").view(np.bool_).nonzero()[0]
    return (used[ones >> 3] << 3) | (ones & 7)


def batches(start: int, stop: int, width: int) -> Iterator[slice]:
    """Cut rows of `width` cells into batches of about BATCH_CELLS."""
    rows = max(1, BATCH_CELLS // max(1, width))
    for first in range(start, stop, rows):
        yield slice(first, min(first + rows, stop))


def group_bounds(sorted_groups: Ints, count: int) -> Bounds:
    return sorted_groups.searchsorted(np.arange(count + 1, dtype=sorted_groups.dtype))


def members(
    bounds: Bounds, groups: Positions, budget: Budget, cost: int
) -> tuple[Positions, Positions]:
    """Return every row of each group, as (position in `groups`, row). Each row costs `cost`."""
    stops = bounds[1:][groups]
    sizes = stops - bounds[groups]
    ends = sizes.cumsum()
    budget.spend(int(ends[-1]) * cost if len(ends) else 0)
    positions = np.arange(len(groups)).repeat(sizes)
    return positions, np.arange(len(positions)) + (stops - ends)[positions]


def sum_by_key(keys: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Return the distinct keys in order, and the sum of the values of each."""
    order = keys.argsort()
    keys = keys[order]
    firsts = _first_of_each(keys)
    return keys[firsts], np.add.reduceat(values[order], firsts)


def distinct(values: Ints) -> Ints:
    """Do what `np.unique` does, in a third of its time on the short arrays of a usual board."""
    values = np.sort(values)
    return values[_first_of_each(values)]


def _first_of_each(in_order: Ints) -> Positions:
    is_first = np.empty(len(in_order), np.bool_)
    is_first[:1], is_first[1:] = True, in_order[1:] != in_order[:-1]
    return is_first.nonzero()[0]
