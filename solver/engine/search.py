"""From a lexicon, a board and a query to a page of answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.chain import is_answer, missing_letters
from solver.engine.graph import build_layers
from solver.engine.lexicon import Lexicon
from solver.engine.moves import Moves
from solver.engine.ranking import Ranking, rank_paths
from solver.engine.reach import Reach
from solver.engine.scoring import Scoring
from solver.engine.words import Tier

ANSWER_COST = 3000
ANSWERS_PER_SCAN = 256
NO_SUCH_WORD = -1


def solve(lexicon: Lexicon, board: Board, query: Query, budget: Budget) -> Result:
    unlisted = tuple(word for word in dict.fromkeys(query.played) if lexicon.find(word) is None)
    if not missing_letters(board, query.played):
        finished = (Answer((), query.played),)[query.offset : query.offset + query.limit]
        return Result(len(query.played), 1, finished, unlisted=unlisted)

    search = Search(Moves(lexicon, board, lexicon.playable(board, query.exclude)), query, budget)
    fewest = search.fewest_words()
    if fewest is None:
        return Result(reason=search.why_no_answer(), unlisted=unlisted)
    result = _one_more(search, fewest + 1) if query.one_more else _best(search, fewest)
    return replace(result, unlisted=unlisted) if unlisted else result


class Search:
    """One query over one set of words."""

    def __init__(self, moves: Moves, query: Query, budget: Budget) -> None:
        self.moves = moves
        self.query = query
        self.budget = budget
        self._start = moves.state_of(query.played)
        self._reach = Reach(moves, budget)

    def up_to(self, tier: Tier) -> "Search":
        numbers = self.moves.numbers[self.moves.facts["tier"] <= tier]
        return Search(Moves(self.moves.lexicon, self.moves.board, numbers), self.query, self.budget)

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

    def ranking(self, length: int) -> Ranking:
        query, wanted = self.query, None
        if query.containing and query.containing not in query.played:
            number = self.moves.lexicon.find(query.containing)
            wanted = NO_SUCH_WORD if number is None else number
        layers = build_layers(self.moves, self._reach, self._start, length, self.budget)
        return rank_paths(layers, Scoring(self.moves, query.order, wanted), self.budget)

    def answers(self, ranking: Ranking, offset: int, limit: int) -> tuple[Answer, ...]:
        count = min(limit, ranking.total - offset)
        if count <= 0:
            return ()
        self.budget.spend(count * ANSWER_COST)
        chains = self.moves.numbers[ranking.page(offset, count)]
        words, length = self.moves.lexicon.words(chains.ravel()), chains.shape[1]
        by_place = (words[place::length] for place in range(length))
        return tuple(Answer(found, self.query.played) for found in zip(*by_place, strict=True))


def _best(search: Search, length: int) -> Result:
    query = search.query
    ranking = search.ranking(length)
    answers = search.answers(ranking, query.offset, query.limit)
    top = answers[:1] if answers and not query.offset else search.answers(ranking, 0, 1)
    needs_safe = top and top[0].tier > Tier.COMMON and not query.containing
    return Result(
        word_count=len(query.played) + length,
        total=ranking.total,
        answers=answers,
        has_more=query.offset + query.limit < ranking.total,
        safe=_safe_answer(search) if needs_safe else None,
    )


def _safe_answer(search: Search) -> Answer | None:
    common = search.up_to(Tier.COMMON)
    length = common.fewest_words()
    return None if length is None else common.answers(common.ranking(length), 0, 1)[0]


def _one_more(search: Search, length: int) -> Result:
    query, board = search.query, search.moves.board
    unpadded = (answer for answer in _every(search, length) if not _is_padded(board, answer))
    answers = tuple(islice(unpadded, query.offset, query.offset + query.limit + 1))
    return Result(
        word_count=len(query.played) + length,
        total=None,
        answers=answers[: query.limit],
        has_more=len(answers) > query.limit,
    )


def _every(search: Search, length: int) -> Iterator[Answer]:
    # The leading likely answers come from common words, whose graph is far smaller.
    ceilings = list(Tier) if search.query.order is Order.LIKELY else [Tier.RARE]
    listed = 0
    for ceiling in ceilings:
        part = search.up_to(ceiling)
        ranking = part.ranking(length)
        for offset in range(listed, ranking.total, ANSWERS_PER_SCAN):
            yield from part.answers(ranking, offset, ANSWERS_PER_SCAN)
        listed = ranking.total


def _is_padded(board: Board, answer: Answer) -> bool:
    """Whether it is still an answer with one of the words that were found taken out."""
    words = answer.words
    places = range(len(answer.played), len(words))
    return any(is_answer(board, words[:place] + words[place + 1 :]) for place in places)
