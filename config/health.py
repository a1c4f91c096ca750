"""A database that is down, frozen, locked or replaced: waiting, status 503, and `/healthz`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from django.conf import settings
from django.core.signals import request_started
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from config.cli import first_line, try_writing
from solver.models import WordList

RETRY_SECONDS = 10
# How long to wait for one reply from PostgreSQL. Staff's changes may write many rows.
HEALTH_SECONDS, VISITOR_SECONDS, STAFF_SECONDS = 4, 10, 120

patience: ContextVar[int | None] = ContextVar("patience", default=None)  # commands have no limit
_files: WeakKeyDictionary[BaseDatabaseWrapper, int | None] = WeakKeyDictionary()


@receiver(connection_created)
def _limit_the_wait(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Give up on a PostgreSQL server that is frozen, and so cannot apply its own timeouts.

    Without this patch, a visitor would wait for ever in place of getting status 503 in ten seconds,
    and soon no thread would be free to answer the health check. psycopg has no setting for it.
    """
    if connection.vendor != "postgresql":
        return
    link, wait = connection.connection, connection.connection.wait

    def wait_patiently(operation: Any, **options: Any) -> Any:
        try:
            return wait(operation, **options | {"timeout": patience.get()})
        except link.OperationalError:
            if link.info.transaction_status.name == "ACTIVE":  # the reply is still owed
                link.close()
            raise

    link.wait = wait_patiently
    if seconds := patience.get():
        # A server that is not frozen ends the query itself, or it would go on waiting for a lock.
        connection.cursor().execute(f"SET statement_timeout = {seconds * 1000 - 500}")


@receiver(connection_created)
def _watch_transactions(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite" and _close_failed_begin not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _close_failed_begin)


def _close_failed_begin(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Close the cursor that Django leaves open when SQLite is too busy to begin a transaction.

    Otherwise the garbage collector closes the cursor later, in any thread, and that thread has to
    wait until the cursor's connection is idle. If the thread holds the lock that the connection is
    waiting for, nobody can write for 30 seconds.
    """
    try:
        return execute(sql, params, many, context)
    except DatabaseError:
        if sql.startswith("BEGIN"):
            context["cursor"].close()
        raise


@receiver(connection_created)
def _note_the_file(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        _files[connection] = _inode_of(connection)


@receiver(request_started)
def _close_if_replaced(**kwargs: Any) -> None:
    """Close the connection if `restore` has put another file in place of a damaged one."""
    database = connections["default"]
    if database in _files and _files[database] != _inode_of(database):
        database.close()


def _inode_of(connection: BaseDatabaseWrapper) -> int | None:
    try:
        return Path(connection.settings_dict["NAME"]).stat().st_ino
    except OSError:
        return None


@contextmanager
def own_connection(seconds: int) -> Iterator[None]:
    """Use a new connection with this patience, and leave none for the next request to use."""
    patience.set(seconds)
    _close_connection()
    try:
        yield
    finally:
        _close_connection()


def _close_connection() -> None:
    if not connection.in_atomic_block:
        connection.close()


def unavailable(request: HttpRequest, response: HttpResponse, error: Exception) -> HttpResponse:
    """Give the reply status 503, and log one line in place of Django's traceback."""
    response.status_code, response["Retry-After"] = 503, RETRY_SECONDS
    log_response("The database failed: %s", first_line(error), response=response, request=request)
    return response


@never_cache
@own_connection(HEALTH_SECONDS)
def healthz(request: HttpRequest) -> HttpResponse:
    """Say whether this process could solve a board now, and if not, why."""
    try:
        if not WordList.objects.filter(is_default=True).exists():
            return HttpResponse("no word list", "text/plain", status=503)
    except DatabaseError as error:
        said = "the database does not answer" if "timeout" in str(error) else "no database"
        return unavailable(request, HttpResponse(said, "text/plain"), error)
    if fault := try_writing(settings.DATA_DIR):  # the site can still solve, so it is no 503
        said = f"the disk is full or read-only, so nothing new is stored: {fault.strerror}"
        return HttpResponse(said, "text/plain")
    return HttpResponse("ok", "text/plain")
