"""The program that `spreadsheets` runs: a workbook on standard input, and JSON on standard output.

Its arguments are the most bytes of memory, cells, columns and seconds. Past the limit on cells it
raises `MemoryError`, as the limit on memory would.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum


def text_of(cell: object) -> str:
    """Return a cell as a spreadsheet shows it. The file holds every number as a fraction."""
    is_whole = isinstance(cell, float) and cell.is_integer()
    return f"{cell:.0f}" if is_whole else " ".join(str(cell).split())


def rows_of(sheet: CalamineSheet, most_columns: int) -> dict[str, list[Any]]:
    rows, numbers = [], []
    if sheet.start:
        margin = [""] * sheet.start[1]  # the library leaves out empty columns, but not empty rows
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if cells.count("") < len(cells) and any(row := list(map(text_of, cells))):
                rows.append((margin + row)[:most_columns])
                numbers.append(number)
    return {"rows": rows, "numbers": numbers}


def sheets_of(data: bytes, most_cells: int, most_columns: int) -> list[dict[str, Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = shown[about.name] = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (most_cells := most_cells - (last_row + 1) * (last_column + 1)) < 0:
                raise MemoryError
    return [
        {"name": name, "is_hidden": name not in shown}
        | (rows_of(shown[name], most_columns) if name in shown else {"rows": [], "numbers": []})
        for name in book.sheet_names
    ]


def main(memory: int, cells: int, columns: int, seconds: int) -> None:
    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        with suppress(ValueError):  # the system has a lower limit already, or has none of this kind
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
    try:
        reply: dict[str, Any] = {"sheets": sheets_of(sys.stdin.buffer.read(), cells, columns)}
    except MemoryError:
        raise
    except BaseException as error:  # a panic in the library is no `Exception`
        reply = {"error": str(error)}
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
