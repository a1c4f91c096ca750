"""Which states can be finished in at most so many words, worked out backwards from the end.

A table has one bit a state. Its axes are the last letter and the high bits of the covered set;
the low six bits choose the bit within the integer, so one operation handles 64 states.
"""

import numpy as np

from solver.engine.arrays import Bits, Flags, batches, pack, unpack
from solver.engine.budget import Budget
from solver.engine.moves import LOW_BITS, Moves

# For each of the low letters, the bits of an integer whose covered set has that letter.
HAS_LETTER = pack(((np.arange(64) >> np.arange(LOW_BITS)[:, None]) & 1).astype(np.bool_))[:, 0]


class Reach:
    def __init__(self, moves: Moves, budget: Budget) -> None:
        self._moves = moves
        self._budget = budget
        # The newest table, which at first has only the states that are already finished.
        self._table = np.zeros((moves.letter_count, 1 << (moves.width - LOW_BITS)), np.uint64)
        self._table[:, moves.all_letters >> LOW_BITS] = 1 << (moves.all_letters % 64)
        self._flags = [unpack(self._table)]

    def within(self, words: int) -> Flags:
        """Return a flag for each state: whether that many more words, or fewer, can finish it."""
        while len(self._flags) <= words:
            self._table |= self._one_word() if len(self._flags) == 1 else self._one_more_word()
            self._flags.append(unpack(self._table))
        return self._flags[words]

    def fewest_words(self, start: int) -> int | None:
        """Return the fewest words, one at least, that finish `start`, or None if none do."""
        after_one = self._moves.states_after(start)
        further = 0
        while not self.within(further)[after_one].any():
            if further and np.array_equal(self.within(further), self.within(further - 1)):
                return None
            further += 1
        return further + 1

    def _one_word(self) -> Bits:
        """Return the table of the states that one word finishes, as it has all that they lack."""
        moves = self._moves
        self._budget.spend(len(moves))
        exact = np.zeros(moves.letter_count << moves.width, np.bool_)
        exact[(moves.firsts << moves.width) | (moves.covers ^ moves.all_letters)] = True
        table = pack(exact)
        for letter, has in enumerate(HAS_LETTER):
            table |= (table << (1 << letter)) & has
        for letter in range(moves.width - LOW_BITS):
            # Axes: the bits above this letter's, whether it is covered, the bits below.
            halves = table.reshape(-1, 2, 1 << letter)
            halves[:, 1] |= halves[:, 0]
        return table.reshape(moves.letter_count, -1)

    def _one_more_word(self) -> Bits:
        """Return the table of the states from which a word leads into the newest table."""
        moves, table = self._moves, self._table
        high_sets = np.arange(table.shape[1])
        self._budget.spend((len(moves) + 64 * moves.letter_count) * len(high_sets))
        shifted = _with_low_letters_covered(table).ravel()
        origins = (moves.covers & 63) * table.size + (moves.states >> LOW_BITS)
        grown = np.zeros_like(table)
        for row, words in zip(grown, moves.after, strict=False):
            for batch in batches(words.start, words.stop, len(high_sets)):
                # Axes: word, high bits of the set covered before it.
                row |= np.bitwise_or.reduce(shifted.take(origins[batch, None] | high_sets))
        return grown


def _with_low_letters_covered(table: Bits) -> Bits:
    """Return 64 tables. In table n, each state counts the set of low letters n as covered."""
    copies = np.empty((64, *table.shape), np.uint64)
    copies[0] = table
    for letter, has in enumerate(HAS_LETTER):
        step = 1 << letter
        covered = np.bitwise_and(copies[:step], has, out=copies[step : 2 * step])
        covered |= covered >> step
    return copies
