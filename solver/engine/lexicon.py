"""A word list, indexed so that a board's playable words are found without reading the rest."""

import zlib
from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from copy import copy
from functools import cache, cached_property
from itertools import combinations
from mmap import mmap
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from solver.engine.arrays import Bits, Bounds, Flags, Ints, members, pack, set_bits
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.languages import ENGLISH, LANGUAGES, Language
from solver.engine.words import GRADE_OF, TRAITS, Grade, Tier, Word

Numbers: TypeAlias = Ints  # words, by their place in a lexicon
Rulings: TypeAlias = Mapping[str, Tier | None]  # None blocks the word

WORDS_PER_PASS = 1 << 13

# The character after a word is the number of its traits, which sorts before any letter.
# A word that comes with a tier alone is as familiar as that tier.
ENDINGS: dict[tuple[object, ...], str] = {traits: chr(n) for n, traits in enumerate(TRAITS)}
ENDINGS |= {(tier,): ENDINGS[tier, tier, False] for tier in Tier}

HEADER = np.dtype([("words", "u8"), ("characters", "u8"), ("checksum", "u8"), ("language", "S8")])


class Coding:
    """Letters have codes from 0, in the order of the alphabet. Anything else has the code `end`.

    An index has a row for each letter, and then one for each unordered pair of neighbours.
    """

    def __init__(self, language: Language) -> None:
        alphabet = language.alphabet
        self.encoding = "ascii" if alphabet.isascii() else language.encodings[0]
        self.end = len(alphabet)
        self.code_of_letter = {letter: code for code, letter in enumerate(alphabet)}
        self.code_of_byte = np.full(256, self.end, np.uint8)
        self.code_of_byte[list(alphabet.encode(self.encoding))] = range(self.end)

        # What the search needs of a word. With under 32 letters, one read of 8 bytes fetches it.
        small = [(name, "u1") for name in ("first", "last", "length", "traits")]
        self.facts = np.dtype([("letters", np.min_scalar_type(1 << self.end)), *small], align=True)

        pairs = list(combinations(range(self.end), 2))
        self.double_row = self.end + len(pairs)  # any letter beside itself
        self.spare_row = self.double_row + 1  # takes what involves `end`, and is never read
        self.rows = self.spare_row + 1
        self.pair_row = np.full((self.end + 1, self.end + 1), self.spare_row)
        for row, (first, second) in enumerate(pairs, start=self.end):
            self.pair_row[first, second] = self.pair_row[second, first] = row
        np.fill_diagonal(self.pair_row[: self.end, : self.end], self.double_row)

    def codes(self, letters: str) -> list[int]:
        return [self.code_of_letter.get(letter, self.end) for letter in letters]


coding_of = cache(Coding)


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


class Lexicon:
    """Words of one language's letters, numbered in alphabetical order.

    `overrides` outrank the index and leave it alone, and None blocks a word. A word that they offer
    has a number only in the lexicon that `on` returns.
    """

    overrides: Mapping[str, Word | None] = {}

    def __init__(
        self,
        words: Iterable[Word | tuple[str, Tier]],
        cost_of: Callable[[str], int] | None = None,
        language: Language = ENGLISH,
    ) -> None:
        """Index the words. Without `cost_of`, each costs as much as it has letters."""
        self.language = language
        self._index = build_index(words, cost_of, self.coding)

    @classmethod
    def from_file(cls, data: bytes | mmap) -> Self:
        """Open what `file_parts` wrote, without a copy. Raise `ValueError` if it is damaged."""
        count, characters, checksum, code = np.frombuffer(data, HEADER, 1)[0].item()
        offset = HEADER.itemsize
        is_whole = zlib.crc32(memoryview(data)[offset:]) == checksum
        if not is_whole or count + characters > len(data) or code.decode() not in LANGUAGES:
            raise ValueError("the index is damaged")
        lexicon = cls.__new__(cls)
        lexicon.language = LANGUAGES[code.decode()]
        coding, width = lexicon.coding, padded(count) // 64
        kinds: list[DTypeLike] = ["i8", coding.facts, "u8", "u8", "u1", "u1"]
        sizes = [count + 1, count, width, coding.rows * width, count, characters]
        arrays = []
        for kind, size in zip(kinds, sizes, strict=True):
            arrays.append(np.frombuffer(data, kind, size, offset))
            offset += arrays[-1].nbytes
        if offset != len(data):
            raise ValueError("the index has the wrong size")
        index = Index(*arrays)
        lexicon._index = index._replace(rows=index.rows.reshape(coding.rows, width))
        return lexicon

    def file_parts(self) -> Iterator[memoryview]:
        checksum = 0
        for array in self._index:
            checksum = zlib.crc32(array.data, checksum)
        header = np.array(
            [(len(self), len(self._index.text), checksum, self.language.code)], HEADER
        )
        return (array.data for array in (header, *self._index))

    def ruled(self, rulings: Rulings, accepted: Iterable[str] = ()) -> Self:
        """Return a lexicon with these rulings, whose own `accepted` words are safe."""
        doubted = (word for word in map(self.word, accepted) if word and word.tier > Tier.COMMON)
        safe = {word.text: word._replace(tier=Tier.COMMON) for word in doubted}
        ruled = {
            text: None if tier is None else Word(text, tier, tier) for text, tier in rulings.items()
        }
        return self._overridden(safe | ruled)

    def on(self, board: Board) -> "Lexicon":
        """Return a lexicon in which each of the board's playable words has a number."""
        if not self.overrides:
            return self
        narrowed = self._overridden({t: self.overrides[t] for t in board.playable(self.overrides)})
        if not (offered := narrowed._offered_by_overrides(board)):
            return narrowed
        numbers = narrowed.playable(board)
        costs = dict(zip(self.texts(numbers), self.costs[numbers].tolist(), strict=True))
        words = [*self.words(numbers), *offered]
        # Staff or the editor have chosen such a word, so it costs only its letters.
        return Lexicon(words, lambda text: costs.get(text, len(text)), self.language)

    def __len__(self) -> int:
        return len(self.facts)

    @cached_property
    def coding(self) -> Coding:
        return coding_of(self.language)

    @property
    def facts(self) -> NDArray[np.void]:
        """What the search needs of each word, laid out as `Coding.facts`."""
        return self._index.facts

    @property
    def costs(self) -> NDArray[np.uint8]:
        return self._index.costs

    @cached_property
    def has_costs(self) -> bool:
        """Whether any word costs more than its letters."""
        return bool((self.costs != self.facts["length"]).any())

    @cached_property
    def best_grade(self) -> Grade:
        """The grade of its most familiar words."""
        return Grade(GRADE_OF[np.unique(self.facts["traits"])].min(initial=Grade.FLAGGED))

    def text(self, number: int) -> str:
        text, starts = self._index.text.data, self._index.starts
        return str(text[starts[number] : starts[number + 1] - 1], self.coding.encoding)

    def words(self, numbers: Numbers) -> list[Word]:
        text, starts = self._index.text.data, self._index.starts
        spans = zip(starts[numbers].tolist(), (starts[numbers + 1] - 1).tolist(), strict=True)
        encoding = self.coding.encoding
        return [
            Word._make((str(text[start:end], encoding), *TRAITS[text[end]])) for start, end in spans
        ]

    def find(self, text: str) -> int | None:
        """Return the number of a word, or None if the index lacks it or withholds it."""
        number, is_there = self._place(text)
        if not is_there:
            return None
        return None if int(self._index.withheld[number // 64]) & (1 << (number % 64)) else number

    def word(self, text: str) -> Word | None:
        if text in self.overrides:
            return self.overrides[text]
        number = self.find(text)
        return None if number is None else self.words(np.array([number]))[0]

    def starting_with(self, letter: str) -> Numbers:
        """Return the numbers of the words with this first letter, withheld or not."""
        return np.arange(self._place(letter)[0], self._place(chr(ord(letter) + 1))[0])

    def playable(self, board: Board, exclude: Iterable[str] = ()) -> Numbers:
        """Return the numbers of the words that the board allows and no override names, in order."""
        ruled_out = self._ruled_out_by(board)
        for number in self._numbers([*exclude, *board.playable(self.overrides)]):
            ruled_out[number // 64] |= np.uint64(1 << (number % 64))
        numbers = set_bits(~ruled_out)
        return numbers[self._have_a_route(numbers, board)] if board.shared_letters else numbers

    def most_playable(self, board: Board) -> int:
        """Return at once how many words of the index the board allows, or somewhat more."""
        return int(np.bitwise_count(~self._ruled_out_by(board)).sum())

    def texts(self, numbers: Numbers) -> list[str]:
        """Do `text` for many words at once."""
        _, characters = members(self._index.starts, numbers, Budget(), cost=0)
        text = self._index.text[characters]
        text[text < ord("a")] = ord(" ")
        return text.tobytes().decode(self.coding.encoding).split()

    def playable_words(self, board: Board, exclude: Collection[str] = ()) -> list[str]:
        """Return the board's words in order, with those that overrides offer."""
        texts = self.texts(self.playable(board, exclude))
        for word in self._offered_by_overrides(board):
            if word.text not in exclude:
                insort(texts, word.text)
        return texts

    def withhold_playable(self, boards: Iterable[Board], but: Container[str]) -> None:
        """Stop offering the words that these boards allow, but for some."""
        withheld = np.zeros(padded(len(self)), np.bool_)
        for board in boards:
            withheld[self.playable(board)] = True
        numbers = np.flatnonzero(withheld)
        withheld[numbers] = [text not in but for text in self.texts(numbers)]
        self._index.withheld[:] |= pack(withheld)

    def _overridden(self, overrides: Mapping[str, Word | None]) -> Self:
        """Return a lexicon with these overrides, which shares the same index."""
        lexicon = copy(self)
        lexicon.has_costs = self.has_costs  # which takes a pass through the index
        lexicon.overrides = overrides
        return lexicon

    def _offered_by_overrides(self, board: Board) -> list[Word]:
        spelled = filter(self.language.spells, board.playable(self.overrides))
        return [word for text in spelled if (word := self.word(text))]

    def _ruled_out_by(self, board: Board) -> Bits:
        """Return the words that are withheld, or have a letter or a pair that the board forbids."""
        ruled_out = self._index.withheld.copy()
        for row in _forbidden_rows(board, self.coding):
            ruled_out |= self._index.rows[row]
        return ruled_out

    def _place(self, text: str) -> tuple[int, bool]:
        """Return the number that a word has or would have, and whether it is there."""
        number = bisect_left(range(len(self)), text, key=self.text)
        return number, number < len(self) and self.text(number) == text

    def _numbers(self, words: Iterable[str]) -> list[int]:
        return [number for word in words if (number := self.find(word)) is not None]

    def _have_a_route(self, numbers: Numbers, board: Board) -> Flags:
        """Do `Board.can_play` for many words at once. A set of sides has one bit a side."""
        sides_of = np.full(self.coding.end + 1, 0xFF, np.uint8)
        for letter, code in self.coding.code_of_letter.items():
            sides_of[code] = sum(1 << side for side in board.sides_of(letter))
        sides_of = sides_of[self.coding.code_of_byte]
        starts, lengths = self._index.starts[numbers], self.facts["length"][numbers]
        works = np.ones(len(numbers), np.bool_)
        forced = np.zeros(len(numbers), np.uint8)
        for position in range(lengths.max(initial=0)):
            characters = self._index.text[starts + np.minimum(position, lengths)]
            options = sides_of[characters] & ~forced
            works &= options != 0
            forced = options * (np.bitwise_count(options) == 1)
        return works


def _forbidden_rows(board: Board, coding: Coding) -> list[int]:
    """Return the rows of the absent letters, and of pairs that could only come from one side."""
    letters, shared, code_of = board.letters, board.shared_letters, coding.code_of_letter
    rows = [code for letter, code in code_of.items() if letter not in letters]
    for side in board.sides:
        codes = [code_of[letter] for letter in side if letter in code_of and letter not in shared]
        rows += [coding.pair_row.item(pair) for pair in combinations(codes, 2)]
    return rows if shared else [*rows, coding.double_row]
