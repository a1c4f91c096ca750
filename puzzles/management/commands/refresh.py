from typing import Any

from django.core.management import CommandError

from puzzles.models import Puzzle
from puzzles.upkeep import upkeep
from solver.management.base import SiteCommand
from solver.models import WordList


class Command(SiteCommand):
    help = "Do now whatever upkeep has to do. A running site does the same by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        WordList.objects.default()  # refuses if nothing could be solved
        for _ in self.progress((n for size in upkeep(wait=True) for n in range(size)), "puzzles"):
            pass
        unsolved = Puzzle.objects.filter(answer_count="")
        boards, total = list(unsolved.values_list("sides", flat=True)), Puzzle.objects.count()
        self.stdout.write(f"Up to date: {total - len(boards):,} of {total:,} puzzles.")
        if boards:
            raise CommandError(f"Past SEARCH_BUDGET: {', '.join(boards)}")
