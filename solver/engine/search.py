"""From a lexicon, a board and a query to a page of answers."""

from dataclasses import replace

from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.chain import missing_letters
from solver.engine.languages import in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.listing import Listing, Search
from solver.engine.one_more import unpadded_page
from solver.engine.traits import GRADE_OF
from solver.engine.words import Grade, Tier


def solve(lexicon: Lexicon, board: Board, query: Query, budget: Budget) -> Result:
    unlisted = tuple(word for word in dict.fromkeys(query.played) if lexicon.find(word) is None)
    if not missing_letters(board, query.played):
        own = Answer((), query.played)
        page = (own,)[query.offset : query.offset + query.limit]
        return Result(len(own.words), 1, page, unlisted=unlisted, familiar=own, shortest=own)

    search = Search.of(lexicon, board, query, budget)
    fewest = search.fewest_words()
    if fewest is None:
        return Result(reason=_why_no_answer(search), unlisted=unlisted)
    search = search.narrowed()
    result = _one_more(search, fewest + 1) if query.one_more else _fewest(search, fewest)
    return replace(result, unlisted=unlisted) if unlisted else result


def _why_no_answer(search: Search) -> str:
    if uncovered := in_capitals(search.moves.uncovered_letters(search.start)):
        *others, last = list(uncovered)
        return f"No playable word has {', '.join(others)}{' or ' if others else ''}{last}."
    if played := search.query.played:
        last = in_capitals(played[-1])
        return f"The playable words never chain from {last} to every missing letter."
    return "Every letter is in some playable word, but the words never chain to use them all."


def _fewest(search: Search, length: int) -> Result:
    query = search.query
    listing = Listing(search, length)
    answers = listing.page(query.order, query.offset, query.limit)
    top = answers[0] if answers and not query.offset else listing.top(query.order)
    if top is None:
        return Result(word_count=len(query.played) + length)

    shortest = top if query.order is Order.SHORTEST else listing.top(Order.SHORTEST)
    if query.order is Order.FAMILIAR:
        familiar: Answer | None = top
    elif shortest and _is_best_too(search, shortest):
        familiar = shortest
    else:
        familiar = listing.top(Order.FAMILIAR)
    sure = shortest if shortest and shortest.is_sure else None
    if familiar and familiar.is_sure and not sure:
        sure = listing.top("sure")
    needs_safe = top.tier > Tier.COMMON and not query.containing
    needs_clean = familiar and familiar.is_flagged and not query.containing
    return Result(
        word_count=len(query.played) + length,
        total=listing.total,
        answers=answers,
        has_more=query.offset + query.limit < listing.total,
        safe=search.only(GRADE_OF <= Grade.SURE_RARE).top(query.order) if needs_safe else None,
        familiar=familiar,
        shortest=shortest,
        sure=sure,
        words_used=listing.words_used,
        clean=search.only(GRADE_OF < Grade.FLAGGED).top(Order.FAMILIAR) if needs_clean else None,
    )


def _one_more(search: Search, length: int) -> Result:
    query = search.query
    answers = unpadded_page(search, length, query.order, query.offset, query.limit + 1)
    # Every order lists the same answers, so an empty first page says that there are none.
    is_at_hand = not query.offset and (
        query.order is Order.FAMILIAR or not answers or _is_best_too(search, answers[0])
    )
    familiar = answers if is_at_hand else unpadded_page(search, length, Order.FAMILIAR, 0, 1)
    return Result(
        word_count=len(query.played) + length,
        total=None,
        answers=answers[: query.limit],
        has_more=len(answers) > query.limit,
        familiar=familiar[0] if familiar else None,
    )


def _is_best_too(search: Search, top: Answer) -> bool:
    """Return whether the top of another order is surely that of the order `familiar` as well."""
    return top.grade is Grade.COMMON and not search.moves.lexicon.has_costs
