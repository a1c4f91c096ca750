"""The graph whose paths are the answers, with playable words as moves between states.

A state is what matters about a chain: its last letter, and the letters it has covered. It is
one integer, `(letter << width) | covered`, with the board's letters numbered alphabetically.
If every answer must have one of some words, that is one more letter to cover, which only they have.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from solver.engine.arrays import (
    Bits,
    Bounds,
    Flags,
    Ints,
    batches,
    distinct,
    group_bounds,
    pack,
    unpack,
)
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon, Numbers
from solver.engine.shapes import Shape

MoveIds: TypeAlias = Ints  # words, by their place among a board's moves
States: TypeAlias = Ints
Nodes: TypeAlias = Ints  # states, by their place between two layers of the graph
Weights: TypeAlias = Ints  # letters or costs, of words or of chains

# The 64 sets of the first six letters fill one integer of a packed table.
LOW_BITS = 6

# For each of the low letters, the bits of an integer whose covered set has that letter.
HAS_LETTER = pack(((np.arange(64) >> np.arange(LOW_BITS)[:, None]) & 1).astype(np.bool_))[:, 0]

# An edge is kept until the search ends, so its price is what bounds the memory.
EDGE_COST = 100


class Moves:
    """Some of a board's playable words, in alphabetical order. Each array has one entry a word."""

    def __init__(
        self, lexicon: Lexicon, board: Board, numbers: Numbers, required: Numbers | None = None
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
            self.covers[np.isin(numbers, required)] |= 1 << self.letter_count
        # OR-ing the letters covered so far into this gives the state after the word.
        self.states: States = (place << self.width).take(self.facts["last"]) | self.covers

        bounds = group_bounds(self.firsts, self.letter_count).tolist()
        # The words that may follow each letter. One more "letter" stands for the empty chain.
        self.after = [*(slice(*span) for span in pairwise(bounds)), slice(0, len(numbers))]

    @property
    def costs(self) -> Weights:
        return self.lexicon.costs.take(self.numbers)

    def only(self, allowed: Flags) -> "Moves":
        """Return the moves whose traits `allowed` flags."""
        numbers = self.numbers[allowed[self.facts["traits"]]]
        return Moves(self.lexicon, self.board, numbers, self.required)

    def fitting(self, shape: Shape) -> Flags:
        """Return a flag for each word: whether it has that shape."""
        first, last = self.lexicon.coding.codes(shape.first + shape.last)
        fits: Flags = (self.facts["first"] == first) & (self.facts["last"] == last)
        return fits & (self.facts["length"] == shape.length) if shape.length else fits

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


def _to_board_bits(sets: Ints, codes: list[int]) -> Ints:
    """Turn a bit for each letter of the alphabet into a bit for each letter of the board."""
    places = np.arange(len(codes), dtype=sets.dtype)[:, None]
    # Axes: letter of the board, word.
    bits = sets >> np.array(codes, sets.dtype)[:, None]
    bits &= 1
    bits <<= places
    return np.bitwise_or.reduce(bits).astype(np.intp)


class Reach:
    """Which states can be finished in at most so many words, worked out backwards from the end.

    A table has one bit a state. Its axes are the last letter and the high bits of the covered set;
    the low six bits choose the bit within the integer, so one operation handles 64 states.
    """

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
        """Return the table of the states whose missing letters a single word can supply."""
        moves = self._moves
        self._budget.spend(len(moves.numbers))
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
        self._budget.spend((len(moves.numbers) + 64 * moves.letter_count) * len(high_sets))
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


class Layer(NamedTuple):
    """The words that can stand at one place in an answer: edges, by source and then alphabet.

    The states on either side are numbered from 0. There is one before the first layer, and one
    after the last.
    """

    bounds: Bounds  # the edges of each source state
    sources: Nodes
    words: MoveIds
    targets: Nodes


class Block(NamedTuple):
    """Some states that end with one letter, and every word that may follow them."""

    states: slice
    words: slice
    reached: States  # axes: state, word


def build_layers(
    moves: Moves,
    reach: Reach,
    start: int,
    length: int,
    budget: Budget,
    shapes: Sequence[Shape] = (),
) -> list[Layer]:
    """Walk forwards from `start`, taking only words after which the end is still in reach.

    If there are `shapes`, each place takes only the words of its own shape.
    """
    layers = []
    states: States = np.array([start])
    for place, left in enumerate(reversed(range(length))):
        in_reach = reach.within(left)
        chosen = ((b, in_reach.take(b.reached)) for b in blocks_after(moves, states, budget))
        if shapes:
            fits = moves.fitting(shapes[place])
            chosen = ((block, flags & fits[block.words]) for block, flags in chosen)
        layer, states = make_layer(moves, states, chosen, budget, is_last=not left)
        layers.append(layer)
    return layers


def blocks_after(moves: Moves, states: States, budget: Budget) -> Iterator[Block]:
    """Yield every way to play one more word from these states, which are in order."""
    covered = states & moves.all_letters
    by_letter = group_bounds(states >> moves.width, len(moves.after)).tolist()
    for words, (first, stop) in zip(moves.after, pairwise(by_letter), strict=True):
        if first < stop and words.start < words.stop:
            choices = moves.states[words]
            budget.spend((stop - first) * len(choices))
            for batch in batches(first, stop, len(choices)):
                yield Block(batch, words, covered[batch, None] | choices)


def make_layer(
    moves: Moves,
    states: States,
    chosen: Iterable[tuple[Block, Flags]],
    budget: Budget,
    *,
    is_last: bool,
) -> tuple[Layer, States]:
    """Return the layer of the chosen cells of each block, and the states that it leads to."""
    source_parts, word_parts = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    for block, is_chosen in chosen:
        rows, columns = np.divmod(is_chosen.ravel().nonzero()[0], is_chosen.shape[1])
        budget.spend(len(rows) * EDGE_COST)
        source_parts.append(rows + block.states.start)
        word_parts.append(columns + block.words.start)
    sources, words = np.concatenate(source_parts), np.concatenate(word_parts)
    bounds = group_bounds(sources, len(states))
    if is_last:
        return Layer(bounds, sources, words, np.zeros(len(words), np.intp)), states[:0]
    reached = (states & moves.all_letters)[sources] | moves.states[words]
    states = distinct(reached)
    return Layer(bounds, sources, words, states.searchsorted(reached)), states
