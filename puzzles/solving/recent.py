"""The results that this process has lately worked out, kept in Django's local cache."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache

from solver.engine.errors import InputError, OverBudgetError

T = TypeVar("T")


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr((settings.SEARCH_BUDGET, parts)).encode()).hexdigest()


def remembered(key: str, work: Callable[[], T], before: Callable[[], None]) -> T:
    """Return or raise what `work` did last time. If that is forgotten, call `before` and work."""
    outcome = cache.get(key)
    if outcome is None:
        before()
        try:
            outcome = (work(), None)
        except (InputError, OverBudgetError) as error:
            outcome = (None, error)
        cache.set(key, outcome)
    value: T = outcome[0]
    if outcome[1]:
        raise outcome[1]
    return value
