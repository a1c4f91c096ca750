from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from puzzles.official.accuracy import built_in_list, measure, own_dictionary
from puzzles.official.files import files_at, puzzle_files
from puzzles.official.reading import OfficialPuzzle, read_puzzles
from solver.engine.answers import Order
from solver.engine.errors import InputError


class Command(BaseCommand):
    help = "Measure how often the leading answers are accepted, and known. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="official puzzles: a folder or a zip")
        parser.add_argument(
            "--last", type=int, default=180, help="how many of the latest to test on (180)"
        )

    def handle(self, *args: Any, folder: Path, last: int, **options: Any) -> None:
        if last < 1:
            raise CommandError("--last must be 1 or more.")
        puzzles = sorted(self._read(folder), key=lambda puzzle: puzzle.day)
        earlier, tested = puzzles[:-last], puzzles[-last:]
        if not tested:
            raise CommandError(f"{folder} has no official puzzle with a dictionary.")
        self.stdout.write(f"Tested on {len(tested)}, from {tested[0].day} to {tested[-1].day}.")
        runs = {"The built-in list alone": measure(tested, built_in_list([]))}
        if earlier:
            title = f"With the evidence of the {len(earlier)} before"
            runs[title] = measure(tested, built_in_list(earlier))
        for title, counts in runs.items():
            self.stdout.write(f"{title}:")
            for statement, count in counts[Order.LIKELY].items():
                self.stdout.write(f"  {statement}: {count:d}")
        runs["Each puzzle's own dictionary"] = measure(tested, own_dictionary)
        self.stdout.write("In the order familiar, the top answer")
        for title, counts in runs.items():
            figures = (f"{fact} on {count:d}" for fact, count in counts[Order.FAMILIAR].items())
            self.stdout.write(f"- {title}: {', '.join(figures)}.")

    def _read(self, folder: Path) -> Iterator[OfficialPuzzle]:
        for file in puzzle_files(files_at(str(folder))):
            for name, puzzle in read_puzzles(file):
                if isinstance(puzzle, InputError):
                    self.stderr.write(f"Skipped {name}: {puzzle}")
                elif puzzle.words:
                    yield puzzle
