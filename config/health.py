"""`/healthz`: whether this process could solve a board now, and if not, why."""

import logging
import threading
from concurrent.futures import Future

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from config.cli import try_writing
from solver.models import WordList

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3
_probes = threading.BoundedSemaphore(4)  # that may be left waiting on a database that hangs


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    # SQLite's readers never wait, so only a server needs asking against the clock.
    is_remote = connection.vendor != "sqlite" and not connection.in_atomic_block
    problem = _database_problem_in_time() if is_remote else _database_problem()
    said = "; ".join(filter(None, (problem, _disk_problem())))
    return HttpResponse(said or "ok", "text/plain", status=503 if problem else 200)


def _database_problem() -> str:
    try:
        return "" if WordList.objects.filter(is_default=True).exists() else "no word list"
    except DatabaseError as error:
        logger.error("The health check could not read the database: %s", error)
        return "no database"


def _database_problem_in_time() -> str:
    outcome: Future[str] = Future()

    def probe() -> None:
        try:
            outcome.set_result(_database_problem())
        finally:
            connection.close()
            _probes.release()

    if _probes.acquire(timeout=1):
        threading.Thread(target=probe, daemon=True).start()
    try:
        return outcome.result(PATIENCE_SECONDS)
    except TimeoutError:
        return "the database does not answer"


def _disk_problem() -> str:
    """Say if the data folder cannot be written to. The site can still solve, so it is no 503."""
    error = try_writing(settings.DATA_DIR)
    problem = "the disk is full or read-only, so nothing new is stored"
    return f"{problem}: {error.strerror}" if error else ""
