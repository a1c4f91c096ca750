"""Which puzzle a visitor means."""

from datetime import date

from puzzles import gameday
from puzzles.dates import parse_date
from puzzles.making.daily import todays_puzzle
from puzzles.models import Puzzle
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT, parse_board


class NoPuzzleError(InputError):
    pass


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


def neighbours(first: date, last: date) -> tuple[Puzzle | None, Puzzle | None]:
    """The puzzles of the days just before and just after a span of days."""
    dated = Puzzle.objects.visible().dated().only("sides", "day")
    after = dated.filter(day__gt=last).order_by("day", "-kind")
    return dated.filter(day__lt=first).first(), after.first()
