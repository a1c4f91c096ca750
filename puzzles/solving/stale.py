"""Finding the puzzles whose columns are stale, and solving them again in short batches."""

import time
from collections.abc import Sequence
from itertools import pairwise

from django.conf import settings
from django.db.models import Q, QuerySet

from puzzles.models import Puzzle, Solution
from puzzles.solving.results import ARCHIVE_QUERY, search_now
from puzzles.solving.solutions import store_solutions
from puzzles.solving.sources import Source, current_stamps
from solver.engine.answers import Result
from solver.engine.errors import OverBudgetError
from solver.models import WordList

BATCH_SIZE = 100
BATCH_SECONDS = 1.0  # after which a batch starts no further search


def stale_puzzles() -> QuerySet[Puzzle]:
    """Return those solved on other words, by other code, or not within a lower budget.

    A puzzle whose language has no list any more keeps the answers that it has.
    """
    stamps = current_stamps()
    ordered = sorted(stamps.values())
    # As ranges, which the index answers without reading the rows that are current.
    is_stale = Q(stamp__lt=ordered[0]) | Q(stamp__gt=ordered[-1])
    for low, high in pairwise(ordered):
        is_stale |= Q(stamp__gt=low, stamp__lt=high)
    is_stale |= Q(exceeded_budget__gt=0, exceeded_budget__lt=settings.SEARCH_BUDGET)
    has_words = Q(language_code__in=stamps) | Q(evidence__isnull=False)
    return Puzzle.objects.filter(is_stale, has_words).order_by()


def count_stale(*, hidden_too: bool = False) -> int:
    stale = stale_puzzles()
    return (stale if hidden_too else stale & Puzzle.objects.visible()).count()


def solve_batch(stale: QuerySet[Puzzle]) -> int:
    """Solve and store some of these puzzles, and return how many."""
    lists, deadline = WordList.objects.by_language(), time.monotonic() + BATCH_SECONDS
    results: dict[Source, Result | None] = {}
    for puzzle in stale[:BATCH_SIZE]:
        source = Source(puzzle, None if puzzle.evidence_id else lists[puzzle.language_code])
        try:
            results[source] = search_now(puzzle.board, source, ARCHIVE_QUERY)
        except OverBudgetError:
            results[source] = None
        if time.monotonic() > deadline:
            break
    if results:
        store_solutions(results, ARCHIVE_QUERY.order)
    return len(results)


def solve_if_stale(puzzle_ids: Sequence[int]) -> None:
    for start in range(0, len(puzzle_ids), BATCH_SIZE):
        while solve_batch(stale_puzzles().filter(pk__in=puzzle_ids[start : start + BATCH_SIZE])):
            pass


def forget_solutions(puzzles: QuerySet[Puzzle]) -> int:
    """Delete these puzzles' solutions, so that upkeep solves them again, and return how many."""
    Solution.objects.filter(puzzle__in=puzzles).delete()
    return puzzles.update(stamp=0)
