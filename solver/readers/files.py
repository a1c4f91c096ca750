"""Opening files as people save them: archives, text and JSON."""

import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from solver.engine.errors import InputError

MEGABYTE = 1 << 20
MAX_PACKED_BYTES = 64 * MEGABYTE
MAX_UNPACKED_BYTES = 96 * MEGABYTE
MAX_ZIP_MEMBERS = 30_000
MAX_STREAMS = 10_000
CHUNK = 1 << 16
UNPACKED = "Unpacked, the file"
GZIP = b"\x1f\x8b"
BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")
NOT_PADDING = re.compile(rb"[^\0]")
XZ = b"\xfd7zXZ"
XZ_MEMORY = 128 * MEGABYTE  # twice what `xz -9` needs
# What the standard library raises on a damaged, encrypted or exotic archive.
DAMAGE = (
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
    *(lzma.LZMAError, zipfile.BadZipFile, zlib.error),
)

MAX_JSON_DEPTH = 20
OPENING = 100_000
MAX_JSON_CONTAINERS = 1_000_000

CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1b]|\0(?=\0)|(?<=\0)\0")  # a lone NUL is padding

# The most bytes of each part, and what ends it. A list may be all on one line.
LONGEST = {
    "an entry": (MEGABYTE, re.compile(rb"[\s,;|:\x85]|\xe2\x80\xa8")),
    "a line": (64 * MEGABYTE, re.compile(rb"[\r\n]")),
}


def in_megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"


def read_at_most(
    stream: IO[bytes] | io.BufferedIOBase, limit: int, what: str = "The file"
) -> bytes:
    data = bytearray()
    while chunk := stream.read(MEGABYTE):
        data += chunk
        if len(data) > limit:
            raise InputError(f"{what} is over the limit of {in_megabytes(limit)}.")
    return bytes(data)


def read_path(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_at_most(stream, MAX_PACKED_BYTES)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None


def decompress(data: bytes, limit: int) -> bytes:
    """Undo gzip, bzip2 or xz; anything else comes back as it is."""
    with _refusing_damage():
        if data.startswith(GZIP):
            return read_at_most(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, UNPACKED)
        if BZIP2.match(data):
            return _every_stream(data, bz2.BZ2Decompressor, limit)
        if data.startswith(XZ):
            return _every_stream(data, partial(lzma.LZMADecompressor, memlimit=XZ_MEMORY), limit)
    return read_at_most(io.BytesIO(data), limit) if len(data) > limit else data


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_clutter(path: str) -> bool:
    """Return whether a file is one that systems and authors leave beside the data."""
    *folders, name = parts = PurePosixPath(path.lower().replace("\\", "/")).parts or ("",)
    return (
        any(part.startswith(".") and part != ".." for part in parts)
        or "__macosx" in folders
        or name in ("thumbs.db", "desktop.ini")
        or name.startswith(("readme", "license", "licence", "copying"))
    )


class Zip:
    def __init__(self, data: bytes) -> None:
        # Counted in the raw bytes, as opening the archive would first build an object for each.
        if data.count(b"PK\x01\x02") > MAX_ZIP_MEMBERS:
            raise InputError(f"The zip has more than {MAX_ZIP_MEMBERS:,} files.")
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.members = [
            member
            for member in self._archive.infolist()
            if not member.filename.endswith(("/", "\\")) and not is_clutter(member.filename)
        ]

    def read(self, member: zipfile.ZipInfo, limit: int) -> bytes:
        # zipfile unpacks the other methods without a bound, whatever size is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("The zip uses an unusual compression. Zip it again the standard way.")
        with _refusing_damage(), self._archive.open(member) as stream:
            return read_at_most(stream, limit, UNPACKED)


def _every_stream(
    data: bytes, new: Callable[[], bz2.BZ2Decompressor | lzma.LZMADecompressor], limit: int
) -> bytes:
    """Unpack joined streams. `BZ2File` and `LZMAFile` silently stop at padding or damage."""
    unpacked, position = bytearray(), 0
    for _ in range(MAX_STREAMS):
        stream = new()
        while not stream.eof:
            chunk = data[position : position + CHUNK]
            if not chunk:
                raise EOFError("it ends too soon")
            position += len(chunk)
            unpacked += stream.decompress(chunk, limit + 1 - len(unpacked))
            if len(unpacked) > limit:
                raise InputError(f"{UNPACKED} is over the limit of {in_megabytes(limit)}.")
        following = NOT_PADDING.search(data, position - len(stream.unused_data))
        if following is None:
            return bytes(unpacked)
        position = following.start()
    raise InputError(f"The archive has more than {MAX_STREAMS:,} streams.")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        if "Memory usage limit" in str(error):
            raise InputError(
                f"Unpacking this xz file would need over {in_megabytes(XZ_MEMORY)} of memory. "
                "Pack it again with the usual settings."
            ) from None
        raise InputError(f"The archive is damaged or locked: {error}.") from None


class Text(NamedTuple):
    text: str
    is_unicode: bool


def decode(data: bytes, older_encoding: str = "cp1252") -> Text:
    """Return the text of a file that is in Unicode or in that encoding, or refuse a binary one."""
    from bs4.dammit import UnicodeDammit  # only now, as it is slow to load

    dammit = UnicodeDammit(data, user_encodings=["utf-8", older_encoding, "latin-1"])
    text = dammit.unicode_markup or ""
    # A few stray control characters cost only what they stand in.
    if len(CONTROL.findall(text[:OPENING])) > max(2, len(text[:OPENING]) / 20):
        raise InputError("This is a binary file, not text.")
    # Files joined end to end have byte-order marks in the middle; DOS ended a file with ^Z.
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    return Text(text, (dammit.original_encoding or "utf").startswith("utf"))


def check_lengths(data: bytes) -> None:
    """Refuse a file with an endless line or entry, before any time goes into decoding it."""
    for name, (limit, end) in LONGEST.items():
        starts = range(0, len(data) - limit, MEGABYTE // 4)
        if not all(end.search(data, start, start + limit) for start in starts):
            raise InputError(f"The file has {name} of over {in_megabytes(limit)}.")


def parse_json(text: str, *, allow_trailing: bool = False) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise InputError(f"The JSON has more than {MAX_JSON_CONTAINERS:,} arrays and objects.")
    too_deep = InputError(f"The JSON is nested more than {MAX_JSON_DEPTH} deep.")
    try:
        decoder = json.JSONDecoder(strict=False)
        value = decoder.raw_decode(text)[0] if allow_trailing else decoder.decode(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"The JSON is damaged: {error}.") from None
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return value
