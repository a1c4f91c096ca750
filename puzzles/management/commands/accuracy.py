from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from puzzles.official.files import OfficialPuzzle, read_puzzles
from puzzles.official.importing import files_at, puzzle_files
from solver.built_in import MODERN_FILE, built_in_words
from solver.engine.answers import Answer, Order, Query
from solver.engine.errors import Budget, InputError
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from solver.lexicons import build_lexicon, lexicon_of_dictionary
from solver.offensive import words_in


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
        built_in = _built_in_list([])
        runs = {"The built-in list alone": _measure(tested, built_in)}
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
        self.stdout.write("Of the built-in list's playable words, the game takes")
        for group, verdicts in _verdicts(tested, built_in).items():
            share = f"{mean(verdicts.values()):.1%} of {len(verdicts):,}" if verdicts else "none"
            self.stdout.write(f"- {group}: {share}.")

    def _read(self, folder: Path) -> Iterator[OfficialPuzzle]:
        for file in puzzle_files(files_at(str(folder))):
            for name, puzzle in read_puzzles(file):
                if isinstance(puzzle, InputError):
                    self.stderr.write(f"Skipped {name}: {puzzle}")
                elif puzzle.words:
                    yield puzzle


def _built_in_list(earlier: list[OfficialPuzzle]) -> Lexicon:
    words, evidence = built_in_words().values(), ((p.board, p.dictionary) for p in earlier)
    return build_lexicon(words, evidence, hides_offensive=True, uses_costs=True)


def _measure(puzzles: list[OfficialPuzzle], lexicon: Lexicon | None) -> tuple[Counter[str], ...]:
    """Count what is true of the tops of `likely` and `familiar`, on a lexicon or the game's own."""
    likely: Counter[str] = Counter()
    familiar: Counter[str] = Counter()
    for puzzle in puzzles:
        own = lexicon_of_dictionary(puzzle.board, puzzle.dictionary, rulings={})
        words = lexicon or own
        result = solve(words, puzzle.board, Query(Order.LIKELY, limit=1), Budget())
        best, top = result.familiar or Answer(()), next(iter(result.answers), Answer(()))
        truth = solve(own, puzzle.board, Query(limit=0), Budget())
        shortest = truth.shortest or Answer(())
        is_accepted = _is_accepted(top, puzzle)
        likely["top answer accepted"] += is_accepted
        likely["top or safe answer accepted"] += is_accepted or _is_accepted(result.safe, puzzle)
        is_shortest = is_accepted and top.size == shortest.size
        likely["top answer accepted, and no accepted answer shorter"] += is_shortest
        familiar["is the editor's"] += bool(best.words) and best.words == puzzle.editor_answer
        familiar["has a rare or unlisted word"] += best.familiarity is Tier.RARE
        familiar["is accepted"] += _is_accepted(best, puzzle)
        familiar["may be rejected"] += best.tier is not Tier.COMMON
        has_editors_words = all(map(words.word, puzzle.editor_answer))
        familiar["comes from a list with the editor's words"] += has_editors_words
    return likely, familiar


def _verdicts(puzzles: list[OfficialPuzzle], lexicon: Lexicon) -> dict[str, dict[str, bool]]:
    """Return, for each group of words, whether the game takes those that its boards allow."""
    groups = [*(f"tier {tier.label}" for tier in Tier), "modern", "modern and safe"]
    verdicts: dict[str, dict[str, bool]] = {group: {} for group in groups}
    modern = words_in(MODERN_FILE)
    for puzzle in puzzles:
        dictionary = set(puzzle.dictionary)
        for text, tier, *_ in lexicon.words(lexicon.playable(puzzle.board)):
            is_taken = verdicts[f"tier {tier.label}"][text] = text in dictionary
            if text in modern:
                verdicts["modern"][text] = is_taken
                if tier is Tier.COMMON:
                    verdicts["modern and safe"][text] = is_taken
    return verdicts


def _is_accepted(answer: Answer | None, puzzle: OfficialPuzzle) -> bool:
    return bool(answer and answer.words and set(answer.words) <= set(puzzle.dictionary))
