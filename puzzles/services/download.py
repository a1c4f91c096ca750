"""The archive as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from puzzles.models import Puzzle

COLUMNS = ("date", "board", "kind", "best_answer", "words", "letters", "answers", "par", "editor")


def csv_chunks(batches: Iterable[list[Puzzle]]) -> Iterator[str]:
    """Yield the file in parts. No cell can start with a sign, and so pass for a formula."""
    yield _lines([COLUMNS])
    for batch in batches:
        yield _lines(map(_row, batch))


def _row(puzzle: Puzzle) -> list[object]:
    words = puzzle.best_words
    return [
        puzzle.day.isoformat(),
        puzzle.sides,
        puzzle.kind,
        puzzle.best_answer,
        len(words) or "",
        sum(map(len, words)) or "",
        puzzle.answer_count,
        puzzle.par,
        puzzle.editor_answer,
    ]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
