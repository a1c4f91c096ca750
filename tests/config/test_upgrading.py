"""What each released format stored opens whole.

`format-1.sql` is a dump of a database that commit 7b6308b made, and `format-2.sql.gz` of 7bd5832's.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solver import derived
from tests.support import BOARD, manage

DUMP = Path(__file__).with_name("format-1.sql")
# What is not derived, and so must come through as it was.
TRUTH = {
    "auth_user": "*",
    "puzzles_puzzle": "id, identity, sides, day, is_hidden, par, editor_answer, evidence_id",
    "puzzles_report": "id, word, count, last_board, last_reported_at",
    **{f"solver_{name}": "*" for name in ("contents", "evidence", "milestone", "ruling")},
    "solver_wordlist": "id, name, is_default, is_hidden, uses_evidence, hides_offensive, size",
    "solver_draft": "id, name, replaces_id, text, created_at",
}


def rows(folder, query):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        return database.execute(query).fetchall()


def truth(folder, tables=TRUTH):
    return {name: rows(folder, f"SELECT {columns} FROM {name}") for name, columns in tables.items()}


def load(folder, script):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(script)


@pytest.fixture
def folder(tmp_path):
    load(tmp_path, DUMP.read_text())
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


def test_format_2_opens_whole_and_is_solved_again(tmp_path):
    load(tmp_path, gzip.decompress(DUMP.with_name("format-2.sql.gz").read_bytes()).decode())
    tables = TRUTH | {"puzzles_feed": "*"}
    tables["solver_draft"] += ", upload, is_saved"
    tables["puzzles_puzzle"] += ", kind"
    before = truth(tmp_path, tables)
    assert all(before.values())
    assert "migrated" in manage(tmp_path, "setup", "--no-static").stdout
    assert "3 of 3" in manage(tmp_path, "refresh", DAILY_BOARD="off").stdout
    assert truth(tmp_path, tables) == before
    costs = rows(
        tmp_path, "SELECT name, uses_costs, language_code FROM solver_wordlist ORDER BY id"
    )
    assert costs == [("english", 1, "en"), ("club", 0, "en")]
    assert rows(tmp_path, "SELECT best_answer, format FROM puzzles_puzzle ORDER BY id") == [
        ("plumb blockchain", derived.FORMAT),
        ("dewaxed dumpling", derived.FORMAT),
        ("", derived.FORMAT),
    ]


def test_the_installed_solve_upgrades_by_itself(folder):
    solved = manage(folder, "solve", "cib-ank-oup-lhm", installed=True)
    assert "familiar: PLUMB BLOCKCHAIN" in solved.stdout, solved.stderr
