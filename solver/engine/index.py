"""The arrays of a lexicon: how they are built, and how they lie in a file."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from mmap import mmap
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from solver.engine.arrays import Bits, Bounds, pack
from solver.engine.coding import Coding, coding_of
from solver.engine.languages import LANGUAGES, Language
from solver.engine.traits import TRAITS
from solver.engine.words import Tier, Word

WORDS_PER_PASS = 1 << 13

# The character after a word is the number of its traits, which sorts before any letter.
# A word that comes with a tier alone is as familiar as that tier.
ENDINGS: dict[tuple[object, ...], str] = {traits: chr(n) for n, traits in enumerate(TRAITS)}
ENDINGS |= {(tier,): ENDINGS[tier, False, tier, False] for tier in Tier}

HEADER = np.dtype([("words", "u8"), ("characters", "u8"), ("checksum", "u8"), ("language", "S8")])


class Index(NamedTuple):
    """A lexicon's arrays, in their order in a file. Words are numbered alphabetically."""

    starts: Bounds  # of each word in `text`
    facts: NDArray[np.void]
    withheld: Bits  # a bit for each word that is not offered
    rows: Bits  # axes: letter or pair, word (one bit each)
    costs: NDArray[np.uint8]
    text: NDArray[np.uint8]  # every word, each followed by its ending


def build_index(
    words: Iterable[Word | tuple[str, Tier]], cost_of: Callable[[str], int] | None, coding: Coding
) -> Index:
    entries = sorted(word[0] + ENDINGS[word[1:]] for word in words)
    costs = bytes(cost_of(entry[:-1]) for entry in entries) if cost_of else None
    text = np.frombuffer("".join(entries).encode(coding.encoding), np.uint8)
    del entries
    ends = (text < ord("a")).nonzero()[0]
    count, starts = len(ends), np.concatenate([[0], ends + 1]).astype(np.int64)
    facts = np.zeros(count, coding.facts)
    facts["traits"] = text[ends]
    facts["length"] = ends - starts[:-1]
    facts["first"] = coding.code_of_byte[text[starts[:-1]]]
    facts["last"] = coding.code_of_byte[text[ends - 1]]
    withheld = pack(np.arange(padded(count)) >= count)
    rows = np.empty((coding.rows, len(withheld)), np.uint64)
    cost_array = np.frombuffer(costs, np.uint8) if costs else facts["length"].copy()
    index = Index(starts, facts, withheld, rows, cost_array, text)
    for first in range(0, count, WORDS_PER_PASS):
        _fill_in(index, coding, first, min(first + WORDS_PER_PASS, count))
    return index


def file_parts(index: Index, language: Language) -> Iterator[memoryview]:
    checksum = 0
    for array in index:
        checksum = zlib.crc32(array.data, checksum)
    header = np.array([(len(index.facts), len(index.text), checksum, language.code)], HEADER)
    return (array.data for array in (header, *index))


def read_index(data: bytes | mmap) -> tuple[Index, Language]:
    """Return arrays that share the memory of `data`. Raise `ValueError` if it is damaged."""
    count, characters, checksum, code = np.frombuffer(data, HEADER, 1)[0].item()
    offset, language = HEADER.itemsize, LANGUAGES.get(code.decode())
    is_whole = zlib.crc32(memoryview(data)[offset:]) == checksum and count + characters <= len(data)
    if not (is_whole and language):
        raise ValueError("the index is damaged")
    coding, width = coding_of(language), padded(count) // 64
    kinds: list[DTypeLike] = ["i8", coding.facts, "u8", "u8", "u1", "u1"]
    sizes = [count + 1, count, width, coding.rows * width, count, characters]
    arrays = []
    for kind, size in zip(kinds, sizes, strict=True):
        arrays.append(np.frombuffer(data, kind, size, offset))
        offset += arrays[-1].nbytes
    if offset != len(data):
        raise ValueError("the index has the wrong size")
    starts, facts, withheld, rows, costs, text = arrays
    return Index(starts, facts, withheld, rows.reshape(coding.rows, width), costs, text), language


def padded(count: int) -> int:
    return count + (-count % 64)


def _fill_in(index: Index, coding: Coding, first: int, stop: int) -> None:
    """Fill in the rows and the sets of letters for the words from `first` up to `stop`."""
    starts = index.starts[first : stop + 1]
    codes = coding.code_of_byte.take(index.text[starts[0] : starts[-1]]).astype(np.uint32)
    owners = np.arange(stop - first).repeat(np.diff(starts))
    is_letter = codes < coding.end
    has = np.zeros((coding.rows, padded(stop - first)), np.bool_)
    has[np.where(is_letter, codes, coding.spare_row), owners] = True
    has[coding.pair_row[codes[:-1], codes[1:]], owners[:-1]] = True
    index.rows[:, first // 64 : padded(stop) // 64] = pack(has)
    letter_bits = is_letter.astype(coding.facts["letters"]) << codes
    letter_sets = np.bitwise_or.reduceat(letter_bits, starts[:-1] - starts[0])
    index.facts["letters"][first:stop] = letter_sets
