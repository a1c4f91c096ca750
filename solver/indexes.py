"""Indexes: lexicons kept as files, which every process of a machine maps into its memory.

A file is named `LIST.vFORMAT.REVISION.index`, and is dated when its words were read.
"""

import logging
import mmap
import os
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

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


# By name, the revision that this process has open, its lexicon and the file that it is mapped from.
_opened: dict[str, tuple[str, Lexicon, mmap.mmap | None]] = {}


def open_or_build(
    name: str,
    build: Callable[[], Lexicon],
    revision: str = "0",
    latest: Callable[[], str] = lambda: "0",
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


def remove_all_but(names: Collection[str]) -> None:
    """Close and delete the indexes of lists that no longer exist."""
    for name in _opened.keys() - names:
        _opened.pop(name, None)
    for path in settings.DATA_DIR.glob("indexes/*"):
        with suppress(OSError):
            if path.name.partition(".")[0] not in names:
                path.unlink()


def _already_open(name: str, revision: str) -> Lexicon | None:
    its_revision, lexicon, mapping = _opened.get(name, ("", None, None))
    is_cut_short = mapping and mapping.size() < len(mapping)  # reading it would end the process
    return lexicon if its_revision == revision and not is_cut_short else None


def _open_if_built(name: str, revision: str, asked_at: float) -> Lexicon | None:
    for path in settings.DATA_DIR.glob(f"indexes/{name}.v{FORMAT}.*.index"):
        with suppress(OSError, ValueError):  # gone, or not whole
            if f".{revision}." in path.name or asked_at <= path.stat().st_mtime <= time.time():
                return _open(path)
    return _already_open(name, revision)


def _build(name: str, latest: Callable[[], str], build: Callable[[], Lexicon]) -> Lexicon:
    _opened.pop(name, None)  # its memory is wanted now
    read_at, revision = time.time(), latest()
    lexicon = build()
    revision = revision if latest() == revision else OVERTAKEN
    path = settings.DATA_DIR / "indexes" / f"{name}.v{FORMAT}.{revision}.index"
    try:
        path.parent.mkdir(exist_ok=True)
        for old in path.parent.glob(f"{name}.*"):
            old.unlink(missing_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f"{name}.") as draft:
            draft.writelines(lexicon.file_parts())
            draft.flush()
            os.utime(draft.name, (read_at, read_at))
            os.link(draft.name, path)  # so that it appears whole
        return _open(path)
    except (OSError, ValueError) as error:
        logger.warning("An index could not be saved, so it is kept in memory: %s", error)
        _opened[name] = (revision, lexicon, None)
        return lexicon


def _open(path: Path) -> Lexicon:
    with path.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    lexicon = Lexicon.from_file(mapping)
    if hasattr(mmap, "MADV_DONTNEED"):  # the checksum has read every page, and few are needed
        mapping.madvise(mmap.MADV_DONTNEED)
    name, _, revision, _ = path.name.split(".")
    _opened[name] = (revision, lexicon, mapping)
    for oldest in list(_opened)[:-MAX_OPEN]:
        _opened.pop(oldest, None)
    return lexicon
