from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.utils import timezone

from config import backups


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        backups.live_database()
        backups.check_backup(file)
        if kept := backups.restore(file, f"{timezone.now():%Y%m%d-%H%M%S-%f}", settings.DATA_DIR):
            self.stdout.write(kept)
        call_command("setup", static=False, verbosity=0)  # the backup may be of an older release
        self.stdout.write(f"Restored from {file}.")
