from typing import Any

from django.core.management import CommandError

from puzzles.models import Puzzle
from puzzles.solving.results import refresh
from solver.management.base import SiteCommand


class Command(SiteCommand):
    help = "Solve again every stored puzzle whose word list has changed."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(Puzzle.objects.values_list("pk", flat=True))
        unsolved = refresh(self.progress(ids, "puzzles"))
        self.stdout.write(f"Up to date: {len(ids) - len(unsolved):,} of {len(ids):,} puzzles.")
        if unsolved:
            raise CommandError(f"Past SEARCH_BUDGET: {', '.join(p.sides for p in unsolved)}")
