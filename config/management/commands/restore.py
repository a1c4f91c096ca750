from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.utils import timezone

from config import postgres_backups, sqlite_backups


class Command(BaseCommand):
    help = "Replace the database with a backup. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
        if connection.vendor == "sqlite":
            self.stdout.write(sqlite_backups.restore(file, kept.with_suffix(".sqlite3")))
        else:
            self.stdout.write(postgres_backups.restore(file, kept.with_suffix(".sql")))
        call_command("setup", static=False, verbosity=0)  # the backup may be of an older release
        self.stdout.write(f"Restored from {file}.")
