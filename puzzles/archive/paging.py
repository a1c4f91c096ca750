"""Pages that start from a row, not from a number, so that a deep one costs what the first does."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzles.models import Puzzle, PuzzleQuerySet

PAGE_SIZE = 24


class Sort(NamedTuple):
    label: str
    key: str
    descending: bool

    def reversed(self) -> "Sort":
        return self._replace(descending=not self.descending)

    def apply(self, puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
        sign = "-" if self.descending else ""
        return puzzles.order_by(sign + self.key, sign + "id")


SORTS = {
    "newest": Sort("Newest first", "day", descending=True),
    "oldest": Sort("Oldest first", "day", descending=False),
    "hardest": Sort("Hardest first", "difficulty", descending=True),
}


@dataclass(frozen=True)
class Page:
    puzzles: list[Puzzle]
    has_previous: bool
    has_next: bool


def page_of(puzzles: PuzzleQuerySet, sort: Sort, after: int | None, before: int | None) -> Page:
    """The page after or before the puzzle with that id; the first, if that puzzle is gone."""
    anchor_id = before or after
    anchor = Puzzle.objects.filter(pk=anchor_id).first() if anchor_id else None
    if anchor is None:
        rows = list(sort.apply(puzzles)[: PAGE_SIZE + 1])
        return Page(rows[:PAGE_SIZE], False, len(rows) > PAGE_SIZE)
    if before:
        rows = _rows_after(anchor, puzzles, sort.reversed())
        if len(rows) <= PAGE_SIZE:
            return page_of(puzzles, sort, None, None)
        return Page(rows[:PAGE_SIZE][::-1], True, True)
    rows = _rows_after(anchor, puzzles, sort)
    return Page(rows[:PAGE_SIZE], True, len(rows) > PAGE_SIZE)


def _rows_after(anchor: Puzzle, puzzles: PuzzleQuerySet, sort: Sort) -> list[Puzzle]:
    # Two queries, as each can jump straight into the index; one with OR would scan the ties.
    beyond, value = "lt" if sort.descending else "gt", getattr(anchor, sort.key)
    ties = puzzles.filter(**{sort.key: value, f"id__{beyond}": anchor.pk})
    rest = puzzles.filter(**{f"{sort.key}__{beyond}": value})
    return [row for part in (ties, rest) for row in sort.apply(part)[: PAGE_SIZE + 1]]
