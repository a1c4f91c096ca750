"""Indexes: lexicons kept as files, which every process of a machine maps into its memory."""

import logging
import mmap
import os
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from solver.engine.lexicon import Lexicon

# Raise this when the same words would give other answers, or when an index or a stored solution
# changes its shape. `tests/test_derived_format.py` fails until you do.
FORMAT = 7
MAX_OPEN = 8

logger = logging.getLogger(__name__)

# By name, each lexicon that this process has open, and the file that it is mapped from.
_opened: dict[str, tuple[Lexicon, mmap.mmap | None]] = {}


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


def open_or_build(name: str, build: Callable[[], Lexicon]) -> Lexicon:
    """Return the index of that name. If it is missing, one process builds it and the rest wait."""
    if (lexicon := open_index(name)) is None:
        with machine_lock(f"indexes/{name}", wait=True):
            if (lexicon := open_index(name)) is None:
                return _save(name, build())
    return lexicon


def open_index(name: str) -> Lexicon | None:
    """Return the index of that name, or None if it is missing or damaged."""
    lexicon, mapping = _opened.get(name, (None, None))
    is_cut_short = mapping and mapping.size() < len(mapping)  # reading it would end the process
    if lexicon is not None and not is_cut_short:
        return lexicon
    with suppress(OSError, ValueError), _path_of(name).open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        lexicon = _keep_open(name, Lexicon.from_file(mapping), mapping)
        if hasattr(mmap, "MADV_DONTNEED"):  # the checksum has read every page, and few are needed
            mapping.madvise(mmap.MADV_DONTNEED)
        return lexicon
    return None


def remove_all_but(names: Collection[str]) -> None:
    """Close and delete every other index, and those of other formats."""
    for name in _opened.keys() - names:
        _opened.pop(name, None)
    for path in settings.DATA_DIR.glob("indexes/*"):
        name = path.name.partition(".")[0]
        if name not in names or (path.suffix == ".index" and path != _path_of(name)):
            with suppress(OSError):
                path.unlink()


def _path_of(name: str) -> Path:
    return Path(settings.DATA_DIR, "indexes", f"{name}.v{FORMAT}.index")


def _save(name: str, lexicon: Lexicon) -> Lexicon:
    path = _path_of(name)
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f"{name}.") as draft:
            draft.writelines(lexicon.file_parts())
            draft.flush()
            path.unlink(missing_ok=True)
            os.link(draft.name, path)  # so that it appears whole
    except OSError as error:
        logger.warning("An index could not be saved, so it is kept in memory: %s", error)
    return open_index(name) or _keep_open(name, lexicon, None)


def _keep_open(name: str, lexicon: Lexicon, mapping: mmap.mmap | None) -> Lexicon:
    _opened[name] = (lexicon, mapping)
    for oldest in list(_opened)[:-MAX_OPEN]:
        _opened.pop(oldest, None)
    return lexicon
