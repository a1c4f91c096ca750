"""Upkeep: doing whatever the database shows to be due, such as stale puzzles and the feed.

It works in short batches, can be killed at any point, and may run twice at once without harm.
"""

import logging
import threading
import time
from collections.abc import Iterator

from django.conf import settings
from django.core.cache import cache
from django.core.signals import request_started
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from puzzles.models import Allowance
from puzzles.official import feed
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.puzzle_of_the_day import store_daily_board
from puzzles.solving import solve_batch, stale_puzzles
from solver.engine.errors import InputError
from solver.indexes import machine_lock
from solver.lexicons import lexicon_of, publish_changes
from solver.models import WordList

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
PAUSE_AFTER_FAILURE = 10.0
TIDYING_SECONDS = 5


def upkeep(*, wait: bool = False) -> Iterator[int]:
    """Yield the size of each batch of puzzles, so that the caller can report it or stop.

    Unless told to wait, it leaves the solving to a process of this machine that is already at it.
    """
    if not WordList.objects.exists():
        return
    with machine_lock("upkeep", wait=wait) as has_lock:
        while has_lock:
            _index_lists()
            if not (done := solve_batch(stale_puzzles())):
                break
            yield done
        if has_lock and cache.add("tidied", True, TIDYING_SECONDS):
            _forget_old_rates()
    if settings.PUZZLE_FEED:
        feed.fetch_if_due()
    if not feed.is_awaited():
        store_daily_board()


def _index_lists() -> None:
    """Publish what a killed process left unpublished, and index the default on this machine."""
    with machine_lock("import", wait=False) as is_quiet:  # an import publishes once, at its end
        if is_quiet and not (settings.PUZZLE_FEED and feed.is_fetching()):
            publish_changes()
    lexicon_of(WordList.objects.default())


def _forget_old_rates() -> None:
    with ignore_database_errors("forget old rates"), impatient_transaction():
        Allowance.objects.filter(renews_at__lte=timezone.now()).delete()


def start_upkeep() -> None:
    """Start the thread that runs upkeep for as long as this server process lives."""
    threading.Thread(target=_keep_up, name="upkeep", daemon=True).start()


def _keep_up() -> None:
    pause = PAUSE_SECONDS
    while True:
        time.sleep(pause)
        pause = PAUSE_AFTER_FAILURE
        try:
            request_started.send(None)  # which closes connections that are no use
            for _ in upkeep():
                pass
            pause = PAUSE_SECONDS
        except (DatabaseError, InterfaceError, InputError) as error:
            logger.warning("Upkeep will try again: %s", str(error).partition("\n")[0])
        except Exception:  # the thread must outlive any fault
            logger.exception("Upkeep failed, and will try again")
