"""Whatever the database shows to be due: stale solutions, the feed and the daily board.

It works in short batches, can be killed at any point, and may run twice at once without harm.
"""

from collections.abc import Iterator

from django.conf import settings

from puzzles.making.daily import todays_puzzle
from puzzles.official.feed import fetch_if_due
from puzzles.solving.stale import solve_batch, stale_puzzles
from solver.lexicons import lexicon_of, remove_unused_indexes
from solver.locks import machine_lock
from solver.models import WordList


def upkeep(*, wait: bool = False) -> Iterator[int]:
    """Yields the size of each batch of puzzles, so that the caller can report it or stop.

    Unless told to wait, it leaves the solving to a process of this machine that is already at it.
    """
    default_list = WordList.objects.filter(is_default=True).first()
    if default_list is None:
        return
    with machine_lock("upkeep", wait=wait) as is_ours:
        if is_ours:
            lexicon_of(default_list)  # before a visitor needs it
            remove_unused_indexes()
            while solved := solve_batch(stale_puzzles()):
                yield solved
    if settings.PUZZLE_FEED:
        fetch_if_due()  # and if that fails, the first visitor of the day gets a daily board
    elif settings.DAILY_BOARD:
        todays_puzzle()
