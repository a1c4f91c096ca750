"""How often one client may do what costs the site something."""

import ipaddress
import math
from datetime import datetime, timedelta
from enum import Enum
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from puzzles import gameday
from puzzles.models import Allowance
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.search_jobs import COSTLY_UNITS, Job

T = TypeVar("T")

WINDOW = timedelta(minutes=1)
DAILY_SHARE = 20  # new boards that one client may put in the archive
# One statement, so that no count is lost between workers. A row that has expired starts afresh.
TAKE = """
INSERT INTO puzzles_allowance AS old (key, used, renews_at) VALUES (%(key)s, %(units)s, %(until)s)
ON CONFLICT (key) DO UPDATE SET
    used = excluded.used + CASE WHEN old.renews_at > %(now)s THEN old.used ELSE 0 END,
    renews_at = CASE WHEN old.renews_at > %(now)s THEN old.renews_at ELSE excluded.renews_at END
WHERE old.used < %(limit)s OR old.renews_at <= %(now)s
"""


class Rate(Enum):
    SOLVES = "new searches"
    SUBMISSIONS = "boards"
    REPORTS = "reports"


class RateLimitError(Exception):
    def __init__(self, rate: Rate, seconds: int) -> None:
        long_ones = "" if rate is Rate.REPORTS else ", with a long search counted as several"
        super().__init__(
            f"That is more than {settings.RATE_LIMIT} {rate.value} in a minute{long_ones}. "
            f"Try again in {seconds} seconds."
        )
        self.seconds = seconds


def metered(request: HttpRequest, job: Job[T]) -> T:
    """Return the job's result, and count it against the client's rate unless it needs no search.

    A client pays once for a job that is remembered, though each worker has to run it.
    """
    if not job.is_at_hand():
        charge(request, Rate.SOLVES, job.key if job.is_remembered else "")
    return charging_work(request, Rate.SOLVES, job)


def charging_work(request: HttpRequest, rate: Rate, job: Job[T]) -> T:
    """Return the job's result. A costly one uses up more of the rate, even if it is stopped."""
    try:
        return job.result()
    finally:
        if settings.RATE_LIMIT and (extra := job.work // COSTLY_UNITS):
            with ignore_database_errors("count a request"), impatient_transaction():
                _take(_key(request, rate), settings.RATE_LIMIT, units=extra)


def charge(request: HttpRequest, rate: Rate, item: str = "") -> None:
    """Use up one of the client's allowance, or raise `RateLimitError`.

    A client that asks for the same `item` again within a minute is not charged again.
    """
    if not settings.RATE_LIMIT:
        return
    key = _key(request, rate)
    with ignore_database_errors("count a request"), impatient_transaction():
        is_new = not item or _take(_key(request, rate, item), 1)
        if is_new and not _take(key, settings.RATE_LIMIT):
            wait = Allowance.objects.get(key=key).renews_at - timezone.now()
            raise RateLimitError(rate, max(1, math.ceil(wait.total_seconds())))


def take_daily_share(request: HttpRequest) -> bool:
    """Use up one of the client's places in the archive, or return False if none is left today."""
    key, until = _key(request, Rate.SUBMISSIONS, "share"), gameday.end_of(gameday.today())
    return not settings.RATE_LIMIT or _take(key, DAILY_SHARE, until)


def is_first_time(request: HttpRequest, rate: Rate, item: str) -> bool:
    """Return True for just one of a client's requests about `item` in a minute."""
    return _take(_key(request, rate, f"first {item}"), 1)


def client_of(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    # An IPv6 subscriber has a whole /64 to choose addresses from.
    if ":" in address:
        return str(ipaddress.ip_network(f"{address}/64", strict=False).network_address)
    return address


def _key(request: HttpRequest, rate: Rate, item: str = "") -> str:
    """Return a hash, so that the database holds no visitor's address."""
    return salted_hmac(rate.name, f"{client_of(request)} {item}", algorithm="sha256").hexdigest()


def _take(key: str, limit: int, until: datetime | None = None, units: int = 1) -> bool:
    """Use up some of an allowance, which lasts for a minute or `until`, unless none is left."""
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    times = {"now": stored(now), "until": stored(until or now + WINDOW)}
    with connection.cursor() as cursor:
        cursor.execute(TAKE, {"key": key, "units": units, "limit": limit, **times})
        return bool(cursor.rowcount)
