"""The results that this process has lately worked out, or is working out at this moment."""

import copy
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache

from puzzles.solving.sources import Source
from puzzles.solving.turns import run_in_turn, wait_in_line
from solver.engine.errors import Budget, InputError, OverBudgetError
from solver.engine.lexicon import Lexicon

T = TypeVar("T")
Search = Callable[[Lexicon, Budget], T]

_in_flight: WeakValueDictionary[str, Lock] = WeakValueDictionary()
_in_flight_guard = Lock()


@dataclass(frozen=True)
class Meter:
    """What to call around a search. `before` may refuse it, and `after` hears of a costly one."""

    before: Callable[[], None] = lambda: None
    after: Callable[[int], None] = lambda units: None


UNMETERED = Meter()


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr((settings.SEARCH_BUDGET, parts)).encode()).hexdigest()


def remembered(key: str, source: Source, search: Search[T], meter: Meter) -> T:
    """Return or raise what the search did last time. Requests that come together share one run."""
    outcome = cache.get(key)
    if outcome is None:
        meter.before()
        lexicon = source.lexicon  # waiting for an index takes no place in the line
        with _in_flight_guard:
            lock = _in_flight.setdefault(key, Lock())
        with wait_in_line(lock):
            outcome = cache.get(key)
            if outcome is None:
                outcome = _run(search, lexicon, meter)
                cache.set(key, outcome)
    if isinstance(outcome, Exception):
        raise outcome
    result: T = outcome
    return result


def _run(search: Search[T], lexicon: Lexicon, meter: Meter) -> T | Exception:
    try:
        return run_in_turn(partial(search, lexicon), meter.after, may_refuse=True)
    except (InputError, OverBudgetError) as error:
        return copy.copy(error)  # its traceback would keep the search's arrays alive
