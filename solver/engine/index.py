"""The arrays of a lexicon: how they are built, and how they lie in a file."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from mmap import mmap
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from solver.engine.array_types import Codes
from solver.engine.arrays import Bits, Bounds, Positions, pack
from solver.engine.traits import TRAITS
from solver.engine.words import Tier, Word

ALPHABET = len(ascii_lowercase)
CODE = {letter: code for code, letter in enumerate(ascii_lowercase)}
END = ALPHABET  # the code of the character that ends a word
WORDS_PER_PASS = 1 << 13

# The character after a word is the number of its traits, which sorts before any letter.
# A word that comes with a tier alone is as familiar as that tier.
ENDINGS: dict[tuple[object, ...], str] = {traits: chr(n) for n, traits in enumerate(TRAITS)}
ENDINGS |= {(tier,): ENDINGS[tier, False, tier, False] for tier in Tier}

# What the search needs of a word, in eight bytes that one read fetches. Bit 0 of `letters` is a.
FACTS = np.dtype(
    [("letters", "u4"), ("first", "u1"), ("last", "u1"), ("length", "u1"), ("traits", "u1")]
)
ARRAY_TYPES: list[DTypeLike] = ["i8", FACTS, "u8", "u8", "u1", "u1"]  # of the arrays of an Index
HEADER = np.dtype([("words", "u8"), ("characters", "u8"), ("checksum", "u8")])

# There is a row for each letter, then one for each unordered pair of neighbours.
PAIRS = list(combinations(range(ALPHABET), 2))
DOUBLE_ROW = ALPHABET + len(PAIRS)  # any letter beside itself
SPARE_ROW = DOUBLE_ROW + 1  # takes what involves END; never read
ROWS = SPARE_ROW + 1


def _pair_rows() -> Positions:
    rows = np.full((ALPHABET + 1, ALPHABET + 1), SPARE_ROW)
    for row, (first, second) in enumerate(PAIRS, start=ALPHABET):
        rows[first, second] = rows[second, first] = row
    np.fill_diagonal(rows[:ALPHABET, :ALPHABET], DOUBLE_ROW)
    return rows


PAIR_ROW = _pair_rows()


class Index(NamedTuple):
    """A lexicon's arrays, in their order in a file. Words are numbered alphabetically."""

    starts: Bounds  # of each word in `text`
    facts: NDArray[np.void]
    withheld: Bits  # a bit for each word that is not offered
    rows: Bits  # axes: letter or pair, word (one bit each)
    costs: NDArray[np.uint8]
    text: NDArray[np.uint8]  # every word, each followed by its ending


def build_index(
    words: Iterable[Word | tuple[str, Tier]], cost_of: Callable[[str], int] | None
) -> Index:
    entries = sorted(word[0] + ENDINGS[word[1:]] for word in words)
    costs = bytes(cost_of(entry[:-1]) for entry in entries) if cost_of else None
    text = np.frombuffer("".join(entries).encode("ascii"), np.uint8)
    del entries
    ends = (text < ord("a")).nonzero()[0]
    count, starts = len(ends), np.concatenate([[0], ends + 1]).astype(np.int64)
    facts = np.empty(count, FACTS)
    facts["traits"] = text[ends]
    facts["length"] = ends - starts[:-1]
    facts["first"] = codes_of(text[starts[:-1]])
    facts["last"] = codes_of(text[ends - 1])
    withheld = pack(np.arange(padded(count)) >= count)
    rows = np.empty((ROWS, len(withheld)), np.uint64)
    cost_array = np.frombuffer(costs, np.uint8) if costs else facts["length"].copy()
    index = Index(starts, facts, withheld, rows, cost_array, text)
    for first in range(0, count, WORDS_PER_PASS):
        _fill_in(index, first, min(first + WORDS_PER_PASS, count))
    return index


def file_parts(index: Index) -> Iterator[memoryview]:
    checksum = 0
    for array in index:
        checksum = zlib.crc32(array.data, checksum)
    header = np.array([(len(index.facts), len(index.text), checksum)], HEADER)
    return (array.data for array in (header, *index))


def read_index(data: bytes | mmap) -> Index:
    """Return arrays that share the memory of `data`. Raise `ValueError` if it is damaged."""
    count, characters, checksum = np.frombuffer(data, HEADER, 1).item()
    offset = HEADER.itemsize
    if zlib.crc32(memoryview(data)[offset:]) != checksum or count + characters > len(data):
        raise ValueError("the index is damaged")
    width = padded(count) // 64
    arrays = []
    for kind, size in zip(
        ARRAY_TYPES,
        (count + 1, count, width, ROWS * width, count, characters),
        strict=True,
    ):
        arrays.append(np.frombuffer(data, kind, size, offset))
        offset += arrays[-1].nbytes
    if offset != len(data):
        raise ValueError("the index has the wrong size")
    starts, facts, withheld, rows, costs, text = arrays
    return Index(starts, facts, withheld, rows.reshape(ROWS, width), costs, text)


def codes_of(characters: NDArray[np.uint8]) -> Codes:
    return np.minimum(characters - ord("a"), END)  # endings wrap round to above z


def padded(count: int) -> int:
    return count + (-count % 64)


def _fill_in(index: Index, first: int, stop: int) -> None:
    """Fill in the rows and the sets of letters for the words from `first` up to `stop`."""
    starts = index.starts[first : stop + 1]
    codes = codes_of(index.text[starts[0] : starts[-1]]).astype(np.uint32)
    owners = np.arange(stop - first).repeat(np.diff(starts))
    is_letter = codes < ALPHABET
    has = np.zeros((ROWS, padded(stop - first)), np.bool_)
    has[np.where(is_letter, codes, SPARE_ROW), owners] = True
    has[PAIR_ROW[codes[:-1], codes[1:]], owners[:-1]] = True
    index.rows[:, first // 64 : padded(stop) // 64] = pack(has)
    letter_bits = is_letter.astype(np.uint32) << codes
    letter_sets = np.bitwise_or.reduceat(letter_bits, starts[:-1] - starts[0])
    index.facts["letters"][first:stop] = letter_sets
