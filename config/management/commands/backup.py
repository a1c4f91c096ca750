from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config import postgres_backups, sqlite_backups


class Command(BaseCommand):
    help = "Copy the database to a new file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        (sqlite_backups if connection.vendor == "sqlite" else postgres_backups).back_up(file)
        self.stdout.write(f"Backed up to {file}.")
