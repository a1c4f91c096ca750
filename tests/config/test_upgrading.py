"""What commit 7b6308b stored opens whole. `format-1.sql` is a dump of a database that it made."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import BOARD, manage

DUMP = Path(__file__).with_name("format-1.sql")
# What is not derived, and so must come through as it was.
TRUTH = {
    "auth_user": "*",
    "puzzles_puzzle": "id, identity, sides, day, is_hidden, par, editor_answer, evidence_id",
    "puzzles_report": "*",
    **{
        f"solver_{name}": "*"
        for name in ("contents", "evidence", "milestone", "ruling", "wordlist")
    },
    "solver_draft": "id, name, replaces_id, text, created_at",
}


def rows(folder, query):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        return database.execute(query).fetchall()


def truth(folder):
    return {
        table: rows(folder, f"SELECT {columns} FROM {table}") for table, columns in TRUTH.items()
    }


@pytest.fixture
def folder(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript(DUMP.read_text())
    return tmp_path


def test_format_1_opens_whole_and_is_solved_again(folder):
    before = truth(folder)
    assert all(before.values())
    assert "migrated" in manage(folder, "setup", "--no-static").stdout
    assert "3 of 3" in manage(folder, "refresh", DAILY_BOARD="off").stdout
    assert truth(folder) == before
    assert rows(folder, "SELECT kind, best_answer FROM puzzles_puzzle ORDER BY id") == [
        ("official", "plumb blockchain"),
        ("entered", "dewaxed dumpling"),
        ("entered", ""),
    ]
    assert json.loads(manage(folder, "solve", BOARD, "--json").stdout)["list"] == "english"


def test_the_installed_solve_upgrades_by_itself(folder):
    solved = manage(folder, "solve", "cib-ank-oup-lhm", installed=True)
    assert "familiar: PLUMB BLOCKCHAIN" in solved.stdout, solved.stderr
