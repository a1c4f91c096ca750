"""How often one client may do what costs the site something, and how a refusal is sent."""

import ipaddress
import math
from datetime import datetime, timedelta
from enum import Enum
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from puzzles import gameday
from puzzles.days import NoPuzzleError
from puzzles.models import Allowance, ignore_database_errors
from puzzles.turns import COSTLY_UNITS, BusyError, Job
from solver.engine.errors import InputError, OverBudgetError

T = TypeVar("T")

WINDOW = timedelta(minutes=1)
DAILY_SHARE = 20  # new boards that one client may put in the archive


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
    """Return the job's result, and count it against the client's rate unless it is at hand."""
    if not job.is_at_hand():
        charge(request, Rate.SOLVES, job.key)
    return charging_work(request, Rate.SOLVES, job)


def charging_work(request: HttpRequest, rate: Rate, job: Job[T]) -> T:
    """Return the job's result. A costly one uses up more of the rate, even if it is stopped."""
    try:
        return job.result()
    finally:
        if settings.RATE_LIMIT and (extra := job.work // COSTLY_UNITS):
            now, key = timezone.now(), _key(request, rate)
            with ignore_database_errors("count a search's work"), transaction.atomic():
                Allowance.objects.filter(renews_at__lte=now).delete()
                _open_window(key, now)
                Allowance.objects.filter(key=key).update(used=F("used") + extra)


def charge(request: HttpRequest, rate: Rate, item: str = "") -> None:
    """Use up one of the client's allowance, or raise `RateLimitError`.

    An `item` that the client has just paid for is free.
    """
    if not settings.RATE_LIMIT:
        return
    now, key, receipt = timezone.now(), _key(request, rate), _key(request, rate, item)
    running = Allowance.objects.filter(renews_at__gt=now)
    found = running.in_bulk([key, receipt])
    if item and receipt in found:
        return
    with ignore_database_errors("count a request"), transaction.atomic():
        if key not in found:
            Allowance.objects.filter(renews_at__lte=now).delete()
            _open_window(key, now)
        with_room = running.filter(key=key, used__lt=settings.RATE_LIMIT)
        if not with_room.update(used=F("used") + 1) and (spent := running.filter(key=key).first()):
            raise RateLimitError(rate, math.ceil((spent.renews_at - now).total_seconds()))
        if item:
            _open_window(receipt, now)


def take_daily_share(request: HttpRequest) -> bool:
    """Use up one of the client's places in the archive, or return False if none is left today."""
    if not settings.RATE_LIMIT:
        return True
    today = gameday.today()
    key = _key(request, Rate.SUBMISSIONS, f"share of {today}")
    Allowance.objects.get_or_create(key=key, defaults={"renews_at": gameday.end_of(today)})
    return bool(Allowance.objects.filter(key=key, used__lt=DAILY_SHARE).update(used=F("used") + 1))


def is_first_time(request: HttpRequest, rate: Rate, item: str) -> bool:
    """Return True for just one of a client's requests about `item` in a minute."""
    now, key = timezone.now(), _key(request, rate, f"first {item}")
    Allowance.objects.filter(renews_at__lte=now).delete()
    return Allowance.objects.get_or_create(key=key, defaults={"renews_at": now + WINDOW})[1]


def client_of(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    # An IPv6 subscriber has a whole /64 to choose addresses from.
    if ":" in address:
        return str(ipaddress.ip_network(f"{address}/64", strict=False).network_address)
    return address


def _key(request: HttpRequest, rate: Rate, item: str = "") -> str:
    """Return a hash, so that the database holds no visitor's address."""
    return salted_hmac(rate.name, f"{client_of(request)} {item}", algorithm="sha256").hexdigest()


def _open_window(key: str, now: datetime) -> None:
    Allowance.objects.bulk_create([Allowance(key, renews_at=now + WINDOW)], ignore_conflicts=True)


STATUSES: dict[type[Exception], int] = {
    InputError: 400,
    NoPuzzleError: 404,
    OverBudgetError: 422,
    RateLimitError: 429,
    BusyError: 503,
}
REFUSALS = tuple(STATUSES)
LIMITS = (OverBudgetError, RateLimitError, BusyError)  # where the input itself is sound


def with_status_of(error: Exception, response: HttpResponse) -> HttpResponse:
    """Give a page that explains a refusal its status, and say when to come back."""
    response.status_code = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    if isinstance(error, RateLimitError | BusyError):
        response["Retry-After"] = error.seconds
    return response
