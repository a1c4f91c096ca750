import json
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from puzzles.forms.making import MakeForm
from puzzles.making import made_board_reply, make_boards
from solver.engine.errors import Budget
from solver.engine.languages import in_capitals
from solver.management.base import SiteCommand

MAX_COUNT = 10_000


class Command(SiteCommand):
    help = "Make boards, from one to three chained words or from nothing. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("chain", nargs="*", metavar="WORD")
        add("--vocabulary", metavar="A,B", help="words to use in the answers where they can be")
        add("--difficulty", metavar="easy|medium|hard")
        add("--seed", metavar="N", help="the same seed makes the same boards")
        add(
            "--count",
            metavar="N",
            type=int,
            help="how many boards: 1, or enough for the vocabulary",
        )
        add("--list", metavar="NAME", help="a word list")
        add("--json", action="store_true", help="print one JSON object a board")

    def handle(self, *args: Any, chain: list[str], count: int | None, **options: Any) -> None:
        if count is not None and not 1 <= count <= MAX_COUNT:
            raise CommandError(f"--count must be from 1 to {MAX_COUNT:,}.")
        form = MakeForm(options | {"words": " ".join(chain)}, hidden_too=True)
        recipe = form.recipe()
        budget = Budget(settings.SEARCH_BUDGET * (count or 1))
        for made in make_boards(recipe, count, form.source.lexicon, budget):
            line = f"{made.board}  {in_capitals(' '.join(made.words))}  ({made.difficulty})"
            self.stdout.write(json.dumps(made_board_reply(made)) if options["json"] else line)
