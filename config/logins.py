"""Limits on guessing a password, for django-axes, which still let the account's owner in.

An address can be forged or changed for each guess, so strangers also share one limit for an
account. Strangers who reach it must not lock the owner out. So a browser that has been logged in
to the account is counted apart, and an address that has been is spared the shared limit.
"""

import secrets
from collections.abc import Callable

from axes.models import AccessAttempt, AccessBase, AccessLog
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from config.admin import is_for_the_admin
from puzzles.rate_limits import client_of

Credentials = dict[str, str] | None
Handler = Callable[[HttpRequest], HttpResponse]

FAILURES_OF_ONE_CLIENT = 5
FAILURES_OF_ALL_STRANGERS = 25
BROWSER_COOKIE = "known_browser"
YEAR_IN_SECONDS = 365 * 24 * 60 * 60


def remember_browser(get_response: Handler) -> Handler:
    """Give a browser that is logged in a signed token, which outlasts its session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_for_the_admin(request) and response.status_code < 400 and request.user.is_staff:
            account = request.user.get_username()
            response.set_signed_cookie(
                BROWSER_COOKIE,
                _browser_token(request, account) or secrets.token_hex(4),
                salt=account,
                max_age=YEAR_IN_SECONDS,
                path=reverse("admin:index"),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def counted_name(request: HttpRequest, credentials: Credentials) -> str:
    """Return the name under which a failure is counted. A known browser has a name of its own."""
    account = _account(request, credentials)
    token = _browser_token(request, account)
    return f"{account} (browser {token})" if token else account


def lockout_parameters(
    request: HttpRequest | AccessBase, credentials: Credentials
) -> list[list[str]]:
    """Count a known browser's failures wherever it is, and anyone else's for each address."""
    if isinstance(request, HttpRequest) and _browser_token(request, _account(request, credentials)):
        return [["username"]]
    return [["ip_address", "username"]]


def failure_limit(request: HttpRequest, credentials: Credentials) -> int:
    """Return how many failures lock this client out. It is 0 if strangers have had their share."""
    name = counted_name(request, credentials)
    if AccessLog.objects.filter(username=name, ip_address=client_of(request)).exists():
        return FAILURES_OF_ONE_CLIENT
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    attempts = AccessAttempt.objects.filter(username=name, attempt_time__gte=since)
    failures = attempts.aggregate(total=Sum("failures_since_start", default=0))["total"]
    return FAILURES_OF_ONE_CLIENT if failures < FAILURES_OF_ALL_STRANGERS else 0


def locked_out(
    request: HttpRequest, response: HttpResponse | None, credentials: Credentials
) -> HttpResponse:
    """Say how long the lock lasts. A stranger is also told of the way round it."""
    seconds = settings.AXES_COOLOFF_TIME.seconds
    is_known = _browser_token(request, _account(request, credentials))
    context = {"minutes": seconds // 60, "is_known_browser": is_known}
    page = render(request, "locked_out.html", context, status=429)
    page["Retry-After"] = seconds
    return page


def _account(request: HttpRequest, credentials: Credentials) -> str:
    return (credentials or request.POST).get("username") or ""


def _browser_token(request: HttpRequest, account: str) -> str | None:
    return request.get_signed_cookie(BROWSER_COOKIE, None, salt=account)
