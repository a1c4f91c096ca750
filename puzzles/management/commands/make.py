import json
from typing import Any

from django.core.management import CommandError, CommandParser

from puzzles.forms import MakeForm
from puzzles.making import made_board_reply, make_boards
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
        add("--count", metavar="N", type=int, default=1, help="how many different boards (1)")
        add("--list", metavar="NAME", help="a word list")
        add("--json", action="store_true", help="print one JSON object a board")

    def handle(self, *args: Any, chain: list[str], count: int, **options: Any) -> None:
        if not 1 <= count <= MAX_COUNT:
            raise CommandError(f"--count must be from 1 to {MAX_COUNT:,}.")
        form = MakeForm(options | {"words": " ".join(chain)}, hidden_too=True)
        for made in make_boards(form.recipe(), form.source, count):
            line = f"{made.board}  {in_capitals(' '.join(made.words))}  ({made.difficulty})"
            self.stdout.write(json.dumps(made_board_reply(made)) if options["json"] else line)
