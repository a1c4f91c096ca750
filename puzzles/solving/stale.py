"""Bringing stored puzzles up to date, a short batch at a time."""

import time
from collections.abc import Iterable
from itertools import islice

from django.db.models import Q, QuerySet

from puzzles.models import Puzzle, PuzzleQuerySet, Solution
from puzzles.solving import cache
from puzzles.solving.results import ARCHIVE_QUERY, search_now
from puzzles.solving.sources import Edition, Source
from solver.engine.answers import Result
from solver.engine.errors import InputError, OverBudgetError

BATCH_SIZE = 100
BATCH_SECONDS = 1.0


def _outside(low: int, high: int) -> Q:
    """As ranges, which the index answers without reading the rows that are current."""
    return Q(stamp__lt=low) | Q(stamp__gt=low, stamp__lt=high) | Q(stamp__gt=high)


def count_behind(*, hidden_too: bool = False) -> int:
    """The puzzles whose columns come from another revision, or from other code."""
    try:
        stamps = Edition().stamps()
    except InputError:  # there is no list to be behind
        return 0
    if not Puzzle.objects.filter(_outside(*stamps)).exists():
        return 0
    puzzles = Puzzle.objects.all() if hidden_too else Puzzle.objects.visible()
    return puzzles.filter(_outside(*stamps)).count()


def solve_a_batch(puzzles: PuzzleQuerySet) -> int:
    """Solve some of those that are behind, and say how many: 0 once none is."""
    edition, deadline = Edition(), time.monotonic() + BATCH_SECONDS
    results: dict[Source, Result | None] = {}
    for puzzle in puzzles.filter(_outside(*edition.stamps())).order_by()[:BATCH_SIZE]:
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
