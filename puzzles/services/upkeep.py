"""Upkeep: doing whatever the database shows to be due, such as stale puzzles and the feed.

It works in short batches, can be killed at any point, and may run twice at once without harm.
"""

from collections.abc import Iterator

from django.conf import settings

from puzzles.official import feed
from puzzles.services.daily import store_daily_board
from puzzles.solving.stale import solve_batch, stale_puzzles
from solver.indexes import machine_lock
from solver.lexicons import lexicon_of, remove_unused_indexes
from solver.models import WordList


def upkeep(*, wait: bool = False) -> Iterator[int]:
    """Yield the size of each batch of puzzles, so that the caller can report it or stop.

    Unless told to wait, it leaves the solving to a process of this machine that is already at it.
    """
    default_list = WordList.objects.filter(is_default=True).first()
    if default_list is None:
        return
    with machine_lock("upkeep", wait=wait) as has_lock:
        if has_lock:
            lexicon_of(default_list)  # before a visitor needs it
            remove_unused_indexes()
            while solved := solve_batch(stale_puzzles()):
                yield solved
    if settings.PUZZLE_FEED:
        feed.fetch_if_due()
    if not feed.is_awaited():
        store_daily_board()
