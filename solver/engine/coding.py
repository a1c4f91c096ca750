"""How an index numbers the letters of one language, and the pairs of them."""

from functools import cache
from itertools import combinations

import numpy as np

from solver.engine.languages import Language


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
