"""Opening files as people save them: archives, spreadsheets, text, JSON and tables."""

import bz2
import csv
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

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
MAX_CELLS = 5_000_000

OLD_OFFICE = b"\xd0\xcf\x11"
OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1b]|\0(?=\0)|(?<=\0)\0")  # a lone NUL is padding

MAX_ENTRIES = 5_000_000
MAX_COLUMNS = 1000
OPENING_ROWS = 2000  # by which a table is judged
MOST_TITLE_LINES = 10
# The most bytes of each part, and what ends it. A list may be all on one line.
LONGEST = {
    "an entry": (MEGABYTE, re.compile(rb"[\s,;|:\x85]|\xe2\x80\xa8")),
    "a line": (64 * MEGABYTE, re.compile(rb"[\r\n]")),
}

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
PADDING = ' \t\xa0\u200b"“”'
APOSTROPHES = tuple("'`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}")
# "#" alone can also head a column of ranks.
COMMENT = re.compile(r"""["']?(?:#(?![,;\t|]\S)|//|%|;+ |-- |```|~~~|sep=.$)""", re.IGNORECASE)
END_COMMENT = re.compile(r" (?:#|//) ")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?$', re.IGNORECASE)
NO_DATA = PADDING + ",;|:-="  # an empty row, or a rule under a header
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


def decode(data: bytes, older_encoding: str = "cp1252") -> str:
    """Return the text of a file that is in Unicode or in that encoding, or refuse a binary one."""
    from bs4.dammit import UnicodeDammit  # only now, as it is slow to load

    dammit = UnicodeDammit(data, user_encodings=["utf-8", older_encoding, "latin-1"])
    text = dammit.unicode_markup or ""
    # A few stray control characters cost only what they stand in.
    if len(CONTROL.findall(text[:OPENING])) > max(2, len(text[:OPENING]) / 20):
        raise InputError("This is a binary file, not text.")
    # Files joined end to end have byte-order marks in the middle; DOS ended a file with ^Z.
    return text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")


def unpack_spreadsheet(data: bytes) -> bytes:
    """Return the rows of all its sheets as lines with tabs. Any other file comes back as it is."""
    if is_zip(data):
        members = Zip(data).members
        if OFFICE_MEMBERS.isdisjoint(member.filename for member in members):
            return data
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(f"{UNPACKED} is over the limit of {in_megabytes(MAX_UNPACKED_BYTES)}.")
    elif not data.startswith(OLD_OFFICE):
        return data
    text = io.StringIO()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            if sheet.height * sheet.width > MAX_CELLS:
                raise InputError(f"A sheet has more than {MAX_CELLS:,} cells.")
            rows = ([" ".join(str(cell).split()) for cell in row] for row in sheet.to_python())
            csv.writer(text, delimiter="\t").writerows(rows)
    except CalamineError as error:
        raise InputError(f"This is not a spreadsheet that can be read: {error}.") from None
    return f"sep=\t\n{text.getvalue()}".encode()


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


class Lines(NamedTuple):
    data: list[str]
    numbers: Iterator[int]  # of those lines in the file
    comments: list[str]
    paragraph: int  # how many lines stand above the first empty one, if it is the only one nearby


class Table(NamedTuple):
    """The rows can be gone through once, as there may be too many to hold. The first are kept."""

    title: list[Row]
    header: Row
    opening: list[Row]
    rows: Iterator[Row]

    @classmethod
    def of(cls, rows: Iterable[Row], is_header: Callable[[list[Row], int], bool]) -> "Table":
        """Find the header by a test, which is given the first rows and the number of one."""
        rows = iter(rows)
        first = list(islice(rows, OPENING_ROWS))
        places = range(min(len(first), MOST_TITLE_LINES))
        top = next((n + 1 for n in places if is_header(first, n)), 0)
        *title, header = first[:top] or [[]]
        return cls(title, header, first[top:], chain(first[top:], rows))

    def column(self, number: int) -> list[str]:
        """Return the first cells of a column."""
        return [cell_at(row, number) for row in self.opening]

    @property
    def width(self) -> int:
        return max(map(len, self.opening), default=0)


def check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"The file has more than {MAX_ENTRIES:,} entries.")


def check_lengths(data: bytes) -> None:
    """Refuse a file with an endless line or entry, before any time goes into decoding it."""
    for name, (limit, end) in LONGEST.items():
        starts = range(0, len(data) - limit, MEGABYTE // 4)
        if not all(end.search(data, start, start + limit) for start in starts):
            raise InputError(f"The file has {name} of over {in_megabytes(limit)}.")


def lines_of(text: str) -> Lines:
    """Sort the lines of a file into data and comments. A fence or a `sep=` line is a comment."""
    check_count(max(map(text.count, LINE_ENDS)))
    data: list[str] = []
    comments, skipped, gaps = [], set(), set()
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.isalpha():
            line = line.replace("\xa0", " ").rstrip(" ")
            if comment := COMMENT.match(line.lstrip(" ")) or END_COMMENT.search(line):
                comments.append(line[comment.start() :])
                line = line[: comment.start()]
            elif not line.strip(NO_DATA) and 0 < len(data) < 2 * MOST_TITLE_LINES:
                gaps.add(len(data))
        if line.strip(NO_DATA):
            data.append(line)
        else:
            skipped.add(number)
    numbers = (n for n in range(1, len(data) + len(skipped) + 1) if n not in skipped)
    gaps.discard(len(data))
    return Lines(data, numbers, comments, gaps.pop() if len(gaps) == 1 else 0)


def rows_of(lines: list[str], comments: list[str]) -> Iterator[Row]:
    """Yield the cells of each row. A file with no separator has one column."""
    stated = (match[1] for match in map(SEPARATOR_LINE.match, comments[:1]) if match)
    if not (separator := next(stated, None) or _separator_of(lines)):
        return ([line if line.isalpha() else unquoted(line)] for line in lines)

    def cells() -> Iterator[Row]:
        ended = (f"{line.removeprefix('|')}\n" for line in lines)
        return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)

    try:
        deque(cells(), maxlen=0)
        rows = cells()
    except csv.Error:  # a quotation mark that is never closed would take in the rows after it
        rows = (line.removeprefix("|").split(separator, MAX_COLUMNS) for line in lines)
    return ([unquoted(cell) for cell in row[:MAX_COLUMNS]] for row in rows)


def _separator_of(lines: list[str]) -> str | None:
    from clevercsv import Detector  # only now, as it is slow to load

    sample = [line[:300] for line in lines[:100]]
    # The cells of a table with tabs often have commas, and those of any table a few.
    usual = "\t" if is_mostly(lambda line: "\t" in line, sample) else "\t;|,:"
    dialects = (Detector().detect("\n".join(sample), list(each)) for each in (usual, ";|"))
    return next((dialect.delimiter for dialect in dialects if dialect), None) if lines else None


def is_mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    """Return whether more than half of the first texts pass a test."""
    first = texts[:OPENING_ROWS]
    return 2 * sum(bool(test(text)) for text in first) > len(first)


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def unquoted(cell: str) -> str:
    """Strip padding and quotes. Single quotes go only in pairs, as goin' is not goin."""
    cell = cell.strip(PADDING)
    is_quoted = cell.startswith(APOSTROPHES) and cell.endswith(APOSTROPHES)
    return cell[1:-1].strip() if is_quoted else cell
