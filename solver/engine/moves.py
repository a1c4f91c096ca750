"""Playable words as moves between states.

A state is what matters about a chain: its last letter, and the letters it has covered. It is
one integer, `(letter << width) | covered`, with the board's letters numbered alphabetically.
A word that every answer must have counts as one more letter to cover, which only it has.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from solver.engine.array_types import LetterSets, Numbers, States, Weights
from solver.engine.arrays import Flags, group_bounds
from solver.engine.board import Board
from solver.engine.lexicon import Lexicon

# The 64 sets of the first six letters fill one integer of a packed table.
LOW_BITS = 6


class Moves:
    """Some of a board's playable words, in alphabetical order. Each array has one entry a word."""

    def __init__(
        self, lexicon: Lexicon, board: Board, numbers: Numbers, required: int | None = None
    ) -> None:
        self.lexicon = lexicon
        self.board = board
        self.numbers = numbers
        self.facts = lexicon.facts.take(numbers)
        self.letter_count = len(board.letters)
        self.required = required
        to_cover = self.letter_count + (required is not None)
        self.width = max(to_cover, LOW_BITS)
        self.all_letters = (1 << to_cover) - 1
        self.board_letters = (1 << self.letter_count) - 1
        self.state_count = (self.letter_count + 1) << self.width

        codes = lexicon.coding.codes(board.letters)
        place = np.zeros(lexicon.coding.end + 1, np.intp)
        place[codes] = range(self.letter_count)
        self.firsts = place.take(self.facts["first"])
        self.covers = _to_board_bits(self.facts["letters"].copy(), codes)
        if required is not None:
            self.covers[numbers == required] |= 1 << self.letter_count
        # OR-ing the letters covered so far into this gives the state after the word.
        self.states: States = (place << self.width).take(self.facts["last"]) | self.covers

        bounds = group_bounds(self.firsts, self.letter_count).tolist()
        # The words that may follow each letter. One more "letter" stands for the empty chain.
        self.after = [*(slice(*span) for span in pairwise(bounds)), slice(0, len(numbers))]

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def costs(self) -> Weights:
        return self.lexicon.costs.take(self.numbers)

    def only(self, allowed: Flags) -> "Moves":
        """Return the moves whose traits `allowed` flags."""
        numbers = self.numbers[allowed[self.facts["traits"]]]
        return Moves(self.lexicon, self.board, numbers, self.required)

    def state_of(self, chain: Sequence[str]) -> int:
        place = self.board.letters.index
        letter = place(chain[-1][-1]) if chain else self.letter_count
        return (letter << self.width) | sum(1 << place(used) for used in set("".join(chain)))

    def states_after(self, state: int) -> States:
        return self.states[self.after[state >> self.width]] | (state & self.all_letters)

    def uncovered_letters(self, state: int) -> str:
        """Return the letters that neither the state nor any word covers."""
        covered = state | int(np.bitwise_or.reduce(self.covers))
        return "".join(
            letter for n, letter in enumerate(self.board.letters) if not covered & (1 << n)
        )


def _to_board_bits(sets: LetterSets, codes: list[int]) -> LetterSets:
    """Turn a bit for each letter of the alphabet into a bit for each letter of the board."""
    places = np.arange(len(codes), dtype=sets.dtype)[:, None]
    # Axes: letter of the board, word.
    bits = sets >> np.array(codes, sets.dtype)[:, None]
    bits &= 1
    bits <<= places
    return np.bitwise_or.reduce(bits).astype(np.intp)
