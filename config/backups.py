"""Backing up and restoring the database while the site runs. A backup is always a SQLite file."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from config import postgresql
from config.cli import first_line

LOCK_TIMEOUT = 60
DUMP_START = b"PostgreSQL database dump"
KEPT = "The database as it was is kept in {}."
NOTHING_KEPT = "There was no database to keep."
# Errors that say nothing of what the file holds.
NOT_DAMAGE = ("BUSY", "LOCKED", "CANTOPEN", "FULL", "PERM", "READONLY")


def back_up(target: Path) -> None:
    """Write under a temporary name, so that a file with the real name is always whole."""
    with _failing_as(f"Could not write {target}"), _draft_beside(target) as draft:
        if connection.vendor == "sqlite":
            _back_up_sqlite(draft)
        else:
            postgresql.copy_to_sqlite(draft)
        _check_backup(draft)
        draft.replace(target)


def restore(backup: Path) -> str:
    """Keep a copy of the live database, replace it with the backup, and say what became of it."""
    kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    with _failing_as(f"Could not read {backup}"), backup.open("rb") as file:
        is_a_dump = DUMP_START in file.read(100)
    if not is_a_dump:
        _check_backup(backup)
    if connection.vendor != "sqlite":
        return _restore_postgresql(backup, kept, is_a_dump=is_a_dump)
    if is_a_dump:
        raise CommandError(
            f"{backup} is a backup of PostgreSQL, and this site's database is SQLite. "
            "Set DATABASE_URL to a PostgreSQL database, and restore it there."
        )
    return _restore_sqlite(backup, kept)


def _restore_postgresql(backup: Path, kept: Path, *, is_a_dump: bool) -> str:
    failure = f"Could not restore {backup}, and nothing was changed"
    with _failing_as(failure), closing(_reader(backup)) as database:
        source = postgresql.DumpBackup(backup) if is_a_dump else postgresql.SQLiteBackup(database)
        if postgresql.has_the_site():
            back_up(kept)
        postgresql.replace_with(source)
    return KEPT.format(kept) if kept.exists() else NOTHING_KEPT


def _check_backup(backup: Path) -> None:
    with _failing_as(f"Could not read {backup}"):
        if damage := _damage_in(backup):
            raise CommandError(f"{backup} is not a sound backup of this site: {damage}")


def _back_up_sqlite(draft: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise CommandError(f"There is no database at {source}.")
    if damage := _damage_in(source):
        raise CommandError(
            f"No backup was made, as the database {source} is damaged: {damage}. "
            "Use `restore` with an earlier backup."
        )
    _copy(source, draft, journal="DELETE")  # out of WAL mode it is one file, readable anywhere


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


def _restore_sqlite(backup: Path, kept: Path) -> str:
    live = Path(connection.settings_dict["NAME"])
    with _failing_as(f"Could not restore into {live}"):
        damage = _damage_in(live) if live.exists() else "it is not there"
        if not damage:
            back_up(kept)
            _copy(backup, live)
            return KEPT.format(kept)
        aside = live.with_name(kept.name.replace("before-restore", "damaged"))
        with _draft_beside(live) as copy:
            _copy(backup, copy)
            had_one = _set_aside(live, aside)
            copy.replace(live)
    if not had_one:
        return NOTHING_KEPT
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
def _draft_beside(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft


def _copy(source: Path, target: Path, journal: str = "WAL") -> None:
    with (
        closing(_reader(source)) as reader,
        closing(sqlite3.connect(target, timeout=LOCK_TIMEOUT)) as writer,
    ):
        reader.backup(writer)
        writer.execute(f"PRAGMA journal_mode={journal}")


def _reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout=LOCK_TIMEOUT, uri=True)


@contextmanager
def _failing_as(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise CommandError(f"{failure}: {first_line(error)}.") from error
