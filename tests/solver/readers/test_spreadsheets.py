"""A spreadsheet's rows are read as rows, and a tiny file cannot ask for a vast sheet."""

import io
from datetime import date

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from openpyxl import Workbook

from puzzles.official.files import File, read_puzzles
from solver.engine.errors import InputError
from solver.readers.layouts import Style
from solver.readers.wordfiles import Options, read_word_file
from tests.support import spreadsheet


def workbook(hidden=(), **sheets):
    """Each sheet is a list of rows, or its cells by their names."""
    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        if isinstance(content, dict):
            for cell, value in content.items():
                sheet[cell] = value
        else:
            for row in content:
                sheet.append(row)
    book.save(data)
    return data.getvalue()


def dropped(reading):
    return {reason: each.examples for reason, each in reading.dropped.items()}


def puzzles_in(data):
    found = read_puzzles(File("log", lambda: data))
    return [f"{name}: {getattr(puzzle, 'day', puzzle)}" for name, puzzle in found]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_spreadsheet_is_read_as_a_table_and_only_its_own_lines_are_dropped(kind):
    rows = [["Week 3"], [], ["No.", "Word", "Tier"], [1, "bump", "rare"], [2, "café", "common"]]
    reading = read_word_file(spreadsheet(kind, rows))
    assert reading.words == {"bump": 2, "cafe": 0}
    assert dropped(reading) == {"a title or header": ["Week 3", "No. Word Tier"]}


def test_each_sheet_has_its_own_header_and_columns_and_a_hidden_one_is_left_out():
    data = workbook(
        hidden=["old"],
        first=[["Word", "Count"], ["Bump", 3], ["Cafe", 2]],
        old=[["Word"], ["Secret"]],
        second=[["Rank", "Word"], [1, "Lamp"], [2, "Palm"]],
        notes=[["Ask the office before you change these."]],
        empty=[],
    )
    reading = read_word_file(data)
    assert list(reading.words) == ["bump", "cafe", "lamp", "palm"]
    assert dropped(reading)["a hidden sheet"] == ["old"]
    assert dropped(reading)["a sheet with no column of words"] == ["notes"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (Options(column=2), "apple river"),
        (Options(column=3), "manzana arroyo"),
        (Options(column=2, skip=1), "river"),
        (Options(layout=Style.WORDS), "apple manzana river arroyo"),
    ],
)
def test_columns_count_from_a_though_it_is_empty(options, words):
    data = workbook(pairs={"B2": "apple", "C2": "manzana", "B3": "river", "C3": "arroyo"})
    assert list(read_word_file(data, options).words) == words.split()


@pytest.mark.parametrize(
    "rows",
    [
        [["bump", "cafe", "lamp"]],
        [["Our words for the spring"], [], ["bump"], ["cafe"], ["lamp"]],
        [[None, "word"], [None, "bump"], [None, "cafe"], [None, "lamp"]],
    ],
)
def test_words_in_a_row_or_under_a_title(rows):
    assert list(read_word_file(workbook(words=rows)).words) == ["bump", "cafe", "lamp"]


def test_a_puzzles_date_may_be_a_number_and_a_fault_names_the_sheets_own_line():
    rows = [[], ["Date", "Sides"], [20250730, "vyq fig ote xlu"], [], ["soon", "cia odb nel sry"]]
    assert puzzles_in(workbook(log=rows)) == [
        "log, line 3: 2025-07-30",
        "log, line 5: 'soon' is not a date like 2025-01-31.",
    ]


def test_puzzles_come_from_every_sheet_that_is_shown():
    data = workbook(
        hidden=["drafts"],
        april=[["Date", "Sides"], [date(2021, 4, 1), "vyq fig ote xlu"]],
        may=[["Board", "Day"], ["cia odb nel sry", date(2021, 5, 1)]],
        june=[[None, date(2021, 6, 1), "mna leu xdw pig"]],
        drafts=[["Date", "Sides"], [date(2021, 7, 1), "tia hrl gec mwp"]],
    )
    assert puzzles_in(data) == [
        "log, 'april', line 2: 2021-04-01",
        "log, 'may', line 2: 2021-05-01",
        "log, 'june', line 1: 2021-06-01",
    ]


def sparse_ods():
    book, sheet, data = OpenDocumentSpreadsheet(), Table(name="Sheet"), io.BytesIO()
    book.spreadsheet.addElement(sheet)
    for repeats, gap, text in [(1, 0, "bump"), (1_048_574, 0, ""), (1, 94, "cafe")]:
        sheet.addElement(row := TableRow(numberrowsrepeated=repeats))
        if gap:
            row.addElement(TableCell(numbercolumnsrepeated=gap))
        row.addElement(TableCell(valuetype="string", stringvalue=text) if text else TableCell())
    book.save(data)
    return data.getvalue()


VAST = {
    "one far cell": lambda: workbook(words={"A1": "bump", "CQ1048576": "cafe"}),
    "only a far cell": lambda: workbook(words={"CQ1048576": "cafe"}),
    "one far cell in an .ods": sparse_ods,
    "40 tall sheets": lambda: workbook(
        **{f"s{n}": {"A1": "a", "D1048576": "b"} for n in range(40)}
    ),
}


@pytest.mark.parametrize("name", VAST)
def test_a_tiny_file_that_spans_millions_of_cells_is_refused(name):
    data = VAST[name]()
    with pytest.raises(InputError, match="spans too many cells"):
        read_word_file(data)
    assert "spans too many cells" in puzzles_in(data)[0]


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("import absent_library", "failed: ModuleNotFoundError: No module named 'absent_library'"),
        ("import signal; signal.raise_signal(signal.SIGKILL)", "failed: Killed"),
        ("import signal; signal.raise_signal(signal.SIGXCPU)", "took over 120 seconds"),
    ],
)
def test_a_reader_that_fails_is_reported_by_its_cause(program, cause, tmp_path, monkeypatch):
    (reader := tmp_path / "reader.py").write_text(program)
    monkeypatch.setattr("solver.readers.spreadsheets.READER", reader)
    monkeypatch.chdir(tmp_path)  # in case it leaves a core file
    with pytest.raises(InputError, match=cause):
        read_word_file(workbook(words={"A1": "cat"}))
