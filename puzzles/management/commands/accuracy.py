from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from puzzles.importing import files_at, puzzle_files
from puzzles.puzzlefiles import OfficialPuzzle, read_puzzles
from solver.engine.answers import Answer, Order, Query
from solver.engine.errors import Budget, InputError
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from solver.lexicons import build_lexicon, lexicon_of_dictionary
from solver.wordlists import built_in_words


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
        runs = {"The built-in list alone": _measure(tested, _built_in_list([]))}
        if earlier:
            title = f"With the evidence of the {len(earlier)} before"
            runs[title] = _measure(tested, _built_in_list(earlier))
        for title, (likely, _) in runs.items():
            self.stdout.write(
                "\n".join([f"{title}:", *(f"  {s}: {n:d}" for s, n in likely.items())])
            )
        runs["Each puzzle's own dictionary"] = _measure(tested, None)
        self.stdout.write("In the order familiar, the top answer")
        for title, (_, familiar) in runs.items():
            figures = (f"{statement} on {count:d}" for statement, count in familiar.items())
            self.stdout.write(f"- {title}: {', '.join(figures)}.")

    def _read(self, folder: Path) -> Iterator[OfficialPuzzle]:
        for file in puzzle_files(files_at(str(folder))):
            for name, puzzle in read_puzzles(file):
                if isinstance(puzzle, InputError):
                    self.stderr.write(f"Skipped {name}: {puzzle}")
                elif puzzle.words:
                    yield puzzle


def _built_in_list(earlier: list[OfficialPuzzle]) -> Lexicon:
    words, evidence = built_in_words().items(), ((p.board, p.dictionary) for p in earlier)
    return build_lexicon(words, evidence, hides_offensive=True, uses_costs=True)


def _measure(puzzles: list[OfficialPuzzle], lexicon: Lexicon | None) -> tuple[Counter[str], ...]:
    """Count what is true of the tops of `likely` and `familiar`, on a lexicon or the game's own."""
    likely: Counter[str] = Counter()
    familiar: Counter[str] = Counter()
    for puzzle in puzzles:
        own = lexicon_of_dictionary(puzzle.board, puzzle.dictionary, rulings={})
        result = solve(lexicon or own, puzzle.board, Query(Order.LIKELY, limit=1), Budget())
        best, top = result.familiar or Answer(()), next(iter(result.answers), Answer(()))
        shortest = solve(own, puzzle.board, Query(limit=0), Budget()).shortest or Answer(())
        is_accepted = _is_accepted(top, puzzle)
        likely["top answer accepted"] += is_accepted
        likely["top or safe answer accepted"] += is_accepted or _is_accepted(result.safe, puzzle)
        is_shortest = is_accepted and top.size == shortest.size
        likely["top answer accepted, and no accepted answer shorter"] += is_shortest
        familiar["is the editor's"] += bool(best.words) and best.words == puzzle.editor_answer
        familiar["has a rare or unlisted word"] += best.familiarity is Tier.RARE
        familiar["is accepted"] += _is_accepted(best, puzzle)
    return likely, familiar


def _is_accepted(answer: Answer | None, puzzle: OfficialPuzzle) -> bool:
    return bool(answer and answer.words and set(answer.words) <= set(puzzle.dictionary))
