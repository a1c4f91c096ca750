"""The archive's pages. Each starts from a row, so that a deep one costs what the first does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from puzzles.models import Puzzle, PuzzleQuerySet

PAGE_SIZE = 24
ROWS_PER_QUERY = 500


class Cursor(NamedTuple):
    """A place in the sorted archive, which holds even if its row then moves or goes."""

    value: Any
    id: int

    @property
    def at(self) -> int | None:
        """What a link carries beside the id: a figure, which may change, but not a day."""
        return self.value if isinstance(self.value, int) else None


class Sort(NamedTuple):
    key: str
    descending: bool
    label: str

    @property
    def is_by_answers(self) -> bool:
        return self.key != "day"

    def reversed(self) -> "Sort":
        return self._replace(descending=not self.descending)

    def cursor_at(self, puzzle: Puzzle) -> Cursor:
        return Cursor(getattr(puzzle, self.key), puzzle.pk)

    def rows(self, puzzles: PuzzleQuerySet, after: Cursor | None, count: int) -> list[Puzzle]:
        sign, beyond = ("-", "lt") if self.descending else ("", "gt")
        puzzles = puzzles.order_by(sign + self.key, sign + "id")
        if after is None:
            return list(puzzles[:count])
        # Two queries, as each can jump straight into the index; one with OR would scan the ties.
        rows = list(puzzles.filter(**{self.key: after.value, f"id__{beyond}": after.id})[:count])
        return [
            *rows,
            *puzzles.filter(**{f"{self.key}__{beyond}": after.value})[: count - len(rows)],
        ]


SORTS = {
    "newest": Sort("day", descending=True, label="Newest first"),
    "oldest": Sort("day", descending=False, label="Oldest first"),
    "hardest": Sort("difficulty", descending=True, label="Hardest first"),
    "most": Sort("answer_number", descending=True, label="Most answers"),
    "shortest": Sort("shortest_letters", descending=False, label="Shortest answer"),
}


@dataclass(frozen=True)
class Page:
    puzzles: list[Puzzle]
    has_previous: bool
    has_next: bool
    sort: Sort

    @property
    def start(self) -> Cursor:
        return self.sort.cursor_at(self.puzzles[0])

    @property
    def end(self) -> Cursor:
        return self.sort.cursor_at(self.puzzles[-1])


def page_of(puzzles: PuzzleQuerySet, sort: Sort, cursor: Cursor | None, backwards: bool) -> Page:
    if cursor and backwards:
        rows = sort.reversed().rows(puzzles, cursor, PAGE_SIZE + 1)
        if len(rows) > PAGE_SIZE:
            return Page(rows[:PAGE_SIZE][::-1], True, True, sort)
        cursor = None
    rows = sort.rows(puzzles, cursor, PAGE_SIZE + 1)
    return Page(rows[:PAGE_SIZE], cursor is not None, len(rows) > PAGE_SIZE, sort)


def batches_of(puzzles: PuzzleQuerySet, sort: Sort) -> Iterator[list[Puzzle]]:
    """Yield every row. No query stays open between batches, however slow their reader is."""
    cursor = None
    while rows := sort.rows(puzzles, cursor, ROWS_PER_QUERY):
        yield rows
        cursor = sort.cursor_at(rows[-1])
