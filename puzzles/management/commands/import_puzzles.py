from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from puzzles.official.finding import files_at, puzzle_files
from puzzles.official.importing import import_files
from solver.engine.errors import InputError
from solver.progress import progress_bar


class Command(BaseCommand):
    help = "Import official puzzles from the game's JSON or saved game pages."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder, zip or URL")

    def handle(self, *args: Any, paths: list[str], verbosity: int, **options: Any) -> None:
        found = [file for path in paths for file in files_at(path)]
        # A lone zip is counted by the puzzles in it; several files are not all opened at once.
        if len(found) == 1:
            files = progress_bar(list(puzzle_files(found)), "puzzles", verbosity)
        else:
            files = puzzle_files(progress_bar(found, "files", verbosity))
        try:
            outcome = import_files(files)
        except InputError as error:
            raise CommandError(error) from None
        for failure in outcome.failures:
            self.stderr.write(failure)
        self.stdout.write(str(outcome))
        if outcome.failures:
            raise CommandError("Some files were refused.")
