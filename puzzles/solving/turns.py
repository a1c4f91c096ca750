"""Searches take turns in a process, which bounds its memory and lets cheap pages go on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Semaphore
from typing import TypeVar

from django.conf import settings

from solver.engine.errors import Budget, OverBudgetError

T = TypeVar("T")

COSTLY_UNITS = 25_000_000
# Each request that waits holds a thread, and `serve` has a few more threads than this.
MOST_WAITING = 7
BRIEF_WAIT_SECONDS = 0.5

_cheap_turns = Semaphore(2)
_costly_turn = Lock()
_places_in_line = Semaphore(MOST_WAITING)


class BusyError(Exception):
    """The line of requests that wait for a search is full."""

    seconds = 10

    def __str__(self) -> str:
        return f"The site is busy with other long searches. Try again in {self.seconds} seconds."


def run_in_turn(
    search: Callable[[Budget], T],
    on_costly: Callable[[int], None] = lambda units: None,
    *,
    may_refuse: bool,
) -> T:
    """Run the search on a small budget, and if that runs out, run it again alone on the whole.

    Starting again wastes little, and means that a search holds no memory while it waits.
    After the second run, `on_costly` is told how many units of work it took.
    """
    trial = Budget(min(COSTLY_UNITS, settings.SEARCH_BUDGET))
    with _cheap_turns, suppress(OverBudgetError):
        result = search(trial)
        if trial.left >= 0:  # making a board settles for less, and raises nothing
            return result
    budget = Budget(settings.SEARCH_BUDGET)
    try:
        with wait_in_line(_costly_turn) if may_refuse else _costly_turn:
            return search(budget)
    finally:
        on_costly(settings.SEARCH_BUDGET - max(budget.left, 0))


@contextmanager
def wait_in_line(lock: Lock) -> Iterator[None]:
    """Hold the lock. A long wait for it needs a place in the line, or raises `BusyError`."""
    if not lock.acquire(timeout=BRIEF_WAIT_SECONDS):
        if not _places_in_line.acquire(blocking=False):
            raise BusyError
        lock.acquire()
        _places_in_line.release()
    try:
        yield
    finally:
        lock.release()
