"""Bringing stored puzzles up to date, a short batch at a time."""

import time
from collections.abc import Iterable
from itertools import islice

from django.db.models import QuerySet

from puzzles.models import Puzzle, PuzzleQuerySet, Solution
from puzzles.solving import cache
from puzzles.solving.results import ARCHIVE_QUERY, search_now
from puzzles.solving.sources import Edition, Source
from solver.engine.answers import Result
from solver.engine.errors import InputError, OverBudgetError

BATCH_SIZE = 100
BATCH_SECONDS = 1.0


def count_behind(puzzles: PuzzleQuerySet) -> int:
    try:
        return Edition().behind(puzzles).count()
    except InputError:  # there is no list to be behind
        return 0


def solve_a_batch(puzzles: PuzzleQuerySet) -> int:
    """Solve some of those that are behind, and say how many: 0 once none is."""
    edition, deadline = Edition(), time.monotonic() + BATCH_SECONDS
    results: dict[Source, Result | None] = {}
    for puzzle in edition.behind(puzzles).order_by()[:BATCH_SIZE]:
        source = edition.source_for(puzzle)
        try:
            results[source] = search_now(puzzle.board, source, ARCHIVE_QUERY)
        except OverBudgetError:
            results[source] = None
        if time.monotonic() > deadline:
            break
    if results:
        cache.store(results, ARCHIVE_QUERY.order)
    return len(results)


def solve_those_behind(puzzle_ids: Iterable[int]) -> None:
    ids = iter(puzzle_ids)
    while batch := list(islice(ids, BATCH_SIZE)):
        while solve_a_batch(Puzzle.objects.filter(pk__in=batch)):
            pass


def forget_solutions(puzzles: QuerySet[Puzzle]) -> int:
    """Make them due, however current they look."""
    Solution.objects.filter(puzzle__in=puzzles).delete()
    return puzzles.update(stamp=0)
