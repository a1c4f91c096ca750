"""Writes that a page can do without, such as on a full disk."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

logger = logging.getLogger(__name__)


@contextmanager
def ignore_database_errors(purpose: str) -> Iterator[None]:
    """Log a failure of the database as "Could not `purpose`", and go on."""
    try:
        yield
    except DatabaseError as error:
        logger.warning("Could not %s: %s", purpose, error)
