"""The only code that reaches out to the network, for `import_puzzles URL` and the feed."""

from concurrent.futures import Future
from http.client import HTTPException
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from solver.engine.errors import InputError
from solver.files.archives import MAX_PACKED_BYTES, read_at_most

TIMEOUT_SECONDS = 30.0


class UnreachableError(InputError):
    """The server is down or will not serve us, so it is no use asking for another file."""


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
        with urlopen(request, timeout=2 * TIMEOUT_SECONDS) as response:
            outcome.set_result(read_at_most(response, MAX_PACKED_BYTES, "The download"))
    except InputError as error:
        outcome.set_exception(error)
    except (OSError, HTTPException, ValueError) as error:
        is_about_this_file = isinstance(error, HTTPError) and error.code in (404, 410)
        kind = InputError if is_about_this_file else UnreachableError
        outcome.set_exception(kind(f"The download failed: {error}."))
