"""Which puzzle a visitor means."""

from datetime import date

from puzzles import gameday
from puzzles.models import Puzzle, PuzzleQuerySet
from solver.engine.board import Board
from solver.prepared import DAY, OTHER_DAY, TEXT, Prepared


def _dated(today: date) -> PuzzleQuerySet:
    return Puzzle.objects.visible(today).official().only("sides", "day")


_OF_BOARD = Prepared(
    lambda key, today: Puzzle.objects.visible(today).filter(identity=key), TEXT, DAY
)
_BEFORE = Prepared(lambda day, today: _dated(today).filter(day__lt=day)[:1], DAY, OTHER_DAY)
_AFTER = Prepared(
    lambda day, today: _dated(today).filter(day__gt=day).reverse()[:1], DAY, OTHER_DAY
)


def puzzle_of(board: Board) -> Puzzle | None:
    """As `Puzzle.objects.find`, in a fifth of the time."""
    return next(iter(_OF_BOARD.objects(board.identity, gameday.today())), None)


def neighbours(first: date, last: date) -> tuple[Puzzle | None, Puzzle | None]:
    """The puzzles of the days just before and just after a span of days."""
    today = gameday.today()
    before, after = _BEFORE.objects(first, today), _AFTER.objects(last, today)
    return next(iter(before), None), next(iter(after), None)
