"""How often one client may do the things that cost the site something."""

import ipaddress
import math
from datetime import datetime, timedelta
from enum import Enum

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from puzzles.models import Allowance

WINDOW = timedelta(minutes=1)


class Rate(Enum):
    SOLVES = "new searches"
    SUBMISSIONS = "boards"
    REPORTS = "reports"


class RateLimitError(Exception):
    def __init__(self, rate: Rate, seconds: int) -> None:
        super().__init__(
            f"That is more than {settings.RATE_LIMIT} {rate.value} in a minute. "
            f"Try again in {seconds} seconds."
        )
        self.seconds = seconds


def charge(request: HttpRequest, rate: Rate) -> None:
    """Use up one of the client's allowance, or raise `RateLimitError`."""
    if not settings.RATE_LIMIT:
        return
    now = timezone.now()
    # Hashed, so that the database holds no visitor's address.
    key = salted_hmac(rate.name, _client(request), algorithm="sha256").hexdigest()
    running = Allowance.objects.filter(key=key, renews_at__gt=now)
    with_room = running.filter(used__lt=settings.RATE_LIMIT)
    if not running.exists():
        _open_window(key, now)
    if not with_room.update(used=F("used") + 1) and (spent := running.first()):
        raise RateLimitError(rate, math.ceil((spent.renews_at - now).total_seconds()))


def _open_window(key: str, now: datetime) -> None:
    Allowance.objects.filter(renews_at__lte=now).delete()
    Allowance.objects.bulk_create([Allowance(key, renews_at=now + WINDOW)], ignore_conflicts=True)


def _client(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    # An IPv6 subscriber has a whole /64 to choose addresses from.
    return str(ipaddress.ip_network(f"{address}/64", strict=False)) if ":" in address else address
