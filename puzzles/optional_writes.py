"""The writes that a page can do without, such as counting a rate or storing a solution."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.core.signals import request_started
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.dispatch import receiver

logger = logging.getLogger(__name__)

LOCK_WAIT_MS = 2000
MOST_TRIES = 15

# After a write has failed, the request's other writes do not wait. So a page waits only once.
_has_failed = ContextVar("has_failed", default=False)


@receiver(request_started)
def _start_afresh(**kwargs: Any) -> None:
    _has_failed.set(False)


@contextmanager
def ignore_database_errors(purpose: str) -> Iterator[None]:
    """If the database is locked, full or down, log "Could not `purpose`" and go on."""
    try:
        yield
    except DatabaseError as error:
        _has_failed.set(True)
        logger.warning("Could not %s: %s", purpose, error)


@contextmanager
def impatient_transaction() -> Iterator[None]:
    """Run a transaction that fails if it has to wait long for a lock."""
    milliseconds = 1 if _has_failed.get() else LOCK_WAIT_MS
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {milliseconds}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {milliseconds}")
        try:
            with _sqlite_transaction(cursor):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


def _sqlite_transaction(cursor: CursorWrapper) -> ExitStack:
    """Begin a transaction. Wait again if other writers got through, as the lock is not stuck."""
    stack, tries = ExitStack(), 1
    while True:
        version = cursor.execute("PRAGMA data_version").fetchone()  # which any commit changes
        try:
            stack.enter_context(transaction.atomic())
        except OperationalError:
            if tries == MOST_TRIES or cursor.execute("PRAGMA data_version").fetchone() == version:
                raise
            tries += 1
        else:
            return stack
