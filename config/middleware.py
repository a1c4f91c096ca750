"""What wraps every request: the client's address, limits on its size, and refusals."""

import ipaddress
import re
import sys
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from config.admin import admin_refusal, is_for_the_admin
from config.health import STAFF_SECONDS, VISITOR_SECONDS, own_connection, patience, unavailable
from puzzles.refusals import REFUSALS, with_status_of
from puzzles.word_sources import MissingLettersError, NoSuchListError
from solver.readers.files import MAX_PACKED_BYTES, in_megabytes

Handler = Callable[[HttpRequest], HttpResponse]

MAX_ADDRESS_LENGTH = 4000
MAX_FORM_BYTES = 64 * 1024
API_ERRORS = {
    400: "The request is malformed, or for a host name that this site does not serve.",
    404: "The API has no such route.",
    405: "The API takes GET requests only.",
    500: "The fault is ours, and it has been logged. Please try again.",
}
DATABASE_IS_DOWN = "The site cannot reach its database just now. Please try again shortly."
WITH_PORT = re.compile(r"^(?:\[(.*)\](?::\d+)?|([\d.]+):\d+)$")


def client_address(get_response: Handler) -> Handler:
    """Put the client's address in REMOTE_ADDR, for the rate limits and the lock-out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A Unix socket has no address, and its peer is on this machine.
        client = _ip(request.META.get("REMOTE_ADDR", "")) or ipaddress.ip_address("127.0.0.1")
        # Each proxy appends the address that it saw. Whatever stands further left may be forged.
        hops = request.headers.get("X-Forwarded-For", "").split(",")[::-1]
        if settings.TRUSTED_PROXIES:
            for hop in map(_ip, hops):
                if not (hop and any(client in proxy for proxy in settings.TRUSTED_PROXIES)):
                    break
                client = hop
        elif not client.is_global:  # a peer on a private network is taken to be the one proxy
            client = _ip(hops[0]) or client
        request.META["REMOTE_ADDR"] = str(client)
        return get_response(request)

    return middleware


def head_without_body(get_response: Handler) -> Handler:
    """Drop the body of a reply to HEAD. Django leaves that to the server, and gunicorn warns."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD":
            setattr(response, "streaming_content" if response.streaming else "content", b"")
        return response

    return middleware


def database_patience(get_response: Handler) -> Handler:
    """Wait only briefly for the database, unless staff are changing it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and is_for_the_admin(request):
            with own_connection(STAFF_SECONDS):
                return get_response(request)
        patience.set(VISITOR_SECONDS)
        return get_response(request)

    return middleware


def request_limits(get_response: Handler) -> Handler:
    """Refuse an outsize request from its headers. Django's own limit does not cover files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if len(request.path) + len(request.META.get("QUERY_STRING", "")) > MAX_ADDRESS_LENGTH:
            message = f"An address has {MAX_ADDRESS_LENGTH:,} characters at most."
            return _refusal(request, message)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refusal(request, "The address has a NUL character (U+0000).")
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(declared) if declared.isdecimal() else 0
        if size > MAX_FORM_BYTES and not request.user.is_staff:
            if is_for_the_admin(request):  # the login has expired
                # A proxy that cannot send the whole body replies with 502, in place of this.
                while size <= MAX_PACKED_BYTES and request.read(MAX_FORM_BYTES):
                    pass
                return redirect_to_login(request.get_full_path(), reverse("admin:login"))
            return _refusal(request, f"A form has {MAX_FORM_BYTES // 1024} KB at most.", 413)
        if size > MAX_PACKED_BYTES + MAX_FORM_BYTES:
            message = f"An upload has {in_megabytes(MAX_PACKED_BYTES)} at most."
            if is_for_the_admin(request):
                advice = "A zip or a gzip of it may be small enough."
                return admin_refusal(request, f"{message} {advice}", 413, request.path)
            return _refusal(request, message, 413)
        return get_response(request)

    return middleware


def api_errors_as_json(get_response: Handler) -> Handler:
    """Put the API's object in place of any page that Django has made for an error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        status = response.status_code
        if _is_for_the_api(request) and status >= 400 and not isinstance(response, JsonResponse):
            allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
            cause = API_ERRORS.get(status) or f"{HTTPStatus(status).phrase}."
            return JsonResponse({"error": cause}, status=status, headers=allowed)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, wherever it is raised, into the site's own page or the API's object."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, REFUSALS):
            return with_status_of(error, _refusal(request, error))
        return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Reply to a request that raised an error, in a view or in any middleware."""
    if isinstance(error := sys.exception(), OperationalError | InterfaceError):
        return unavailable(request, _refusal(request, DATABASE_IS_DOWN), error)
    return defaults.server_error(request)


def _refusal(request: HttpRequest, error: Exception | str, status: int = 400) -> HttpResponse:
    if _is_for_the_api(request):
        return JsonResponse({"error": str(error)}, status=status)
    is_of_the_list = isinstance(error, NoSuchListError | MissingLettersError)
    template = "board/other_list.html" if is_of_the_list else "refusal.html"
    return render(request, template, {"error": error}, status=status)


def _is_for_the_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(WITH_PORT.sub(r"\1\2", text.strip()).partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
