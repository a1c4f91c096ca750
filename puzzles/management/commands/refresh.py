from typing import Any

from django.core.management import BaseCommand, CommandError

from puzzles.models import Puzzle
from puzzles.solving import refresh
from solver.engine.errors import InputError
from solver.progress import progress_bar


class Command(BaseCommand):
    help = "Solve again every stored puzzle whose word list has changed."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        ids = list(Puzzle.objects.values_list("pk", flat=True))
        try:
            unsolved = refresh(progress_bar(ids, "puzzles", verbosity))
        except InputError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Up to date: {len(ids) - len(unsolved):,} of {len(ids):,} puzzles.")
        if unsolved:
            raise CommandError(f"Past SEARCH_BUDGET: {', '.join(p.sides for p in unsolved)}")
