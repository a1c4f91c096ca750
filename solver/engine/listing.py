"""A search over one set of words, and the answers of one length that it finds."""

import numpy as np

from solver.engine.answers import Answer, Order, Query
from solver.engine.array_types import Numbers
from solver.engine.arrays import Flags
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.counting import CountedRanking
from solver.engine.graph import Layer, build_layers
from solver.engine.lexicon import Lexicon
from solver.engine.moves import Moves
from solver.engine.ranking import Ranking, sort_paths
from solver.engine.reach import Reach
from solver.engine.runs import runs_of
from solver.engine.scoring import Ordering, Scoring, first_rank
from solver.engine.words import Grade

ANSWER_COST = 3000
NO_SUCH_WORD = -1


class Search:
    """One query over one set of words."""

    def __init__(self, moves: Moves, query: Query, budget: Budget) -> None:
        self.moves = moves
        self.query = query
        self.budget = budget
        self.start = moves.state_of(query.played)
        self.reach = Reach(moves, budget)

    @classmethod
    def of(cls, lexicon: Lexicon, board: Board, query: Query, budget: Budget) -> "Search":
        return cls(Moves(lexicon, board, lexicon.playable(board, query.exclude)), query, budget)

    def only(self, allowed: Flags) -> "Search":
        """Return the same search over only the words whose traits `allowed` flags."""
        return Search(self.moves.only(allowed), self.query, self.budget)

    def narrowed(self) -> "Search":
        """Return the search whose answers must have the query's word, if it names one."""
        word = self.query.containing
        if not word or word in self.query.played:
            return self
        moves = self.moves
        number = moves.lexicon.find(word)
        required = NO_SUCH_WORD if number is None else number
        narrowed = Moves(moves.lexicon, moves.board, moves.numbers, required)
        return Search(narrowed, self.query, self.budget)

    def fewest_words(self) -> int | None:
        if self.moves.uncovered_letters(self.start):
            return None
        return self.reach.fewest_words(self.start)

    def top(self, order: Order) -> Answer | None:
        length = self.fewest_words()
        return None if length is None else Listing(self, length).top(order)

    def answers(self, chains: Numbers) -> tuple[Answer, ...]:
        """Spell out chains of word numbers. Axes: answer, place in the answer."""
        self.budget.spend(len(chains) * ANSWER_COST)
        words, length = self.moves.lexicon.words(chains.ravel()), chains.shape[1]
        by_place = (words[place::length] for place in range(length))
        return tuple(Answer(found, self.query.played) for found in zip(*by_place, strict=True))


class Listing:
    """The answers of one length, ready to be read in any order."""

    def __init__(self, search: Search, length: int) -> None:
        moves, budget = search.moves, search.budget
        layers = build_layers(moves, search.reach, search.start, length, budget)
        few = sort_paths(layers, Scoring(moves, by_cost=True), budget)
        # Counting a large graph by cost would be several times the work, so it is left to runs.
        self._lacks_costs = not few and length > 1 and moves.lexicon.has_costs
        self._ranking: Ranking = few or CountedRanking(
            layers, Scoring(moves, by_cost=not self._lacks_costs), budget
        )
        self._search, self._length = search, length
        self.total = self._ranking.total
        self.words_used = _words_in(layers, moves) if search.query.with_words else ()

    def count_up_to(self, grade: Grade) -> int:
        return self._ranking.count(Order.FAMILIAR, below=first_rank(Order.FAMILIAR, grade + 1))

    def top(self, order: Ordering) -> Answer | None:
        return next(iter(self.page(order, 0, 1)), None)

    def page(self, order: Ordering, offset: int, limit: int) -> tuple[Answer, ...]:
        count = min(limit, self.total - offset)
        if count <= 0:
            return ()
        if order is Order.FAMILIAR and self._lacks_costs:
            return self._page_by_cost(offset, count)
        chains = self._ranking.page(order, offset, count)
        return self._search.answers(self._search.moves.numbers[chains])

    def _page_by_cost(self, offset: int, count: int) -> tuple[Answer, ...]:
        search = self._search
        answers: tuple[Answer, ...] = ()
        for run in runs_of(search.moves, search.start, self._length, Order.FAMILIAR, search.budget):
            if offset < run.size:
                answers += search.answers(run.moves.numbers[run.page(offset, count - len(answers))])
            if len(answers) == count:
                break
            offset = max(0, offset - run.size)
        return answers


def _words_in(layers: list[Layer], moves: Moves) -> tuple[str, ...]:
    used = np.unique(np.concatenate([layer.words for layer in layers]))
    return tuple(map(moves.lexicon.text, moves.numbers[used]))
