import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from config.backups import restore


class Command(BaseCommand):
    help = "Replace the database with a backup. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard input")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        is_piped = file == Path("-")
        if is_piped:
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
                with (copy := Path(folder, "standard input")).open("wb") as target:
                    shutil.copyfileobj(sys.stdin.buffer, target)
                self.stdout.write(restore(copy))
        elif file.is_file():
            self.stdout.write(restore(file))
        else:
            raise CommandError(f"There is no file {file}.")
        call_command("setup", static=False, verbosity=0)  # the backup may be of an older release
        self.stdout.write(f"Restored from {'standard input' if is_piped else file}.")
