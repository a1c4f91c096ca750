"""The rows of a workbook's sheets.

The library lays a sheet out as one array, from its first cell to its last, and ends the process if
that does not fit. A tiny file can ask for gigabytes. So a process of its own does the reading, with
a limit on its memory.
"""

import json
import re
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.readers.files import MAX_UNPACKED_BYTES, MEGABYTE, UNPACKED, Zip, in_megabytes, is_zip
from solver.readers.tables import MAX_COLUMNS, MOST_TITLE_LINES, Row

READER = Path(__file__).with_name("workbook_reader.py")
OLD_OFFICE = b"\xd0\xcf\x11"
OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}

MAX_CELLS = 5_000_000
MAX_SECONDS = 120
LEAST_MEMORY = 160 * MEGABYTE
MEMORY_FOR_A_BYTE = 12  # of the unpacked file
OUT_OF_MEMORY = re.compile("MemoryError|memory allocation of")  # in Python, and in the library
TOO_LARGE = (
    f"The spreadsheet spans too many cells: the limit is {MAX_CELLS:,} in all its sheets, and "
    "fewer if most are empty. Delete any stray cell far from the rest, or save it as CSV."
)


class Sheet(NamedTuple):
    name: str
    is_hidden: bool  # then it has no rows
    rows: list[Row]  # those that are not empty, each from column A
    numbers: list[int]  # of those rows in the sheet

    @property
    def paragraph(self) -> int:
        """How many rows stand above the first empty one, if it is the only gap nearby."""
        steps = enumerate(pairwise(self.numbers[: 2 * MOST_TITLE_LINES]), start=1)
        gaps = [count for count, (above, below) in steps if below > above + 1]
        return gaps[0] if len(gaps) == 1 else 0


def is_spreadsheet(data: bytes) -> bool:
    if is_zip(data):
        return not OFFICE_MEMBERS.isdisjoint(member.filename for member in Zip(data).members)
    return data.startswith(OLD_OFFICE)


def read_sheets(data: bytes) -> list[Sheet]:
    size = sum(member.file_size for member in Zip(data).members) if is_zip(data) else len(data)
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{UNPACKED} is over the limit of {in_megabytes(MAX_UNPACKED_BYTES)}.")
    limits = (LEAST_MEMORY + MEMORY_FOR_A_BYTE * size, MAX_CELLS, MAX_COLUMNS, MAX_SECONDS)
    line = [sys.executable, "-P", str(READER), *map(str, limits)]
    reader = subprocess.run(line, input=data, capture_output=True, check=False)
    if reader.returncode:
        raise InputError(_why_it_failed(reader.returncode, reader.stderr.decode(errors="replace")))
    reply = json.loads(reader.stdout)
    if "error" in reply:
        raise InputError(f"This is not a spreadsheet that can be read: {reply['error']}.")
    return [Sheet(**sheet) for sheet in reply["sheets"]]


def _why_it_failed(status: int, complaint: str) -> str:
    if OUT_OF_MEMORY.search(complaint):
        return TOO_LARGE
    if status == -signal.SIGXCPU:
        return f"The spreadsheet took over {MAX_SECONDS} seconds to read. Save it as CSV."
    cause = signal.strsignal(-status) if status < 0 else complaint.strip().rpartition("\n")[2]
    return f"The program that reads spreadsheets failed: {cause}. Save the file as CSV."
