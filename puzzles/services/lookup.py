"""Finding the board or the puzzle that a visitor means. Nothing here writes to the database."""

from datetime import date

from puzzles import gameday
from puzzles.dates import parse_date
from puzzles.models import Puzzle
from puzzles.services.daily import todays_puzzle
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT, parse_board


class NoPuzzleError(InputError):
    """The site has no puzzle for the day that was asked for."""


def find_board(text: str) -> Board:
    """Return the board with these sides, or that of a day: today, yesterday or a date."""
    day = parse_date(text) if len(text) <= MAX_BOARD_TEXT else None
    return puzzle_on(day).board if day else parse_board(text)


def puzzle_on(day: date) -> Puzzle:
    """Return the day's official puzzle, or else its daily board."""
    of_that_day = Puzzle.objects.visible().dated().filter(day=day)
    if puzzle := todays_puzzle() if day == gameday.today() else of_that_day.first():
        return puzzle
    raise NoPuzzleError(f"This site has no puzzle for {day}.")


def neighbours(first: date, last: date) -> tuple[Puzzle | None, Puzzle | None]:
    """Return the puzzles of the days just before and just after a span of days."""
    dated = Puzzle.objects.visible().dated()
    after = dated.filter(day__gt=last).order_by("day", "-kind")
    return dated.filter(day__lt=first).first(), after.first()
