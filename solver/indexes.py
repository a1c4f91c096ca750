"""Indexes: lexicons kept as files, which every process of a machine maps into its memory.

A file is named `LIST.vFORMAT.REVISION.index`, and is dated when its words were read.
"""

import logging
import mmap
import os
import tempfile
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock, Timeout

from solver.engine.lexicon import Lexicon

# Raise this when the same words would give other answers, or when an index or a stored solution
# changes its shape. `tests/test_derived_format.py` fails until you do.
FORMAT = 4

logger = logging.getLogger(__name__)

MAX_OPEN = 6
POLL_SECONDS = 0.02
OVERTAKEN = "overtaken"  # in place of the revision of a list that changed while it was read
_opening = threading.Lock()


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


class OpenIndex(NamedTuple):
    revision: str
    lexicon: Lexicon
    mapping: mmap.mmap | None = None

    def is_whole(self) -> bool:
        """Return False if the file has been cut short, as reading it would end the process."""
        return self.mapping is None or self.mapping.size() == len(self.mapping)


_opened: OrderedDict[str, OpenIndex] = OrderedDict()  # by name, the least recently used first


def open_or_build(
    name: str, revision: str, latest: Callable[[], str], build: Callable[[], Lexicon]
) -> Lexicon:
    """Return the lexicon at `revision` or a later one. `latest` gives the list's revision now."""
    if (lexicon := _already_open(name, revision)) is not None:
        return lexicon
    asked_at, revision = time.time(), latest()
    # Polled, so that each waiter takes the first index that is new enough and none queues for more.
    while (lexicon := _open_if_built(name, revision, asked_at)) is None:
        with machine_lock(f"index-{name}", wait=False) as is_ours:
            if is_ours:
                lexicon = _open_if_built(name, revision, asked_at)
                return _build(name, latest, build) if lexicon is None else lexicon
        time.sleep(POLL_SECONDS)
    return lexicon


def remove_all_but(names: Container[str]) -> None:
    """Delete the indexes of lists that no longer exist."""
    for path in _folder().glob("*"):
        if path.name.partition(".")[0] not in names:
            _remove(path)


def _already_open(name: str, revision: str) -> Lexicon | None:
    with _opening:
        opened = _opened.get(name)
        if opened is None or opened.revision != revision or not opened.is_whole():
            return None
        _opened.move_to_end(name)
        return opened.lexicon


def _keep_open(name: str, opened: OpenIndex) -> Lexicon:
    with _opening:
        _opened[name] = opened
        _opened.move_to_end(name)
        if len(_opened) > MAX_OPEN:
            _opened.popitem(last=False)
    return opened.lexicon


def _open_if_built(name: str, revision: str, asked_at: float) -> Lexicon | None:
    if (lexicon := _already_open(name, revision)) is not None:
        return lexicon
    for path in _folder().glob(f"{name}.v{FORMAT}.*.index"):
        with suppress(OSError, ValueError):  # gone, or not whole
            if _revision_of(path) == revision or asked_at <= path.stat().st_mtime <= time.time():
                return _keep_open(name, _open(path))
    return None


def _build(name: str, latest: Callable[[], str], build: Callable[[], Lexicon]) -> Lexicon:
    with _opening:
        _opened.pop(name, None)  # its memory is wanted now
    read_at, revision = time.time(), latest()
    lexicon = build()
    if latest() != revision:
        revision = OVERTAKEN
    path = _folder() / f"{name}.v{FORMAT}.{revision}.index"
    try:
        for old in _folder().glob(f"{name}.*"):
            _remove(old)
        _write(lexicon, path, read_at)
        return _keep_open(name, _open(path))
    except (OSError, ValueError) as error:
        logger.warning("An index could not be saved, so it is kept in memory: %s", error)
        return _keep_open(name, OpenIndex(revision, lexicon))


def _write(lexicon: Lexicon, path: Path, read_at: float) -> None:
    path.parent.mkdir(exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(lexicon.file_parts())
        os.utime(draft, (read_at, read_at))
        Path(draft).replace(path)
    finally:
        _remove(Path(draft))


def _open(path: Path) -> OpenIndex:
    with path.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    lexicon = Lexicon.from_file(mapping)
    if hasattr(mmap, "MADV_DONTNEED"):  # the checksum has read every page, and few are needed
        mapping.madvise(mmap.MADV_DONTNEED)
    return OpenIndex(_revision_of(path), lexicon, mapping)


def _revision_of(path: Path) -> str:
    return path.name.split(".")[2]


def _folder() -> Path:
    return Path(settings.DATA_DIR, "indexes")


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
