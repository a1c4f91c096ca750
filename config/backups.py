"""Backing up and restoring the database while the site runs, on SQLite and on PostgreSQL."""

import os
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from django.conf import settings
from django.core.management import CommandError
from django.core.signals import request_started
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.utils import timezone

LOCK_TIMEOUT = 60
# Errors that say nothing of what the file holds.
NOT_DAMAGE = ("BUSY", "LOCKED", "CANTOPEN", "FULL", "PERM", "READONLY")

_files: WeakKeyDictionary[BaseDatabaseWrapper, int | None] = WeakKeyDictionary()

# Waiting for one table while holding another could deadlock with a request, so this starts again.
DROP_TABLES = """
DO $$ DECLARE site_table regclass; BEGIN
  SET LOCAL lock_timeout = 50;
  LOOP BEGIN
    FOR site_table IN SELECT oid FROM pg_class WHERE relkind = 'r' AND pg_table_is_visible(oid)
      AND relname ~ '^(auth|axes|django|puzzles|solver)_'
    LOOP EXECUTE format('DROP TABLE %s CASCADE', site_table); END LOOP;
    EXIT;
  EXCEPTION WHEN lock_not_available OR deadlock_detected THEN PERFORM pg_sleep(0.1);
  END; END LOOP;
END $$
"""


def back_up(target: Path) -> None:
    (_back_up_sqlite if connection.vendor == "sqlite" else _back_up_postgres)(target)


def restore(backup: Path) -> str:
    """Keep a copy of the live database, replace it with the backup, and say what became of it."""
    kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
    if connection.vendor == "sqlite":
        return _restore_sqlite(backup, kept.with_suffix(".sqlite3"))
    return _restore_postgres(backup, kept.with_suffix(".sql"))


def _check_backup(backup: Path) -> None:
    with _failing_as(f"Could not read {backup}"):
        if damage := _damage_in(backup):
            raise CommandError(f"{backup} is not a sound backup of this site: {damage}")


def _back_up_sqlite(target: Path) -> None:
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


@receiver(connection_created)
def _note_the_file(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        _files[connection] = _inode_of(connection)


@receiver(request_started)
def _close_if_replaced(**kwargs: Any) -> None:
    """Close the connection if `restore` has put another file in place of a damaged one."""
    database = connections["default"]
    if database in _files and _files[database] != _inode_of(database):
        database.close()


def _inode_of(connection: BaseDatabaseWrapper) -> int | None:
    try:
        return Path(connection.settings_dict["NAME"]).stat().st_ino
    except OSError:
        return None


def _back_up_postgres(target: Path) -> None:
    target.touch(mode=0o600)
    try:
        _run("pg_dump", "--clean", "--if-exists", f"--file={target}")
    except CommandError:
        target.unlink()
        raise


def _restore_postgres(backup: Path, kept: Path) -> str:
    """Replace the site's tables in one transaction."""
    dump = backup.read_bytes()
    if b"solver_wordlist" not in dump or b"database dump complete" not in dump[-1000:]:
        raise CommandError(f"{backup} is not a whole dump of this site, as `backup` makes.")
    back_up(kept)
    options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run("psql", *options, f"--command={DROP_TABLES}", f"--file={backup}")
    return f"The database as it was is kept in {kept}."


def _run(program: str, *options: str) -> None:
    line, secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
    environment = os.environ | (secrets or {})
    done = subprocess.run([program, *line[1:]], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
