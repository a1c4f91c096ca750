"""Which puzzle a visitor means."""

from datetime import date

from puzzles import gameday
from puzzles.dates import parse_date
from puzzles.making.daily import todays_puzzle
from puzzles.models import Puzzle, PuzzleQuerySet
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT, parse_board
from solver.prepared import DAY, OTHER_DAY, TEXT, Prepared


class NoPuzzleError(InputError):
    pass


def _dated(today: date) -> PuzzleQuerySet:
    return Puzzle.objects.visible(today).dated().only("sides", "day")


_OF_BOARD = Prepared(
    lambda key, today: Puzzle.objects.visible(today).filter(identity=key), TEXT, DAY
)
_BEFORE = Prepared(lambda day, today: _dated(today).filter(day__lt=day)[:1], DAY, OTHER_DAY)
_AFTER = Prepared(
    lambda day, today: _dated(today).filter(day__gt=day).order_by("day", "-kind")[:1],
    DAY,
    OTHER_DAY,
)


def board_named(text: str) -> Board:
    """By its sides in any spelling, or by its day: today, yesterday or a date."""
    day = parse_date(text) if len(text) <= MAX_BOARD_TEXT else None
    return puzzle_on(day).board if day else parse_board(text)


def puzzle_on(day: date) -> Puzzle:
    """The official one, or else the site's own."""
    of_that_day = Puzzle.objects.visible().dated().filter(day=day)
    if puzzle := todays_puzzle() if day == gameday.today() else of_that_day.first():
        return puzzle
    raise NoPuzzleError(f"This site has no puzzle for {day}.")


def puzzle_of(board: Board) -> Puzzle | None:
    """As `Puzzle.objects.find`, in a fifth of the time."""
    return next(iter(_OF_BOARD.objects(board.identity, gameday.today())), None)


def neighbours(first: date, last: date) -> tuple[Puzzle | None, Puzzle | None]:
    """The puzzles of the days just before and just after a span of days."""
    today = gameday.today()
    before, after = _BEFORE.objects(first, today), _AFTER.objects(last, today)
    return next(iter(before), None), next(iter(after), None)
