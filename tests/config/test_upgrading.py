"""What each released format stored opens whole.

`format-1.sql` is a dump of a database that commit 7b6308b made, `format-2.sql.gz` of 7bd5832's,
`format-3.sql.gz` of 19b416e's, `format-4.sql.gz` of 17968d1's, `format-5.sql.gz` of d318476's,
and `format-6.sql.gz` of f302e28's.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings

from puzzles import gameday
from solver.wordlists import built_in_lexicon
from tests.support import BOARD, command, make_list, manage

DUMP = Path(__file__).with_name("format-1.sql")
# What is not derived, and so must come through as it was.
TRUTH = {
    "auth_user": "*",
    "puzzles_puzzle": "id, identity, sides, day, is_hidden, par, editor_answer, evidence_id",
    "puzzles_report": "id, word, count, last_board, last_reported_at",
    "solver_evidence": "id, board, words",
    "solver_milestone": "*",
    "solver_ruling": "id, word, verdict, word_list_id",
    # Words without a tier move to a line of their own.
    "solver_contents": "word_list_id, trim(text, char(10))",
    "solver_wordlist": "id, name, is_default, is_hidden, uses_evidence, hides_offensive, size",
    "solver_draft": "id, name, replaces_id, trim(text, char(10)), created_at",
}


def rows(folder, query):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        return database.execute(query).fetchall()


def truth(folder, tables=TRUTH):
    return {name: rows(folder, f"SELECT {columns} FROM {name}") for name, columns in tables.items()}


def load(folder, script):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(script)
    built_in_lexicon()  # whose index is of no release's data, and takes a second to build
    (folder / "indexes").mkdir(exist_ok=True)
    for index in settings.DATA_DIR.glob("indexes/built-in.*.index"):
        shutil.copy(index, folder / "indexes")


def dump_of(number):
    return gzip.decompress(DUMP.with_name(f"format-{number}.sql.gz").read_bytes()).decode()


@pytest.fixture
def folder(tmp_path):
    load(tmp_path, DUMP.read_text())
    return tmp_path


def test_format_1_opens_whole_and_is_solved_again(folder):
    before = truth(folder)
    assert all(before.values())
    assert "migrated" in manage(folder, "setup", "--no-static").stdout
    assert rows(folder, "SELECT word_count FROM puzzles_puzzle ORDER BY id") == [(2,), (2,), (0,)]
    assert "3 of 3" in manage(folder, "refresh", DAILY_BOARD="off").stdout
    assert truth(folder) == before
    assert rows(folder, "SELECT kind, best_answer FROM puzzles_puzzle ORDER BY id") == [
        ("official", "plumb blockchain"),
        ("entered", "dewaxed dumpling"),
        ("entered", ""),
    ]
    assert json.loads(manage(folder, "solve", BOARD, "--json").stdout)["list"] == "english"


def test_format_2_opens_whole_and_is_solved_again(tmp_path):
    load(tmp_path, dump_of(2))
    tables = TRUTH | {"puzzles_feed": "key, due_at, succeeded_at"}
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
    assert rows(tmp_path, "SELECT best_answer FROM puzzles_puzzle ORDER BY id") == [
        ("plumb blockchain",),
        ("dewaxed dumpling",),
        ("",),
    ]
    assert rows(tmp_path, "SELECT is_stopped FROM puzzles_feed") == [(0,)]


def test_format_3_opens_whole_with_languages_and_without_false_tiers(tmp_path):
    load(tmp_path, dump_of(3))
    tables = TRUTH | {"puzzles_feed": "key, due_at, succeeded_at"}
    before = truth(tmp_path, tables)
    assert all(before.values())
    assert "migrated" in manage(tmp_path, "setup", "--no-static").stdout
    assert "3 of 3" in manage(tmp_path, "refresh", DAILY_BOARD="off").stdout
    after = truth(tmp_path, tables)
    assert after.pop("solver_ruling")[:3] == before.pop("solver_ruling")
    assert after == before
    assert rows(tmp_path, "SELECT word, language_code FROM solver_ruling ORDER BY 1, 2") == [
        *(("pan", "en"), ("pan", "es"), ("piña", "es"), ("sol", "es"))
    ]
    assert rows(tmp_path, "SELECT language_code, best_answer FROM puzzles_puzzle ORDER BY id") == [
        *(("en", "plumb blockchain"), ("en", "waxed dumpling"), ("ru", "мир река"))
    ]
    answers = json.loads(manage(tmp_path, "solve", BOARD, "--list=club", "--json").stdout)[
        "answers"
    ]
    assert [(a["words"][0], a["tier"]) for a in answers] == [
        ("waxed", "common"),
        ("awaxed", "rare"),
    ]


def test_format_4_opens_whole_and_its_rulings_still_hold(tmp_path):
    load(tmp_path, dump_of(4))
    tables = TRUTH | {"puzzles_feed": "key, due_at, succeeded_at"}
    tables |= {"solver_ruling": "*", "puzzles_report": "*", "solver_draft": "*"}
    answers = "SELECT language_code, best_answer FROM puzzles_puzzle ORDER BY id"
    before = truth(tmp_path, tables), rows(tmp_path, answers)
    assert all(before[0].values())
    assert "migrated" in manage(tmp_path, "setup", "--no-static").stdout
    assert "3 of 3" in manage(tmp_path, "refresh", DAILY_BOARD="off").stdout
    assert (truth(tmp_path, tables), rows(tmp_path, answers)) == before
    assert "AWAXED" not in manage(tmp_path, "solve", BOARD, "--list=club").stdout
    ((since, cause),) = rows(tmp_path, "SELECT since, cause FROM puzzles_feed")
    assert since >= str(gameday.today() - timedelta(31))
    assert cause.startswith("For 20")


def test_format_5_opens_whole_and_its_words_keep_their_languages(tmp_path):
    load(tmp_path, dump_of(5))
    tables = TRUTH | {"solver_ruling": "*", "puzzles_report": "*", "solver_draft": "*"}
    tables["solver_wordlist"] += ", language_code"
    before = truth(tmp_path, tables)
    assert all(before.values())
    assert "migrated" in manage(tmp_path, "setup", "--no-static").stdout
    assert manage(tmp_path, "refresh", DAILY_BOARD="off").returncode == 0
    assert truth(tmp_path, tables) == before
    assert "МИР РЕКА" in manage(tmp_path, "solve", "мрк-иеа", "--list=ru").stdout
    assert "FOXGLOVE EQUITY" in manage(tmp_path, "solve", "vyq-fig-ote-xlu").stdout  # by evidence


def test_format_6_opens_whole_and_its_feed_keeps_its_days(tmp_path):
    load(tmp_path, dump_of(6))
    tables = TRUTH | {"puzzles_feed": "key, since, due_at, succeeded_at, cause, is_stopped"}
    before = truth(tmp_path, tables)
    assert all(before.values())
    assert "migrated" in manage(tmp_path, "setup", "--no-static").stdout
    assert manage(tmp_path, "refresh", DAILY_BOARD="off").returncode == 0
    assert truth(tmp_path, tables) == before
    days = rows(tmp_path, "SELECT day, state FROM puzzles_feedday ORDER BY day")
    assert days == [("2025-03-08", "missing"), ("2025-03-09", "done")]


def test_english_as_an_early_release_stored_it_is_marked_to_follow_later_ones(db, monkeypatch):
    migration = import_module("solver.migrations.0008_stored_lists_and_rulings")
    text = make_list("english", "bump cafe").packed_words()
    monkeypatch.setattr(migration, "RELEASED", [sha256(text.encode()).hexdigest()[:16]])
    migration.mark_the_built_in_list(apps, None)
    assert "english: loaded" in command("setup", "--no-static")


def test_english_takes_this_releases_words_and_its_rulings_and_evidence_still_hold(tmp_path):
    changes = """
        UPDATE solver_wordlist SET built_in = 'earlier' WHERE id = 1;
        UPDATE puzzles_puzzle SET editor_answer = 'nump' WHERE id = 1;
    """
    load(tmp_path, dump_of(5) + changes)
    assert "english: loaded" in manage(tmp_path, "setup", "--no-static").stdout
    assert "BOT TRAMPOLINES" in manage(tmp_path, "solve", "lem-tap-nrb-ios", "--word=bot").stdout
    assert "  PAN " not in manage(tmp_path, "solve", "pn-a").stdout  # it is blocked
    by_the_editor = manage(tmp_path, "solve", "nm-up").stdout
    assert "NUMP  (4 letters, safe" in by_the_editor


def test_the_installed_solve_upgrades_by_itself(folder):
    solved = manage(folder, "solve", "cib-ank-oup-lhm", installed=True)
    assert "PLUMB BLOCKCHAIN" in solved.stdout.splitlines()[1], solved.stderr
