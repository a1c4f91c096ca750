import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.config.test_upgrading import DUMP, rows
from tests.support import manage

PAGE_SIZE = 4096


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(DUMP.read_text())
    manage(folder, "setup", "--no-static")
    assert "Backed up" in manage(folder, "backup", folder / "saved").stdout
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def zero_page(folder, number):
    with (folder / "db.sqlite3").open("r+b") as file:
        file.seek((number - 1) * PAGE_SIZE)
        file.write(bytes(PAGE_SIZE))


DAMAGE = {
    "cut short": lambda folder: os.truncate(folder / "db.sqlite3", 3 * PAGE_SIZE + 100),
    "emptied": lambda folder: os.truncate(folder / "db.sqlite3", 0),
    "first page": lambda folder: zero_page(folder, 1),
    "another page": lambda folder: zero_page(
        folder,
        rows(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'solver_ruling'")[0][0],
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_not_backed_up_but_set_aside_and_restored(folder, damage):
    DAMAGE[damage](folder)
    damaged = (folder / "db.sqlite3").read_bytes()
    backup = manage(folder, "backup", folder / "second")
    assert backup.returncode == 1
    assert "db.sqlite3 is damaged" in backup.stderr
    assert not (folder / "second").exists()
    if damaged:  # SQLite itself discards the -wal of an empty file
        (folder / "db.sqlite3-wal").write_bytes(b"what was in the log")
    assert "is set aside" in manage(folder, "restore", folder / "saved").stdout
    (aside,) = folder.glob("damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert (
        not damaged or aside.with_name(f"{aside.name}-wal").read_bytes() == b"what was in the log"
    )
    assert rows(folder, "SELECT count(*) FROM solver_ruling") == [(2,)]


def test_a_damaged_backup_is_refused_by_name_and_changes_nothing(folder):
    os.truncate(folder / "saved", 3 * PAGE_SIZE)
    assert "saved is not a sound backup" in manage(folder, "restore", folder / "saved").stderr
    assert rows(folder, "SELECT count(*) FROM solver_ruling") == [(2,)]


def test_a_backup_overwrites_no_file(folder):
    assert "already exists" in manage(folder, "backup", folder / "saved").stderr


def test_a_backup_can_be_piped_out_and_in(folder):
    def run(command, given=b""):
        line = [sys.executable, Path(__file__).parents[2] / "manage.py", command, "-"]
        environment = {"DATA_DIR": str(folder)}
        return subprocess.run(line, input=given, env=environment, capture_output=True, check=True)

    assert b"Restored from standard input" in run("restore", (folder / "saved").read_bytes()).stdout
    (folder / "piped").write_bytes(run("backup").stdout)
    assert "Restored" in manage(folder, "restore", folder / "piped").stdout
