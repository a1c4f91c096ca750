"""Copies made through SQLite's own backup API, which is safe while the site runs."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

LOCK_TIMEOUT = 60


def live_database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This command is for SQLite. On PostgreSQL, use pg_dump and psql.")
    return Path(connection.settings_dict["NAME"])


def back_up(target: Path) -> None:
    source = live_database()
    if not source.exists():
        raise CommandError(f"There is no database at {source}.")
    if target.exists():
        raise CommandError(f"{target} already exists. Choose another name.")
    try:
        # Written aside first, so that a file by this name is always a whole backup.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            _copy(source, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, readable anywhere
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Could not write {target}: {error}") from error


def check_backup(backup: Path) -> None:
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    try:
        with closing(sqlite3.connect(backup)) as copy:
            copy.execute("SELECT 1 FROM solver_wordlist, puzzles_puzzle LIMIT 1")
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{backup} is not a sound backup of this site: {verdict}")


def restore(backup: Path) -> None:
    try:
        _copy(backup, live_database())
    except sqlite3.Error as error:
        raise CommandError(f"Could not restore into {live_database()}: {error}") from error


def _copy(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=LOCK_TIMEOUT)) as reader,
        closing(sqlite3.connect(target, timeout=LOCK_TIMEOUT)) as writer,
    ):
        reader.backup(writer)
