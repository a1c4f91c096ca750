"""Opening files as people save them: archives, text, JSON and rows of cells."""

import bz2
import csv
import gzip
import io
import json
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language
from solver.engine.words import TIER_BY_LABEL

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
# What the standard library raises on a damaged, encrypted or exotic archive.
DAMAGE = (
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
    *(lzma.LZMAError, zipfile.BadZipFile, zlib.error),
)

MAX_JSON_DEPTH = 20
OPENING = 100_000
MAX_JSON_CONTAINERS = 1_000_000

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")

MAX_COLUMNS = 1000
PADDING = ' \t\xa0\u200b"“”'
APOSTROPHES = tuple("'`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}")
NUMBER = re.compile(r"[-+]?\d[\d.,eE+ -]*[%)]?")

Row = list[str]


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
            return _every_stream(data, lzma.LZMADecompressor, limit)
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
        raise InputError(f"The archive is damaged or locked: {error}.") from None


def decode(data: bytes, language: Language = ENGLISH) -> str:
    """Return the text of a file, or refuse a binary one."""
    encodings = (*ENCODINGS, *language.encodings)
    encoding = chardet.detect(data, include_encodings=encodings, max_bytes=sys.maxsize)["encoding"]
    # chardet names none for a list that starts as an image does, such as with BMW.
    text = data.decode(encoding or "utf-8", errors="replace")
    # A few stray control characters cost only what they stand in.
    if len(CONTROL.findall(text[:OPENING])) > max(2, len(text[:OPENING]) / 20):
        raise InputError("This is a binary file, not text.")
    # Files joined end to end have byte-order marks in the middle; DOS ended a file with ^Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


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


def rows_of(lines: Iterable[str], separator: str) -> Iterator[Row]:
    spaced = separator == " "
    for line in lines:
        if not spaced and '"' in line and len(line) < csv.field_size_limit():
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = line.split(None if spaced else separator, MAX_COLUMNS)
        yield [unquoted(cell) for cell in cells]


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def unquoted(cell: str) -> str:
    """Strip padding and quotes. Single quotes go only in pairs, as goin' is not goin."""
    cell = cell.strip(PADDING)
    is_quoted = cell.startswith(APOSTROPHES) and cell.endswith(APOSTROPHES)
    return cell[1:-1].strip() if is_quoted else cell


def is_wordlike(cell: str) -> bool:
    return cell[:1].isalpha() and " " not in cell and not cell[-1].isdigit()


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_tier(cell: str) -> bool:
    return cell.lower() in TIER_BY_LABEL


def columns_of(rows: list[Row], is_kind: Callable[[str], bool]) -> list[int]:
    """Return those of the first ten columns in which half the cells or more are of a kind."""
    counts = (sum(is_kind(cell_at(row, column)) for row in rows) for column in range(10))
    return [column for column, count in enumerate(counts) if count and 2 * count >= len(rows)]
