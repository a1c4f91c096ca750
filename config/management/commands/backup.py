import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import back_up


class Command(BaseCommand):
    help = "Copy the database to a new file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard output")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file == Path("-"):
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
                back_up(copy := Path(folder, "backup"))
                with copy.open("rb") as source:
                    shutil.copyfileobj(source, sys.stdout.buffer)
            return
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        back_up(file)
        self.stdout.write(f"Backed up to {file}.")
