from typing import Any

from django.core.management import CommandError, CommandParser

from puzzles.official.importing import files_at, import_files, puzzle_files
from puzzles.solving import solve_if_stale
from solver.management.base import SiteCommand


class Command(SiteCommand):
    help = "Import official puzzles from the game's JSON or saved game pages."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder, zip or URL")

    def handle(self, *args: Any, paths: list[str], **options: Any) -> None:
        found = [file for path in paths for file in files_at(path)]
        # A lone zip is counted by the puzzles in it; several files are not all opened at once.
        if len(found) == 1:
            files = self.progress(list(puzzle_files(found)), "puzzles")
        else:
            files = puzzle_files(self.progress(found, "files"))
        outcome = import_files(files)
        solve_if_stale(self.progress(outcome.ids, "puzzles"))
        for line in outcome.failures + outcome.notices:
            self.stderr.write(line)
        self.stdout.write(str(outcome))
        if outcome.failures:
            raise CommandError("Some files were refused.")
