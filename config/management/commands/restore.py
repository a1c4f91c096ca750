from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from config.backups import restore


class Command(BaseCommand):
    help = "Replace the database with a backup. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        self.stdout.write(restore(file))
        call_command("setup", static=False, verbosity=0)  # the backup may be of an older release
        self.stdout.write(f"Restored from {file}.")
