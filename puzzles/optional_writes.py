"""The writes that a page can do without, such as counting a rate or storing a solution."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db import DatabaseError, connection, transaction

logger = logging.getLogger(__name__)

LOCK_WAIT_MS = 2000
# After a write has failed, this process's writes do not wait for a while. So a page that writes
# several times waits only once.
HURRIED_SECONDS = 10


@contextmanager
def ignore_database_errors(purpose: str) -> Iterator[None]:
    """If the database is locked, full or down, log "Could not `purpose`" and go on."""
    try:
        yield
    except DatabaseError as error:
        cache.add("hurried", True, HURRIED_SECONDS)
        logger.warning("Could not %s: %s", purpose, error)


@contextmanager
def impatient_transaction() -> Iterator[None]:
    """Run a transaction that fails if it has to wait long for a lock."""
    milliseconds = 1 if cache.get("hurried") else LOCK_WAIT_MS
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {milliseconds}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {milliseconds}")
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
