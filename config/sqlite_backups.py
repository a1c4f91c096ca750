"""Backups of a SQLite database, made through its own backup API while the site runs."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

LOCK_TIMEOUT = 60
# Errors that say nothing of what the file holds.
NOT_DAMAGE = ("BUSY", "LOCKED", "CANTOPEN", "FULL", "PERM", "READONLY")


def back_up(target: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise CommandError(f"There is no database at {source}.")
    with _failing_as(f"Could not write {target}"):
        if damage := _damage_in(source):
            raise CommandError(
                f"No backup was made, as the database {source} is damaged: {damage}. "
                "Use `restore` with an earlier backup."
            )
        # Out of WAL mode it is one file, readable anywhere.
        with _copy_of(source, beside=target, journal="DELETE") as copy:
            _check_backup(copy)
            copy.replace(target)


def _check_backup(backup: Path) -> None:
    with _failing_as(f"Could not read {backup}"):
        if damage := _damage_in(backup):
            raise CommandError(f"{backup} is not a sound backup of this site: {damage}")


def _damage_in(path: Path) -> str:
    """Say what is wrong with a database, if anything. The file and its -wal are only read."""
    try:
        with closing(_reader(path)) as database:
            database.execute("SELECT 1 FROM solver_wordlist, puzzles_puzzle LIMIT 1")
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if any(name in error.sqlite_errorname for name in NOT_DAMAGE):
            raise
        verdict = str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())


def restore(backup: Path, kept: Path) -> str:
    """Back up to `kept`, replace the live database, and say what became of it."""
    _check_backup(backup)
    live = Path(connection.settings_dict["NAME"])
    with _failing_as(f"Could not restore into {live}"):
        damage = _damage_in(live) if live.exists() else "it is not there"
        if not damage:
            back_up(kept)
            _copy(backup, live)
            return f"The database as it was is kept in {kept}."
        aside = live.with_name(kept.name.replace("before-restore", "damaged"))
        with _copy_of(backup, beside=live, journal="WAL") as copy:
            had_one = _set_aside(live, aside)
            copy.replace(live)
    if not had_one:
        return "There was no database to keep."
    return f"The database was damaged ({damage}), and is set aside as {aside}."


def _set_aside(live: Path, aside: Path) -> bool:
    """Link the file to `aside`. Were it moved, a running site would make an empty one."""
    for ending in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{live}{ending}").replace(f"{aside}{ending}")
    if not live.exists():
        return False
    os.link(live, aside)
    return True


@contextmanager
def _copy_of(source: Path, beside: Path, journal: str) -> Iterator[Path]:
    """Yield a copy under a temporary name, so that a file by the real one is always whole."""
    with tempfile.TemporaryDirectory(dir=beside.parent) as folder:
        copy = Path(folder, "copy")
        copy.touch(mode=0o600)
        _copy(source, copy)
        with closing(sqlite3.connect(copy)) as database:
            database.execute(f"PRAGMA journal_mode={journal}")
        yield copy


def _copy(source: Path, target: Path) -> None:
    with (
        closing(_reader(source)) as reader,
        closing(sqlite3.connect(target, timeout=LOCK_TIMEOUT)) as writer,
    ):
        reader.backup(writer)


def _reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout=LOCK_TIMEOUT, uri=True)


@contextmanager
def _failing_as(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{failure}: {error}") from error
