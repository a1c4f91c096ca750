"""Backing up and restoring the database while the site runs, on SQLite and on PostgreSQL."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote
from weakref import WeakKeyDictionary

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.signals import request_started
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.recorder import MigrationRecorder
from django.dispatch import receiver
from django.utils import timezone

from config.cli import first_line

LOCK_TIMEOUT = 60
NOTHING_KEPT = "There was no database to keep."
# Errors that say nothing of what the file holds.
NOT_DAMAGE = ("BUSY", "LOCKED", "CANTOPEN", "FULL", "PERM", "READONLY")

_files: WeakKeyDictionary[BaseDatabaseWrapper, int | None] = WeakKeyDictionary()

# The site's own tables, of any release. Another application may have others in the same database.
OUR_TABLES = re.compile(
    r"(?:puzzles|solver)_\w+|axes_access\w+|django_(?:admin_log|content_type|migrations|session)"
    r"|auth_(?:permission|group(?:_permissions)?|user(?:_groups|_user_permissions)?)"
)
# Waiting for one table while holding another could deadlock with a request, so the SQL
# lets go of every lock and tries again.
CLEAR_TABLES = """
DO $$ BEGIN
  SET LOCAL lock_timeout = 50;
  LOOP BEGIN
    {verb} TABLE {tables};
    EXIT;
  EXCEPTION WHEN lock_not_available OR deadlock_detected THEN PERFORM pg_sleep(0.1);
  END; END LOOP;
END $$
"""
# A dump has a section for each object, under a comment that names it.
SECTION_START = re.compile(
    rb"^(?=--\n-- (?:Name: |Data for Name: |PostgreSQL database dump c))", re.M
)
SECTION_HEAD = re.compile(rb"Name: (\S+?)(?:_id_seq)?(?: .*)?; Type: ([A-Z ]+);")
INDEXED_TABLE = re.compile(rb" ON (?:ONLY )?\S+\.(\S+) USING")
OF_A_TABLE = re.compile(rb"TABLE(?: DATA)?|SEQUENCE.*|(?:FK )?CONSTRAINT|DEFAULT|INDEX")
# What ties a dump to the roles of its server, or to the version of the program that made it.
NOT_PORTABLE = re.compile(
    rb"^(?:ALTER .* OWNER TO|ALTER DEFAULT PRIVILEGES|GRANT|REVOKE|SET transaction_timeout) .*",
    re.MULTILINE,
)
MIGRATE = "import sys; sys.path.insert(0, sys.argv.pop(1)); import config.cli; config.cli.main()"
SQLITE_START, DUMP_START = b"SQLite format 3\0", b"PostgreSQL database dump"


def back_up(target: Path) -> None:
    """Write under a temporary name, so that a file with the real name is always whole."""
    with _failing_as(f"Could not write {target}"), _draft_beside(target) as draft:
        if connection.vendor == "sqlite":
            _back_up_sqlite(draft)
        else:
            tables = [f"--table={name}" for name in _our_tables()]
            if not tables:
                raise CommandError("The database has none of this site's tables.")
            _run("pg_dump", *tables, "--no-owner", "--no-acl", f"--file={draft}")
        draft.replace(target)


def restore(backup: Path) -> str:
    """Keep a copy of the live database, replace it with the backup, and say what became of it."""
    kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
    with _failing_as(f"Could not read {backup}"), backup.open("rb") as file:
        start = file.read(100)
    if connection.vendor == "sqlite":
        if DUMP_START in start:
            raise CommandError(
                f"{backup} is a backup of PostgreSQL, and this site's database is SQLite. "
                "Set DATABASE_URL to a PostgreSQL database, and restore it there."
            )
        return _restore_sqlite(backup, kept.with_suffix(".sqlite3"))
    load = _load_sqlite if start.startswith(SQLITE_START) else _load_dump
    with _failing_as(f"Could not restore {backup}, and nothing was changed"):
        load(backup, kept := kept.with_suffix(".sql"))
    return f"The database as it was is kept in {kept}." if kept.exists() else NOTHING_KEPT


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
    _check_backup(draft)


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


def _load_dump(backup: Path, kept: Path) -> None:
    """Replace the site's tables in one transaction. They then belong to the role in use."""
    dump = backup.read_bytes()
    if b"solver_wordlist" not in dump or b"database dump complete" not in dump[-1000:]:
        raise CommandError(f"{backup} is not a whole backup of this site, as `backup` makes.")
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    if _our_tables():
        back_up(kept)
        options.append(f"--command={_clearing('DROP')}")
    _run("psql", *options, "--file=-", given=NOT_PORTABLE.sub(b"", _our_part_of(dump)))


def _our_tables() -> list[str]:
    return list(filter(OUR_TABLES.fullmatch, connection.introspection.table_names()))


def _clearing(verb: str) -> str:
    """Return SQL that fails, and changes nothing, if another application depends on a table."""
    return CLEAR_TABLES.format(verb=verb, tables=", ".join(_our_tables()))


def _our_part_of(dump: bytes) -> bytes:
    """Leave out what is not the site's, as a backup before data format 6 has the whole database."""
    opening, *sections, end = SECTION_START.split(dump)
    settings_alone = re.sub(rb"(?m)^(?:DROP|ALTER) .*", b"", opening)
    return b"".join([settings_alone, *filter(_is_ours, sections), end])


def _is_ours(section: bytes) -> bool:
    head = SECTION_HEAD.search(section)
    if not (head and OF_A_TABLE.fullmatch(head[2])):
        return False
    table = INDEXED_TABLE.search(section) if head[2] == b"INDEX" else head
    return bool(table and OUR_TABLES.fullmatch(table[1].decode()))


def _load_sqlite(backup: Path, kept: Path) -> None:
    """Bring both databases to this release, and copy every row of every table as it is."""
    _check_backup(backup)
    if _our_tables():
        back_up(kept)
    with _draft_beside(kept) as copy:
        _copy(backup, copy)
        migrate = [sys.executable, "-c", MIGRATE, str(settings.PACKAGE_DIR.parent), "migrate"]
        _execute(migrate, {"DATABASE_URL": f"sqlite:///{quote(str(copy))}"})
        call_command("migrate", verbosity=0)
        with closing(_reader(copy)) as source, transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_clearing("TRUNCATE"))
            models: list[Any] = [
                *apps.get_models(include_auto_created=True),
                MigrationRecorder.Migration,
            ]
            for table in (model._meta.db_table for model in models):
                rows = source.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                command = f"COPY {table} ({columns}) FROM STDIN"
                with connection.wrap_database_errors, cursor.copy(command) as target:
                    for row in rows:
                        target.write_row(row)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


def _run(program: str, *options: str, given: bytes = b"") -> None:
    """Run one of PostgreSQL's programs on the site's database."""
    if not shutil.which(program):
        raise CommandError(f"{program} is not on the PATH. Install PostgreSQL's client programs.")
    line, secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
    _execute([program, *line[1:]], secrets or {}, given=given)


def _execute(line: list[str], variables: dict[str, str], given: bytes = b"") -> None:
    done = subprocess.run(line, env=os.environ | variables, input=given, capture_output=True)
    if done.returncode:
        raise CommandError(f"{line[0]} failed: {done.stderr.decode(errors='replace').strip()}")
