from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from solver.indexes import machine_lock
from solver.lexicons import publish_changes
from solver.meanings.wordnet import WordNetError, ensure_index
from solver.wordlists import BUILT_IN_NAME, load_built_in

ADVISORY_LOCK = 0x4C42  # any number, as long as every machine uses the same


class Command(BaseCommand):
    help = "Migrate, collect static files and load the built-in word list. Safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--no-static",
            dest="static",
            action="store_false",
            help="skip the static files, and leave WordNet to be indexed when it is first used",
        )
        parser.add_argument(
            "--reload-english",
            action="store_true",
            help="bring the list english back, or undo an upload to it",
        )

    def handle(self, *args: Any, static: bool, verbosity: int, **options: Any) -> None:
        with one_setup_at_a_time():
            steps = [self._migrate(), self._load_words(options["reload_english"])]
            if static:
                call_command("collectstatic", interactive=False, verbosity=0)
                steps.append("Static files: collected.")
                steps.append(self._index_meanings())
        if verbosity:
            self.stdout.write("\n".join(steps))

    def _migrate(self) -> str:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # Stored in the file. With it, readers never wait for a writer.
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return "Database: already up to date."
        call_command("migrate", interactive=False, verbosity=0)
        return "Database: migrated."

    def _index_meanings(self) -> str:
        try:
            path = ensure_index()
        except WordNetError as error:
            return f"Meanings: there are none, and the site works without them. {error}"
        for other in set(path.parent.glob("*.sqlite3")) - {path}:
            other.unlink(missing_ok=True)
        return "Meanings: indexed."

    def _load_words(self, again: bool) -> str:
        if word_list := load_built_in(again=again):
            if word_list.published:  # a new list is indexed when it is first used
                publish_changes()
            return f"Word list {word_list}: loaded, {word_list.size:,} words."
        return f"Word list {BUILT_IN_NAME}: loaded before, so left as it is."


@contextmanager
def one_setup_at_a_time() -> Iterator[None]:
    """Lock the data folder against this machine, and PostgreSQL against the others."""
    with machine_lock("setup", wait=True):
        if connection.vendor != "postgresql":
            yield
            return
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
