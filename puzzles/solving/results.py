"""One board's answers: stored, remembered or searched for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.db import transaction

from puzzles.limits.writes import if_possible
from puzzles.models import Puzzle
from puzzles.solving import cache, recent
from puzzles.solving.sources import Source, find_source
from solver.engine import search
from solver.engine.answers import PAGE_SIZE, Order, Query, Result
from solver.engine.board import Board
from solver.engine.budget import Budget

ARCHIVE_QUERY = Query(Order.FAMILIAR)


def solve(
    board: Board, source: Source, query: Query, before_search: Callable[[], None] = lambda: None
) -> Result:
    """Never stale. `before_search` may refuse the work by raising."""
    whole = whole_page(query)
    is_stored = source.puzzle is not None and whole == Query(query.order)
    result = cache.fetch(source, query.order) if is_stored else None
    if result is None:
        work = partial(search_now, board, source, whole)
        result = recent.remembered(search_key(board, source, query), work, before_search)
        if is_stored:
            with if_possible("store a solution"):
                cache.store({source: result}, query.order)
    if len(result.answers) <= query.limit:
        return result
    return replace(result, answers=result.answers[: query.limit], has_more=True)


def submit(board: Board) -> None:
    """Put a board in the archive, once. One that is past the search's budget is not stored."""
    if Puzzle.objects.of(board).exists():
        return
    source = find_source(None)
    result = solve(board, source, ARCHIVE_QUERY)
    with if_possible("store a board"), transaction.atomic():
        puzzle, _ = Puzzle.objects.get_or_create(
            identity=board.identity, defaults={"sides": str(board)}
        )
        if not puzzle.evidence_id:
            cache.store({replace(source, puzzle=puzzle): result}, Order.FAMILIAR)


def search_now(board: Board, source: Source, query: Query) -> Result:
    """The search itself, with nothing read from a cache or put in one."""
    return search.solve(source.lexicon(), board, query, new_budget())


def search_key(board: Board, source: Source, query: Query) -> str:
    """The same for every request that one search would answer."""
    return recent.key_of(board.identity, source.stamp, source.dictionary, whole_page(query))


def whole_page(query: Query) -> Query:
    return query if query.limit >= PAGE_SIZE else replace(query, limit=PAGE_SIZE)


def new_budget() -> Budget:
    return Budget(settings.SEARCH_BUDGET)
