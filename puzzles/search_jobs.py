"""Requests share a search, and searches take turns.

That bounds the memory of a process, and lets cheap pages go on during a long search.
"""

import copy
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Lock, Semaphore
from typing import Generic, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.utils.functional import cached_property

from puzzles.word_sources import Source
from solver.engine.errors import Budget, InputError, OverBudgetError
from solver.engine.lexicon import Lexicon

T = TypeVar("T")

COSTLY_UNITS = 25_000_000  # nearly every board of the game's shape takes less work than this
MOST_WAITING = 7  # each holds a thread, and `serve` has a few more threads than this
BRIEF_WAIT_SECONDS = 0.5

_cheap_turns = Semaphore(2)
_costly_turn = Lock()
_places_in_line = Semaphore(MOST_WAITING)
_running: WeakValueDictionary[str, Lock] = WeakValueDictionary()  # by the job's key
_running_guard = Lock()


class BusyError(Exception):
    """The line of requests that wait for a search is full."""

    seconds = 10

    def __str__(self) -> str:
        return f"The site is busy with other long searches. Try again in {self.seconds} seconds."


@dataclass
class Job(Generic[T]):
    """A search of one source's words. The process remembers its outcome for five minutes."""

    source: Source
    search: Callable[[Lexicon, Budget], T]
    subject: object  # all that the outcome depends on, besides the source
    is_remembered: bool = True  # False if the outcome would take too much memory
    work: int = 0  # the units that it took, if it has run and was costly

    @cached_property
    def key(self) -> str:
        words = (self.source.source_stamp, self.source.dictionary, self.source.editor_words)
        parts = (settings.SEARCH_BUDGET, words, self.subject)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def is_at_hand(self) -> bool:
        """Return whether `result` would need no search."""
        return self.key in cache

    def result(self) -> T:
        """Return or raise what the search does. Requests that come together share one run."""
        if not self.is_remembered:
            return self.run(may_refuse=True)
        outcome: T | Exception | None = cache.get(self.key)
        if outcome is None:
            self.source.lexicon  # noqa: B018 (so that waiting for an index takes no place in line)
            with _running_guard:
                lock = _running.setdefault(self.key, Lock())
            with _wait_in_line(lock):
                if (outcome := cache.get(self.key)) is None:
                    cache.set(self.key, outcome := self._outcome())
        if isinstance(outcome, Exception):
            raise outcome
        return cast(T, outcome)

    def run(self, *, may_refuse: bool = False) -> T:
        """Search on a small budget, and if that runs out, search again with the whole budget.

        Starting again wastes little, and means that a search holds no memory while it waits.
        """
        lexicon, trial = self.source.lexicon, Budget(min(COSTLY_UNITS, settings.SEARCH_BUDGET))
        with _cheap_turns, suppress(OverBudgetError):
            result = self.search(lexicon, trial)
            if trial.left >= 0:  # making a board settles for less, and raises nothing
                return result
        budget = Budget(settings.SEARCH_BUDGET)
        try:
            with _wait_in_line(_costly_turn) if may_refuse else _costly_turn:
                return self.search(lexicon, budget)
        finally:
            self.work = settings.SEARCH_BUDGET - max(budget.left, 0)

    def _outcome(self) -> T | Exception:
        try:
            return self.run(may_refuse=True)
        except (InputError, OverBudgetError) as error:
            return copy.copy(error)  # its traceback would keep the search's arrays alive


@contextmanager
def _wait_in_line(lock: Lock) -> Iterator[None]:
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
