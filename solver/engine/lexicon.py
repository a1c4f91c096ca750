"""A word list, indexed so that a board's playable words are found without reading the rest."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from mmap import mmap
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver.engine.array_types import Numbers
from solver.engine.arrays import Flags, members, pack, set_bits
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.coding import Coding, coding_of
from solver.engine.index import build_index, file_parts, padded, read_index
from solver.engine.languages import ENGLISH, Language
from solver.engine.playable import Playable
from solver.engine.traits import GRADE_OF, IS_CONFIRMED, TRAITS
from solver.engine.words import Grade, Tier, Word


class Lexicon:
    """Words of one language's letters, numbered in alphabetical order."""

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
        lexicon = cls.__new__(cls)
        lexicon._index, lexicon.language = read_index(data)
        return lexicon

    def file_parts(self) -> Iterator[memoryview]:
        return file_parts(self._index, self.language)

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
        """For each word, its letters plus what makes a person less likely to think of it."""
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
        """Return the number of a word, or None if the list lacks it or withholds it."""
        number, is_there = self._place(text)
        if not is_there:
            return None
        return None if int(self._index.withheld[number // 64]) & (1 << (number % 64)) else number

    def word(self, text: str) -> Word | None:
        number = self.find(text)
        return None if number is None else self.words(np.array([number]))[0]

    def starting_with(self, letter: str) -> Numbers:
        """Return the numbers of the words with this first letter, withheld or not."""
        return np.arange(self._place(letter)[0], self._place(chr(ord(letter) + 1))[0])

    def playable(self, board: Board, exclude: Iterable[str] = ()) -> Numbers:
        """Return the numbers of the words that the board allows, in order."""
        ruled_out, rows = self._index.withheld.copy(), self._index.rows
        for number in self._numbers(exclude):
            ruled_out[number // 64] |= np.uint64(1 << (number % 64))
        for row in _forbidden_rows(board, self.coding):
            ruled_out |= rows[row]
        numbers = set_bits(~ruled_out)
        return numbers[self._have_a_route(numbers, board)] if board.shared_letters else numbers

    def playable_words(self, board: Board) -> Playable:
        numbers = self.playable(board)
        _, characters = members(self._index.starts, numbers, Budget(), cost=0)
        text = self._index.text[characters]
        is_ending = text < ord("a")
        traits = text[is_ending].tobytes()
        text[is_ending] = ord(" ")
        spaced = text.tobytes().decode(self.coding.encoding)
        return Playable(spaced, traits, self.costs[numbers].tobytes())

    def withhold_rejected(self, boards: Iterable[Board], keep: Iterable[str]) -> None:
        """Stop offering the words that these boards allow but the game has not confirmed."""
        rejected = np.zeros(padded(len(self)), np.bool_)
        for board in boards:
            rejected[self.playable(board)] = True
        rejected[IS_CONFIRMED[self.facts["traits"]].nonzero()] = False
        rejected[self._numbers(keep)] = False
        self._index.withheld[:] |= pack(rejected)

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
