"""Downloading a puzzle file, within limits on its size and its time."""

from concurrent.futures import Future
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener, getproxies_environment

from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.utils.http import parse_http_date_safe

from solver.engine.errors import InputError
from solver.readers import files

TIMEOUT_SECONDS = 30.0


class DownloadError(InputError):
    """`status` is the server's, or 0 if it gave none. `wait` is how long it asks to be left."""

    def __init__(self, cause: str, status: int = 0, wait: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.status, self.wait = status, wait

    @property
    def is_refusal(self) -> bool:
        """Whether the server says that we may not have its files."""
        return self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)

    @property
    def is_absent(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def is_server_busy(self) -> bool:
        """Whether the server asks to be left alone for a while."""
        busy = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
        return bool(self.wait) or self.status in busy


def fetch(address: str) -> bytes:
    # A socket's timeout starts again with every byte, so a thread puts a limit on the whole.
    outcome: Future[bytes] = Future()
    Thread(target=_download, args=(address, outcome), daemon=True).start()
    try:
        return outcome.result(TIMEOUT_SECONDS)
    except TimeoutError:
        raise DownloadError(f"The download timed out after {TIMEOUT_SECONDS:g} seconds.") from None


def _download(address: str, outcome: Future[bytes]) -> None:
    try:
        url = urlsplit(address)
        address = iri_to_uri(url._replace(netloc=url.netloc.encode("idna").decode()).geturl())
        request = Request(address, headers={"User-Agent": "letterboxed"})
        # Left to itself it asks macOS for proxies, which can crash a process that was forked.
        opener = build_opener(ProxyHandler(getproxies_environment()))
        with opener.open(request, timeout=2 * TIMEOUT_SECONDS) as response:
            data = files.read_at_most(response, files.MAX_PACKED_BYTES, "The download")
            if missing := response.length:  # a read of a given size does not notice this
                raise InputError(f"The download was cut short, {missing:,} bytes before its end.")
        outcome.set_result(data)
    except InputError as error:
        outcome.set_exception(error)
    except HTTPError as error:
        cause = f"The download failed: {error}."
        outcome.set_exception(DownloadError(cause, error.code, _wait_asked_for(error)))
    except (OSError, HTTPException, ValueError) as error:
        outcome.set_exception(DownloadError(f"The download failed: {error}."))


def _wait_asked_for(error: HTTPError) -> timedelta:
    """Read `Retry-After`, which is a number of seconds or a time."""
    value = error.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return timedelta(seconds=int(value[:9]))
    seconds = (parse_http_date_safe(value) or 0) - timezone.now().timestamp()
    return timedelta(seconds=max(0, seconds))
