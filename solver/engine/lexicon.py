"""A word list, indexed so that a board's playable words are found without reading the rest."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from itertools import combinations
from string import ascii_lowercase, digits

import numpy as np
from numpy.typing import NDArray

from solver.engine.arrays import Bits, Flags, Positions, pack, set_bits
from solver.engine.board import Board
from solver.engine.kinds import Codes, Numbers
from solver.engine.words import TIERS, Tier, Word

ALPHABET = len(ascii_lowercase)
CODE = {letter: code for code, letter in enumerate(ascii_lowercase)}
END = ALPHABET  # the code of the character that ends a word
CONFIRMED = 0b100  # above the bits of any tier
WORDS_PER_PASS = 1 << 13

# What the search needs of a word, in eight bytes that one read fetches. Bit 0 of `letters` is a.
FACTS = np.dtype(
    [("letters", "u4"), ("first", "u1"), ("last", "u1"), ("length", "u1"), ("tier", "u1")]
)

# The index has a row for each letter, then one for each unordered pair of neighbours.
PAIRS = list(combinations(range(ALPHABET), 2))
DOUBLE_ROW = ALPHABET + len(PAIRS)  # any letter beside itself
SPARE_ROW = DOUBLE_ROW + 1  # takes what involves END; never read


def _pair_rows() -> Positions:
    rows = np.full((ALPHABET + 1, ALPHABET + 1), SPARE_ROW)
    for row, (first, second) in enumerate(PAIRS, start=ALPHABET):
        rows[first, second] = rows[second, first] = row
    np.fill_diagonal(rows[:ALPHABET, :ALPHABET], DOUBLE_ROW)
    return rows


PAIR_ROW = _pair_rows()


class Lexicon:
    """Words of a to z, numbered in alphabetical order. Each array has one entry a word."""

    def __init__(self, words: Iterable[tuple[str, Tier]], confirmed: Container[str] = ()) -> None:
        # One string takes a sixth of the memory of a list of them. A digit ends each word: it
        # sorts before any letter, and carries the word's tier and whether it is confirmed.
        self._text = "".join(
            sorted(word + digits[tier | (CONFIRMED * (word in confirmed))] for word, tier in words)
        )
        characters = np.frombuffer(self._text.encode("ascii"), np.uint8)
        ends = (characters < ord("a")).nonzero()[0]
        count = len(ends)
        self._codes: Codes = np.minimum(characters - ord("a"), END)  # digits wrap round to above z
        self._starts = np.concatenate([[0], ends + 1])
        self._confirmed = (characters[ends] & CONFIRMED) != 0
        self.facts: NDArray[np.void] = np.empty(count, FACTS)
        self.facts["tier"] = characters[ends] % CONFIRMED
        self.facts["length"] = ends - self._starts[:-1]
        self.facts["first"] = self._codes[self._starts[:-1]]
        self.facts["last"] = self._codes[ends - 1]
        # Axes: letter or pair, word (one bit each).
        self._index: Bits = np.empty((SPARE_ROW + 1, _padded(count) // 64), np.uint64)
        for first in range(0, count, WORDS_PER_PASS):
            self._index_words(first, min(first + WORDS_PER_PASS, count))
        self._withheld = pack(np.arange(_padded(count)) >= count)

    def __len__(self) -> int:
        return len(self.facts)

    def text(self, number: int) -> str:
        return self._text[self._starts[number] : self._starts[number + 1] - 1]

    def words(self, numbers: Numbers) -> list[Word]:
        columns = (self._starts, self.facts["length"], self.facts["tier"], self._confirmed)
        return [
            Word(self._text[start : start + length], TIERS[tier], confirmed)
            for start, length, tier, confirmed in zip(
                *(column[numbers].tolist() for column in columns), strict=True
            )
        ]

    def find(self, text: str) -> int | None:
        """The number of a word, unless the list lacks it or withholds it."""
        number = bisect_left(range(len(self)), text, key=self.text)
        if number == len(self) or self.text(number) != text:
            return None
        return None if int(self._withheld[number // 64]) & (1 << (number % 64)) else number

    def playable(self, board: Board, exclude: Iterable[str] = ()) -> Numbers:
        """The numbers of the words that the board allows, in order."""
        ruled_out = self._withheld.copy()
        for number in self._numbers(exclude):
            ruled_out[number // 64] |= np.uint64(1 << (number % 64))
        for row in _forbidden_rows(board):
            ruled_out |= self._index[row]
        numbers = set_bits(~ruled_out)
        return numbers[self._have_a_route(numbers, board)] if board.shared_letters else numbers

    def withhold_playable(self, boards: Iterable[Board], but: Iterable[str]) -> None:
        """Stop offering the words playable on any of `boards`, but for confirmed ones and `but`."""
        withheld = np.zeros(_padded(len(self)), np.bool_)
        for board in boards:
            withheld[self.playable(board)] = True
        withheld[self._confirmed.nonzero()] = False
        withheld[self._numbers(but)] = False
        self._withheld |= pack(withheld)

    def _numbers(self, words: Iterable[str]) -> list[int]:
        return [number for word in words if (number := self.find(word)) is not None]

    def _index_words(self, first: int, stop: int) -> None:
        starts = self._starts[first : stop + 1]
        codes = self._codes[starts[0] : starts[-1]].astype(np.uint32)
        owners = np.arange(stop - first).repeat(np.diff(starts))
        is_letter = codes < ALPHABET
        has = np.zeros((SPARE_ROW + 1, _padded(stop - first)), np.bool_)
        has[np.where(is_letter, codes, SPARE_ROW), owners] = True
        has[PAIR_ROW[codes[:-1], codes[1:]], owners[:-1]] = True
        self._index[:, first // 64 : _padded(stop) // 64] = pack(has)
        letter_bits = is_letter.astype(np.uint32) << codes
        letter_sets = np.bitwise_or.reduceat(letter_bits, starts[:-1] - starts[0])
        self.facts["letters"][first:stop] = letter_sets

    def _have_a_route(self, numbers: Numbers, board: Board) -> Flags:
        """`Board.can_play` for many words at once; a set of sides is one bit a side."""
        sides_of = np.full(ALPHABET + 1, 0xFF, np.uint8)
        for letter in board.letters:
            sides_of[CODE[letter]] = sum(1 << side for side in board.sides_of(letter))
        starts, lengths = self._starts[numbers], self.facts["length"][numbers]
        works = np.ones(len(numbers), np.bool_)
        forced = np.zeros(len(numbers), np.uint8)
        for position in range(lengths.max(initial=0)):
            options = sides_of[self._codes[starts + np.minimum(position, lengths)]] & ~forced
            works &= options != 0
            forced = options * (np.bitwise_count(options) == 1)
        return works


def _padded(count: int) -> int:
    return count + (-count % 64)


def _forbidden_rows(board: Board) -> list[int]:
    """The absent letters, and the pairs that could only come from one side."""
    letters, shared = board.letters, board.shared_letters
    rows = [code for letter, code in CODE.items() if letter not in letters]
    for side in board.sides:
        codes = [CODE[letter] for letter in side if letter not in shared]
        rows += [PAIR_ROW.item(pair) for pair in combinations(codes, 2)]
    return rows if shared else [*rows, DOUBLE_ROW]
