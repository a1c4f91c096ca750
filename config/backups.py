"""Copies made through SQLite's own backup API, which is safe while the site runs."""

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
    with _naming(f"Could not write {target}"):
        if damage := damage_in(source):
            raise CommandError(
                f"No backup was made, as the database {source} is damaged: {damage}. "
                "Use `restore` with an earlier backup."
            )
        # Out of WAL mode it is one file, readable anywhere.
        with _copy_of(source, beside=target, journal="DELETE") as copy:
            check_backup(copy)
            copy.replace(target)


def check_backup(backup: Path) -> None:
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    with _naming(f"Could not read {backup}"):
        if damage := damage_in(backup):
            raise CommandError(f"{backup} is not a sound backup of this site: {damage}")


def damage_in(path: Path) -> str:
    """Read-only, so that the file and its -wal stay as they are."""
    try:
        with closing(_reader(path)) as database:
            database.execute("SELECT 1 FROM solver_wordlist, puzzles_puzzle LIMIT 1")
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if any(name in error.sqlite_errorname for name in NOT_DAMAGE):
            raise
        verdict = str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())


def restore(backup: Path, stamp: str, folder: Path) -> str:
    """Keep the live database in `folder`, replace it, and say what became of it."""
    live = live_database()
    with _naming(f"Could not restore into {live}"):
        damage = damage_in(live) if live.exists() else "it is not there"
        if not damage:
            kept = folder / f"before-restore-{stamp}.sqlite3"
            back_up(kept)
            _copy(backup, live)
            return f"The database as it was is kept in {kept}."
        aside = live.with_name(f"damaged-{stamp}.sqlite3")
        with _copy_of(backup, beside=live, journal="WAL") as copy:
            had_one = _set_aside(live, aside)
            copy.replace(live)
    return f"The database was damaged ({damage}), and is set aside as {aside}." * had_one


def _set_aside(live: Path, aside: Path) -> bool:
    """Linked, not moved, or a running site would make an empty database in its place."""
    for ending in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{live}{ending}").replace(f"{aside}{ending}")
    if not live.exists():
        return False
    os.link(live, aside)
    return True


@contextmanager
def _copy_of(source: Path, beside: Path, journal: str) -> Iterator[Path]:
    """Under a temporary name, so that a file by the real one is always whole."""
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
def _naming(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{failure}: {error}") from error
