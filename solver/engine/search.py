"""From a lexicon, a board and a query to a page of answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.array_types import Numbers
from solver.engine.arrays import Flags
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.chain import is_answer, missing_letters
from solver.engine.graph import build_layers
from solver.engine.lexicon import Lexicon
from solver.engine.moves import Moves
from solver.engine.ranking import Ranking, rank_paths
from solver.engine.reach import Reach
from solver.engine.scoring import HANDICAP, UNRANKED, Ordering, Scoring
from solver.engine.traits import GRADE_OF, TIER_OF
from solver.engine.words import Grade, Tier

ANSWER_COST = 3000
ANSWERS_PER_SCAN = 256
NO_SUCH_WORD = -1
# Where each order puts a word, by its traits.
SCALES = {Order.FAMILIAR: GRADE_OF, Order.LIKELY: TIER_OF, Order.SHORTEST: 0 * TIER_OF}


def solve(lexicon: Lexicon, board: Board, query: Query, budget: Budget) -> Result:
    unlisted = tuple(word for word in dict.fromkeys(query.played) if lexicon.find(word) is None)
    if not missing_letters(board, query.played):
        own = Answer((), query.played)
        page = (own,)[query.offset : query.offset + query.limit]
        return Result(len(own.words), 1, page, unlisted=unlisted, familiar=own, shortest=own)

    search = Search(lexicon, board, lexicon.playable(board, query.exclude), query, budget)
    fewest = search.fewest_words()
    if fewest is None:
        return Result(reason=search.why_no_answer(), unlisted=unlisted)
    result = _one_more(search, fewest + 1) if query.one_more else _fewest(search, fewest)
    return replace(result, unlisted=unlisted) if unlisted else result


class Search:
    """One query over one set of words."""

    def __init__(
        self, lexicon: Lexicon, board: Board, numbers: Numbers, query: Query, budget: Budget
    ) -> None:
        self.moves = moves = Moves(lexicon, board, numbers)
        self.query = query
        self.budget = budget
        self._start = moves.state_of(query.played)
        self._reach = Reach(moves, budget)

    def only(self, allowed: Flags) -> "Search":
        """Return the same search over only the words whose traits `allowed` flags."""
        moves = self.moves
        numbers = moves.numbers[allowed[moves.facts["traits"]]]
        return Search(moves.lexicon, moves.board, numbers, self.query, self.budget)

    def fewest_words(self) -> int | None:
        if self.moves.uncovered_letters(self._start):
            return None
        return self._reach.fewest_words(self._start)

    def why_no_answer(self) -> str:
        if uncovered := self.moves.uncovered_letters(self._start).upper():
            *others, last = list(uncovered)
            return f"No playable word has {', '.join(others)}{' or ' if others else ''}{last}."
        if self.query.played:
            last_word = self.query.played[-1].upper()
            return f"The playable words never chain from {last_word} to every missing letter."
        return "Every letter is in some playable word, but the words never chain to use them all."

    def listing(self, length: int) -> "Listing":
        query, wanted = self.query, None
        if query.containing and query.containing not in query.played:
            number = self.moves.lexicon.find(query.containing)
            wanted = NO_SUCH_WORD if number is None else number
        layers = build_layers(self.moves, self._reach, self._start, length, self.budget)
        return Listing(self, rank_paths(layers, Scoring(self.moves, wanted), self.budget))

    def top(self, order: Order) -> Answer | None:
        length = self.fewest_words()
        return None if length is None else self.listing(length).top(order)


class Listing:
    """The answers of one length, ready to be read in any order."""

    def __init__(self, search: Search, ranking: Ranking) -> None:
        self._search = search
        self._ranking = ranking
        self.total = ranking.count(Order.SHORTEST, below=UNRANKED)

    def count_up_to(self, grade: Grade) -> int:
        return self._ranking.count(Order.FAMILIAR, below=(grade + 1) * HANDICAP)

    def top(self, order: Ordering) -> Answer | None:
        return next(iter(self.page(order, 0, 1)), None)

    def page(self, order: Ordering, offset: int, limit: int) -> tuple[Answer, ...]:
        count = min(limit, self.total - offset)
        if count <= 0:
            return ()
        search, moves = self._search, self._search.moves
        search.budget.spend(count * ANSWER_COST)
        chains = moves.numbers[self._ranking.page(order, offset, count)]
        words, length = moves.lexicon.words(chains.ravel()), chains.shape[1]
        by_place = (words[place::length] for place in range(length))
        return tuple(Answer(found, search.query.played) for found in zip(*by_place, strict=True))


def _fewest(search: Search, length: int) -> Result:
    query = search.query
    listing = search.listing(length)
    answers = listing.page(query.order, query.offset, query.limit)
    top = answers[0] if answers and not query.offset else listing.top(query.order)
    if top is None:
        return Result(word_count=len(query.played) + length)

    shortest = familiar = top if query.order is Order.SHORTEST else listing.top(Order.SHORTEST)
    sure = shortest if shortest and shortest.is_sure else None
    if shortest and shortest.grade > Grade.COMMON:
        familiar = top if query.order is Order.FAMILIAR else listing.top(Order.FAMILIAR)
    if familiar and familiar.is_sure and not sure:
        sure = listing.top("sure")
    needs_safe = top.tier > Tier.COMMON and not query.containing
    needs_clean = familiar and familiar.is_flagged and not query.containing
    return Result(
        word_count=len(query.played) + length,
        total=listing.total,
        answers=answers,
        has_more=query.offset + query.limit < listing.total,
        safe=search.only(TIER_OF == Tier.COMMON).top(query.order) if needs_safe else None,
        familiar=familiar,
        shortest=shortest,
        sure=sure,
        clean=search.only(GRADE_OF < Grade.FLAGGED).top(Order.FAMILIAR) if needs_clean else None,
    )


def _one_more(search: Search, length: int) -> Result:
    query = search.query
    unpadded = _unpadded(search, length, query.order)
    answers = tuple(islice(unpadded, query.offset, query.offset + query.limit + 1))
    is_at_hand = query.order is Order.FAMILIAR and not query.offset
    familiar = iter(answers) if is_at_hand else _unpadded(search, length, Order.FAMILIAR)
    return Result(
        word_count=len(query.played) + length,
        total=None,
        answers=answers[: query.limit],
        has_more=len(answers) > query.limit,
        familiar=next(familiar, None),
    )


def _unpadded(search: Search, length: int, order: Order) -> Iterator[Answer]:
    # The leading answers come from the words at the head of the scale, whose graph is far smaller.
    scale = SCALES[order]
    listed = 0
    for ceiling in sorted(set(scale[search.moves.facts["traits"]].tolist())):
        listing = search.only(scale <= ceiling).listing(length)
        for offset in range(listed, listing.total, ANSWERS_PER_SCAN):
            page = listing.page(order, offset, ANSWERS_PER_SCAN)
            yield from (answer for answer in page if not _is_padded(search.moves.board, answer))
        listed = listing.total


def _is_padded(board: Board, answer: Answer) -> bool:
    """Return whether the answer still works with one of its found words taken out."""
    words = answer.words
    places = range(len(answer.played), len(words))
    return any(is_answer(board, words[:place] + words[place + 1 :]) for place in places)
