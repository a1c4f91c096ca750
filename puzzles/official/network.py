"""The only code that reaches out to the network, for `import_puzzles URL` and the feed."""

from concurrent.futures import Future
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener, getproxies_environment

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from solver.engine.errors import InputError
from solver.files import MAX_PACKED_BYTES, read_at_most

TIMEOUT_SECONDS = 30.0


class UnreachableError(InputError):
    """The server is down or asks us to wait, so it is no use asking for another file now."""

    def __init__(self, cause: str, wait: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.wait = wait


def is_address(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def fetch(address: str) -> bytes:
    # A socket's timeout starts again with every byte, so a thread puts a limit on the whole.
    outcome: Future[bytes] = Future()
    Thread(target=_download, args=(address, outcome), daemon=True).start()
    try:
        return outcome.result(TIMEOUT_SECONDS)
    except TimeoutError:
        raise UnreachableError(
            f"The download timed out after {TIMEOUT_SECONDS:g} seconds."
        ) from None


def _download(address: str, outcome: Future[bytes]) -> None:
    try:
        request = Request(address, headers={"User-Agent": "letterboxed"})
        # Left to itself it asks macOS for proxies, which can crash a process that was forked.
        opener = build_opener(ProxyHandler(getproxies_environment()))
        with opener.open(request, timeout=2 * TIMEOUT_SECONDS) as response:
            data = read_at_most(response, MAX_PACKED_BYTES, "The download")
            if missing := response.length:  # a read of a given size does not notice this
                raise InputError(f"The download was cut short, {missing:,} bytes before its end.")
        outcome.set_result(data)
    except InputError as error:
        outcome.set_exception(error)
    except HTTPError as error:
        cause, wait = f"The download failed: {error}.", _wait_asked_for(error)
        is_busy = wait or error.code == HTTPStatus.TOO_MANY_REQUESTS
        outcome.set_exception(UnreachableError(cause, wait) if is_busy else InputError(cause))
    except (OSError, HTTPException, ValueError) as error:
        outcome.set_exception(UnreachableError(f"The download failed: {error}."))


def _wait_asked_for(error: HTTPError) -> timedelta:
    """Read `Retry-After`, which is a number of seconds or a time."""
    value = error.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return timedelta(seconds=int(value[:9]))
    seconds = (parse_http_date_safe(value) or 0) - timezone.now().timestamp()
    return timedelta(seconds=max(0, seconds))
