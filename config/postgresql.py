"""Copying the site's tables between PostgreSQL and a backup, through the site's own connection.

A database's record of its migrations says which tables the site has there, and what their columns
are. So a backup of any release is restored as it was made, and no other table is touched.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

Migrations = set[tuple[str, str]]  # each is an app and a name
Models = list[type[Model]]

ROWS_AT_ONCE = 100  # as one row may hold a whole word list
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
# The rows of one table in a dump: its schema, its name, its columns, and the lines themselves.
DUMPED_TABLE = re.compile(
    rb'^COPY ("(?:[^"]|"")+"|\w+)\.(\w+) \(([\w", ]+)\) FROM stdin;\n(.*?)^\\\.$', re.M | re.S
)


class Backup(Protocol):
    def migrations(self) -> Migrations: ...

    def load(self, table: str) -> None:
        """Copy the table's rows into PostgreSQL."""


class SQLiteBackup:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def migrations(self) -> Migrations:
        return set(self._database.execute("SELECT app, name FROM django_migrations"))

    def load(self, table: str) -> None:
        rows = self._database.execute(f"SELECT * FROM {table}")
        with _copying_into(table, _listed(column[0] for column in rows.description)) as target:
            for row in rows:
                target.write_row(row)


class DumpBackup:
    """What `pg_dump` wrote for data format 6 or earlier. Only its rows are used, never its SQL."""

    def __init__(self, path: Path) -> None:
        dump = path.read_bytes()
        tables = {
            (schema.decode(), name.decode()): (columns.decode(), rows)
            for schema, name, columns, rows in DUMPED_TABLE.findall(dump)
        }
        sites = sorted(schema for schema, name in tables if name == "solver_wordlist")
        if not sites or b"database dump complete" not in dump[-1000:]:
            raise CommandError(f"{path} is not a whole backup of this site, as `backup` makes.")
        ours = sites[0] if len(sites) == 1 else _our_schema()
        if ours not in sites:
            raise CommandError(
                f"{path} has a site in each of the schemas {', '.join(sites)}. "
                "Restore it into a schema with the name of the one that you want."
            )
        self._tables = {name: data for (schema, name), data in tables.items() if schema == ours}

    def migrations(self) -> Migrations:
        lines = self._table("django_migrations")[1].decode().splitlines()
        return {(app, name) for _, app, name, _ in (line.split("\t") for line in lines)}

    def load(self, table: str) -> None:
        columns, rows = self._table(table)
        with _copying_into(table, columns) as target:
            target.write(rows)

    def _table(self, name: str) -> tuple[str, bytes]:
        if name not in self._tables:
            raise CommandError(f"The backup lacks the table {name}, so nothing was changed.")
        return self._tables[name]


def has_the_site() -> bool:
    return any(app == "solver" for app, _ in _live_migrations())


@transaction.atomic
def copy_to_sqlite(path: Path) -> None:
    """Write the site's tables, as they are at one moment, to a new SQLite file."""
    connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    if not has_the_site():
        raise CommandError("The database has none of this site's tables.")
    migrations = _known(_live_migrations(), "The database")
    target = _new_sqlite(path, migrations)
    with closing(target), target.constraint_checks_disabled(), target.cursor() as cursor:
        cursor.execute("BEGIN")
        for model in _models_after(migrations):
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns, places = (
                _listed(str(f.column) for f in fields),
                ", ".join(["%s"] * len(fields)),
            )
            cursor.execute(f"DELETE FROM {table}")  # whatever the migrations have put there
            for row in model._base_manager.order_by().values_list().iterator(ROWS_AT_ONCE):
                cells = [f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)]
                cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({places})", cells)
        cursor.execute("COMMIT")


def _new_sqlite(path: Path, migrations: Migrations) -> BaseDatabaseWrapper:
    """Make the tables in a SQLite file. It is the default meanwhile, as migrations use that one."""
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    live, target = connections["default"], ConnectionHandler({"default": settings})["default"]
    connections["default"] = target
    try:
        _migrate(migrations)
    finally:
        connections["default"] = live
    return target


@transaction.atomic
def replace_with(backup: Backup) -> None:
    """Put the backup's rows in place of the site's, in tables as the backup's release had them."""
    migrations, cursor = _known(backup.migrations(), "The backup"), connection.cursor()
    # A later schema of the search path may hold another site.
    cursor.execute("SELECT set_config('search_path', %s, true)", [_our_schema()])
    live = _live_migrations()
    if live and not (has_the_site() and live == _known(live, "The database")):
        raise CommandError(
            "Nothing was changed, as another Django site keeps its users in the same tables. "
            "Give this site a database or a schema of its own."
        )
    if live != migrations:
        if live:
            _clear("DROP", _models_after(live))
        _migrate(migrations)
    _clear("TRUNCATE", models := _models_after(migrations))
    for model in models:
        backup.load(model._meta.db_table)
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        cursor.execute(statement)


def _clear(verb: str, models: Models) -> None:
    """Drop or empty the tables. That fails if another application depends on one of them."""
    tables = _listed(model._meta.db_table for model in models)
    connection.cursor().execute(CLEAR_TABLES.format(verb=verb, tables=tables))


def _our_schema() -> str:
    """Return the quoted name of the schema in which the site's connection makes its tables."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT quote_ident(current_schema())")
        if not (schema := cursor.fetchone()[0]):
            raise CommandError("No schema of the search path exists. Create the site's first.")
    return str(schema)


def _live_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def _known(migrations: Migrations, whose: str) -> Migrations:
    """Return the migrations of the site's own apps, or refuse them if this release lacks one."""
    loader = MigrationLoader(None)
    ours = {each for each in migrations if each[0] in loader.migrated_apps}
    if unknown := ours - loader.graph.nodes.keys():
        raise CommandError(
            f"{whose} is of a newer release, which has the migration {'.'.join(min(unknown))}. "
            "Install that release. To go back from it, restore into an empty database."
        )
    return ours


def _models_after(migrations: Migrations) -> Models:
    """Return a model for each table that these migrations make, and one for their record."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    return [*state.apps.get_models(include_auto_created=True), MigrationRecorder.Migration]


def _migrate(migrations: Migrations) -> None:
    """Apply these migrations. The last of each app brings those before it."""
    MigrationExecutor(connections["default"]).migrate(list(dict(sorted(migrations)).items()))


@contextmanager
def _copying_into(table: str, columns: str) -> Iterator[Any]:
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target,
    ):
        yield target


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
