"""The archive's rows, for the API and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from puzzles.models import Puzzle

COLUMNS = (
    *("date", "board", "kind", "best_answer", "words", "letters", "answers", "par", "editor"),
    *("shortest_answer", "shortest_letters"),
)


def csv_chunks(batches: Iterable[list[Puzzle]]) -> Iterator[str]:
    """Yield the file in parts. No cell can start with a sign, and so pass for a formula."""
    yield _lines([COLUMNS])
    for batch in batches:
        yield _lines(row_of(puzzle).values() for puzzle in batch)


def row_of(puzzle: Puzzle) -> dict[str, object]:
    """Return the cells by their columns. An empty one is None."""
    words = puzzle.best_words
    cells = [
        puzzle.day.isoformat(),
        puzzle.sides,
        puzzle.kind,
        puzzle.best_answer or None,
        len(words) or None,
        sum(map(len, words)) or None,
        puzzle.total,
        puzzle.par,
        puzzle.editor_answer or None,
        puzzle.shortest_answer or None,
        puzzle.shortest_letters if puzzle.shortest_answer else None,
    ]
    return dict(zip(COLUMNS, cells, strict=True))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
