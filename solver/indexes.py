"""Lexicons as files that every process of a machine maps. They are only a cache.

A file is named after its list, the code and the revision. Its time is when its words were read.
"""

import logging
import mmap
import os
import tempfile
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from solver.engine.lexicon import Lexicon
from solver.locks import machine_lock
from solver.version import VERSION

logger = logging.getLogger(__name__)

MAX_OPEN = 6
POLL_SECONDS = 0.02
OVERTAKEN = "overtaken"  # in place of the revision of a list that changed while it was read


class Opened(NamedTuple):
    revision: str
    lexicon: Lexicon
    mapping: mmap.mmap | None = None

    def is_whole(self) -> bool:
        """Reading a file that was cut short after it was mapped would end the process."""
        return self.mapping is None or self.mapping.size() == len(self.mapping)


_opened: OrderedDict[str, Opened] = OrderedDict()  # by name, the least recently used first
_opening = threading.Lock()


def indexed(
    name: str, revision: str, latest: Callable[[], str], build: Callable[[], Lexicon]
) -> Lexicon:
    """The lexicon at `revision` or a later one. `latest` says which one `build` would read now."""
    if (lexicon := _recall(name, revision)) is not None:
        return lexicon
    asked_at, revision = time.time(), latest()
    # Polled, so that each waiter takes the first index that is new enough and none queues for more.
    while (lexicon := _find(name, revision, asked_at)) is None:
        with machine_lock(f"index-{name}", wait=False) as is_ours:
            if is_ours:
                lexicon = _find(name, revision, asked_at)
                return _build(name, latest, build) if lexicon is None else lexicon
        time.sleep(POLL_SECONDS)
    return lexicon


def remove_all_but(names: Container[str]) -> None:
    for path in _files("*"):
        if path.name.partition(".")[0] not in names:
            _remove(path)


def _recall(name: str, revision: str) -> Lexicon | None:
    with _opening:
        opened = _opened.get(name)
        if opened is None or opened.revision != revision or not opened.is_whole():
            return None
        _opened.move_to_end(name)
        return opened.lexicon


def _remember(name: str, opened: Opened) -> Lexicon:
    with _opening:
        _opened[name] = opened
        _opened.move_to_end(name)
        if len(_opened) > MAX_OPEN:
            _opened.popitem(last=False)
    return opened.lexicon


def _find(name: str, revision: str, asked_at: float) -> Lexicon | None:
    if (lexicon := _recall(name, revision)) is not None:
        return lexicon
    for path in _files(f"{name}.{VERSION}.*.index"):
        with suppress(OSError, ValueError):  # gone, or not whole
            if _revision_of(path) == revision or asked_at <= path.stat().st_mtime <= time.time():
                return _remember(name, _open(path))
    return None


def _build(name: str, latest: Callable[[], str], build: Callable[[], Lexicon]) -> Lexicon:
    with _opening:
        _opened.pop(name, None)  # its memory is wanted now
    read_at, revision = time.time(), latest()
    lexicon = build()
    if latest() != revision:
        revision = OVERTAKEN
    path = _folder() / f"{name}.{VERSION}.{revision}.index"
    try:
        for old in _files(f"{name}.*"):
            _remove(old)
        _write(lexicon, path, read_at)
        return _remember(name, _open(path))
    except (OSError, ValueError) as error:
        logger.warning("An index could not be saved, so it is kept in memory: %s", error)
        return _remember(name, Opened(revision, lexicon))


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


def _open(path: Path) -> Opened:
    with path.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    lexicon = Lexicon.from_file(mapping)
    if hasattr(mmap, "MADV_DONTNEED"):  # the checksum has read every page, and few are needed
        mapping.madvise(mmap.MADV_DONTNEED)
    return Opened(_revision_of(path), lexicon, mapping)


def _revision_of(path: Path) -> str:
    return path.name.split(".")[2]


def _folder() -> Path:
    return Path(settings.DATA_DIR, "indexes")


def _files(pattern: str) -> Iterator[Path]:
    return _folder().glob(pattern)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
