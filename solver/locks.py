"""Locks between the threads and processes of one machine. They end with their holder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

try:
    import fcntl
except ImportError:
    HAS_LOCKS = False
else:
    HAS_LOCKS = True


@contextmanager
def machine_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Yields False if another holds it and `wait` is off.

    Where no lock can be had, as on Windows or a read-only disk, everyone goes ahead.
    """
    with ExitStack() as stack:
        is_free = True
        try:
            if HAS_LOCKS:
                file = stack.enter_context((settings.DATA_DIR / f"{name}.lock").open("a"))
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except OSError as error:
            is_free = not isinstance(error, BlockingIOError)
        yield is_free
