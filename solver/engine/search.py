"""From a lexicon, a board and a query to a page of answers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.arrays import Flags
from solver.engine.board import Board, missing_letters
from solver.engine.errors import Budget
from solver.engine.graph import MoveIds, Moves, Reach, build_layers
from solver.engine.languages import in_capitals, listed
from solver.engine.lexicon import Lexicon, Numbers
from solver.engine.ranking import CountedRanking, Ordering, Scoring, first_rank, runs_of, sort_paths
from solver.engine.shapes import Shape
from solver.engine.words import GRADE_OF, Grade, Tier

ANSWER_COST = 3000
IS_SAFE = GRADE_OF <= Grade.SAFE_RARE  # by a word's traits

FIRST_SCAN, LARGEST_SCAN = 64, 8192  # answers that are checked for padding at once


def solve(lexicon: Lexicon, board: Board, query: Query, budget: Budget) -> Result:
    if query.with_familiar:
        plain = replace(query, with_familiar=False)
        familiar = solve(lexicon, board, replace(plain, only_familiar=True), budget)
        return replace(solve(lexicon, board, plain, budget), of_familiar_words=familiar)
    unlisted = tuple(word for word in dict.fromkeys(query.played) if not lexicon.word(word))
    if not missing_letters(board, query.played):
        own = Answer((), query.played)
        page = (own,)[query.offset : query.offset + query.limit]
        return Result(len(own.words), 1, page, unlisted=unlisted, familiar=own, shortest=own)

    search = Search.of(lexicon, board, query, budget)
    fewest = search.fewest_words()
    retreats = (
        tuple(map(search.words_keeping, range(len(query.played)))) if query.with_retreats else ()
    )
    if fewest is None:
        return Result(reason=_why_no_answer(search), unlisted=unlisted, retreats=retreats)
    search = search.only(IS_SAFE) if query.only_safe else search
    if len(query.shapes) > 1:
        result = _of_the_pattern(search)
    elif query.one_more:
        result = _one_more(search.narrowed(), fewest + 1)
    else:
        result = _counted(search.narrowed(), fewest)
    return replace(result, unlisted=unlisted, retreats=retreats) if query.played else result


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
        lexicon = lexicon.on(board)
        numbers = lexicon.playable(board, query.exclude)
        if query.only_familiar:
            is_familiar = GRADE_OF[lexicon.facts["traits"][numbers]] == Grade.COMMON
            numbers = numbers[
                is_familiar | np.isin(numbers, _numbers_of(query.containing, lexicon))
            ]
        return cls(Moves(lexicon, board, numbers), query, budget)

    def only(self, allowed: Flags) -> "Search":
        """Return the same search over only the words whose traits `allowed` flags."""
        return Search(self.moves.only(allowed), self.query, self.budget)

    def narrowed(self) -> "Search":
        """Return the search whose answers must have the query's word, or a word of its shape."""
        moves, word, played = self.moves, self.query.containing, self.query.played
        shape = next(iter(self.query.shapes), None)
        if not word or word in played or (shape and any(map(shape.fits, played))):
            return self
        required = (
            moves.numbers[moves.fitting(shape)] if shape else _numbers_of(word, moves.lexicon)
        )
        narrowed = Moves(moves.lexicon, moves.board, moves.numbers, required)
        return Search(narrowed, self.query, self.budget)

    def fewest_words(self) -> int | None:
        if self.moves.uncovered_letters(self.start):
            return None
        return self.reach.fewest_words(self.start)

    def words_keeping(self, kept: int) -> int | None:
        """Return the fewest words in all, with only so many of the played ones."""
        further = self.reach.fewest_words(self.moves.state_of(self.query.played[:kept]))
        return further and kept + further

    def top(self, order: Order) -> Answer | None:
        length = self.fewest_words()
        return None if length is None else Listing(self, length).top(order)

    def answers(self, chains: Numbers) -> tuple[Answer, ...]:
        """Spell out chains of word numbers. Axes: answer, place in the answer."""
        self.budget.spend(len(chains) * ANSWER_COST)
        words, length = self.moves.lexicon.words(chains.ravel()), chains.shape[1]
        by_place = (words[place::length] for place in range(length))
        return tuple(Answer(found, self.query.played) for found in zip(*by_place, strict=True))


def _numbers_of(word: str, lexicon: Lexicon) -> Numbers:
    """Return an array with the word's number, which is empty if the lexicon lacks the word."""
    number = lexicon.find(word) if word else None
    return np.array([] if number is None else [number], np.intp)


class Listing:
    """The answers of one length, ready to be read in any order."""

    def __init__(self, search: Search, length: int, shapes: tuple[Shape, ...] = ()) -> None:
        moves, budget = search.moves, search.budget
        layers = build_layers(moves, search.reach, search.start, length, budget, shapes)
        few = sort_paths(layers, Scoring(moves, by_cost=True), budget)
        # Counting a large graph by cost would be several times the work, so it is left to runs.
        self._lacks_costs = not (few or shapes) and length > 1 and moves.lexicon.has_costs
        self._ranking = few or CountedRanking(
            layers, Scoring(moves, by_cost=not self._lacks_costs), budget
        )
        self._search, self._length = search, length
        self.total = self._ranking.total
        self._layers = layers

    def words_used(self) -> tuple[str, ...]:
        moves, used = self._search.moves, np.concatenate([layer.words for layer in self._layers])
        return tuple(moves.lexicon.texts(moves.numbers[np.unique(used)]))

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


def _why_no_answer(search: Search) -> str:
    if uncovered := in_capitals(search.moves.uncovered_letters(search.start)):
        others = " other than those left out" if search.query.exclude else ""
        return f"No playable word{others} has {listed(uncovered, 'or')}."
    if played := search.query.played:
        last = in_capitals(played[-1])
        return f"The playable words never chain from {last} to every missing letter."
    return "Every letter is in some playable word, but the words never chain to use them all."


def _of_the_pattern(search: Search) -> Result:
    """List the answers that have a word for each shape, however few words the board needs."""
    played, shapes = search.query.played, search.query.shapes
    if len(played) >= len(shapes) or not all(map(Shape.fits, shapes, played)):
        return Result(word_count=len(shapes))
    return _counted(search, len(shapes) - len(played), shapes[len(played) :])


def _counted(search: Search, length: int, shapes: tuple[Shape, ...] = ()) -> Result:
    query = search.query
    listing = Listing(search, length, shapes)
    answers = listing.page(query.order, query.offset, query.limit)
    top = answers[0] if answers and not query.offset else listing.top(query.order)
    if top is None:
        return Result(word_count=len(query.played) + length)

    shortest = top if query.order is Order.SHORTEST else listing.top(Order.SHORTEST)
    familiar = top if query.order is Order.FAMILIAR else listing.top(Order.FAMILIAR)
    shortest_familiar = shortest if shortest and shortest.is_familiar else None
    if familiar and familiar.is_familiar and not shortest_familiar:
        shortest_familiar = listing.top("shortest familiar")
    needs_safe = top.tier > Tier.COMMON and not query.containing
    needs_clean = familiar and familiar.is_flagged and not query.containing
    return Result(
        word_count=len(query.played) + length,
        total=listing.total,
        safe_total=listing.count_up_to(Grade.SAFE_RARE),
        answers=answers,
        has_more=query.offset + query.limit < listing.total,
        safe=search.only(IS_SAFE).top(query.order) if needs_safe else None,
        familiar=familiar,
        shortest=shortest,
        shortest_familiar=shortest_familiar,
        words_used=listing.words_used() if query.with_words else (),
        clean=search.only(GRADE_OF < Grade.FLAGGED).top(Order.FAMILIAR) if needs_clean else None,
    )


def _one_more(search: Search, length: int) -> Result:
    """List the answers of one word more. Skip any that has a needless word."""
    query = search.query
    answers = _unpadded_page(search, length, query.order, query.offset, query.limit + 1)
    # Every order lists the same answers, so an empty first page says that there are none.
    is_at_hand = not query.offset and (query.order is Order.FAMILIAR or not answers)
    familiar = answers if is_at_hand else _unpadded_page(search, length, Order.FAMILIAR, 0, 1)
    return Result(
        word_count=len(query.played) + length,
        total=None,
        answers=answers[: query.limit],
        has_more=len(answers) > query.limit,
        familiar=familiar[0] if familiar else None,
    )


def _unpadded_page(
    search: Search, length: int, order: Order, offset: int, limit: int
) -> tuple[Answer, ...]:
    chains = np.empty((0, length), np.intp)
    for found in _unpadded(search, length, order):
        chains = np.concatenate([chains, found])
        if len(chains) >= offset + limit:
            break
    return search.answers(chains[offset : offset + limit])


def _unpadded(search: Search, length: int, order: Order) -> Iterator[Numbers]:
    """Yield the answers in order, some at a time. Axes: answer, place in the answer."""
    scan = FIRST_SCAN
    for run in runs_of(search.moves, search.start, length, order, search.budget):
        offset = 0
        while offset < run.size:
            chains = run.page(offset, scan)
            yield run.moves.numbers[chains[~_are_padded(search, run.moves, chains)]]
            offset, scan = offset + scan, min(2 * scan, LARGEST_SCAN)


def _are_padded(search: Search, moves: Moves, chains: MoveIds) -> Flags:
    """Return, for each answer, whether it still works with one of its found words taken out."""
    # Axes: answer, place in the answer.
    covers = moves.covers[chains] & moves.board_letters
    # The rest still link up if the word ends as it starts, or stands at an end of the chain.
    is_free = (moves.firsts == moves.states >> moves.width)[chains]
    is_free[:, -1] = True
    is_free[:, 0] |= not search.query.played
    is_padded = np.zeros(len(chains), np.bool_)
    for place in range(chains.shape[1]):
        others = np.bitwise_or.reduce(np.delete(covers, place, axis=1), axis=1) | search.start
        is_padded |= is_free[:, place] & (others & moves.board_letters == moves.board_letters)
    return is_padded
