"""The one way from a board to its answers, for the pages, the API and the commands."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from django.conf import settings
from django.db.models import prefetch_related_objects

from puzzles.models import Puzzle
from puzzles.solving import cache
from puzzles.solving.sources import Source, default_source, find_source
from solver.engine import search
from solver.engine.answers import PAGE_SIZE, Order, Query, Result
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.errors import OverBudgetError
from solver.models import WordList

REFRESH_BATCH = 200


def solve(
    board: Board, source: Source, query: Query, before_search: Callable[[], None] = lambda: None
) -> Result:
    """The cached result or a fresh one. `before_search` may refuse the work by raising."""
    first_page = Query(order=query.order)
    if not source.puzzle or query != replace(first_page, limit=min(query.limit, PAGE_SIZE)):
        before_search()
        return _search(board, source, query)
    result = cache.fetch([source], query.order).get(source)
    if result is None:
        before_search()
        result = _search(board, source, first_page)
        cache.store({source: result}, query.order)
    answers = result.answers[: query.limit]
    return replace(result, answers=answers, has_more=len(answers) < (result.total or 0))


def submit(board: Board) -> None:
    """Put a board in the archive, once. One that is past the search's budget is not stored."""
    if Puzzle.objects.of(board).exists():
        return
    source = find_source(None)
    result = _search(board, source, Query())
    puzzle, _ = Puzzle.objects.get_or_create(
        identity=board.identity, defaults={"sides": str(board)}
    )
    cache.store({replace(source, puzzle=puzzle): result}, Order.LIKELY)


def archive_results(
    puzzles: Sequence[Puzzle], budget: Budget | None = None
) -> dict[Puzzle, Result]:
    """Each puzzle's default result, solved again if stale. Those past the budget are left out.

    With `budget`, the puzzles share it; without, each has its own.
    """
    if not puzzles:
        return {}
    default_list = WordList.objects.default()
    sources = {puzzle: default_source(puzzle, default_list) for puzzle in puzzles}
    results = cache.fetch(list(sources.values()), Order.LIKELY)
    stale = {puzzle: source for puzzle, source in sources.items() if source not in results}
    prefetch_related_objects([puzzle for puzzle in stale if puzzle.evidence_id], "evidence")
    fresh = {}
    for puzzle, source in stale.items():
        with suppress(OverBudgetError):
            fresh[source] = _search(puzzle.board, source, Query(), budget)
    if fresh:
        cache.store(fresh, Order.LIKELY)
    results |= fresh
    return {puzzle: results[source] for puzzle, source in sources.items() if source in results}


def refresh(puzzle_ids: Iterable[int]) -> list[Puzzle]:
    """Bring puzzles up to date, and return those whose search ran out of budget."""
    unsolved: list[Puzzle] = []
    ids = iter(puzzle_ids)
    while batch := list(islice(ids, REFRESH_BATCH)):
        puzzles = list(Puzzle.objects.filter(pk__in=batch))
        results = archive_results(puzzles)
        unsolved += (puzzle for puzzle in puzzles if puzzle not in results)
    return unsolved


def new_budget() -> Budget:
    return Budget(settings.SEARCH_BUDGET)


def _search(board: Board, source: Source, query: Query, budget: Budget | None = None) -> Result:
    return search.solve(source.lexicon(), board, query, budget or new_budget())
