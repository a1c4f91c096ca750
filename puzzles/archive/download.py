import csv
from collections.abc import Iterator

from puzzles.models import PuzzleQuerySet

COLUMNS = ("date", "board", "kind", "best_answer", "words", "letters", "answers", "par", "editor")


class _Echo:
    """Makes `csv.writer` return each row instead of keeping it."""

    def write(self, line: str) -> str:
        return line


def csv_lines(puzzles: PuzzleQuerySet) -> Iterator[str]:
    """Every cell is a date, a number or starts with a to z, so none can pass for a formula."""
    writer = csv.writer(_Echo())
    yield writer.writerow(COLUMNS)
    for puzzle in puzzles.past().iterator():
        words = puzzle.best_answer.split()
        yield writer.writerow(
            [
                puzzle.day.isoformat(),
                puzzle.sides,
                "official" if puzzle.is_official else "entered",
                puzzle.best_answer,
                len(words) or "",
                sum(map(len, words)) or "",
                puzzle.answer_count,
                puzzle.par,
                puzzle.editor_answer,
            ]
        )
