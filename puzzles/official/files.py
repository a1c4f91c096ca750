"""From paths, addresses and uploads to the puzzle files in them, read one at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from puzzles.official.network import fetch, is_address
from solver.engine.errors import InputError
from solver.files import (
    MEGABYTE,
    Zip,
    decompress,
    in_megabytes,
    is_clutter,
    is_zip,
    read_path,
)

MAX_PUZZLE_BYTES = 64 * MEGABYTE
MAX_ZIP_BYTES = 512 * MEGABYTE


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]  # may raise InputError


def files_at(location: str) -> list[File]:
    """Return a file, every file under a folder, or what an address serves. Zips stay whole."""
    if is_address(location):
        return [File(location, partial(fetch, location))]
    root = Path(location)
    if not root.is_dir():
        return [File(location, partial(read_path, root))]
    paths = [path for path in sorted(root.rglob("*")) if _may_hold_puzzles(path, root)]
    if not paths:
        return [_unreadable_file(location, InputError("The folder has no files."))]
    return [File(str(path), partial(read_path, path)) for path in paths]


def _unpack(file: File) -> list[File]:
    """Return the files in a zip, or else the file itself."""
    try:
        data = file.read()
        if not is_zip(data):
            return [File(file.name, partial(decompress, data, MAX_PUZZLE_BYTES))]
        archive = Zip(data)
        if not archive.members:
            raise InputError("The zip has no files.")
        if sum(member.file_size for member in archive.members) > MAX_ZIP_BYTES:
            raise InputError(f"Unpacked, the zip is over {in_megabytes(MAX_ZIP_BYTES)}.")
    except InputError as error:
        return [_unreadable_file(file.name, error)]
    return [
        File(f"{file.name}: {member.filename}", partial(archive.read, member, MAX_PUZZLE_BYTES))
        for member in archive.members
    ]


def puzzle_files(files: Iterable[File]) -> Iterator[File]:
    for file in files:
        yield from _unpack(file)


def _may_hold_puzzles(path: Path, root: Path) -> bool:
    return path.is_file() and not is_clutter(path.relative_to(root).as_posix())


def _unreadable_file(name: str, error: InputError) -> File:
    def read() -> bytes:
        raise error

    return File(name, read)
