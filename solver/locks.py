"""Locks between the threads and processes of one machine."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def machine_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Yield whether to go ahead: False only if another holds the lock and `wait` is off."""
    with ExitStack() as stack:
        may_go_ahead = True
        try:
            stack.enter_context(FileLock(settings.DATA_DIR / f"{name}.lock", blocking=wait))
        except OSError as error:  # on a read-only disk there are no locks, and all go ahead
            may_go_ahead = not isinstance(error, Timeout)
        yield may_go_ahead
