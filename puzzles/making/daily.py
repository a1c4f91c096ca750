"""Today's puzzle: the official one, or else a board that the site makes once for the day."""

from contextlib import suppress
from datetime import date

from django.conf import settings
from django.utils.crypto import salted_hmac

from puzzles import gameday
from puzzles.making.orders import BoardOrder, make_board
from puzzles.models import Kind, Puzzle
from puzzles.optional_writes import ignore_database_errors
from puzzles.solving import find_source
from puzzles.solving.stale import solve_if_stale
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.making import Difficulty

# From Monday.
BY_WEEKDAY = [*[Difficulty.EASY] * 2, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 2]
MOST_TRIES = 5


def todays_puzzle() -> Puzzle | None:
    today = gameday.today()
    of_today = Puzzle.objects.dated().filter(day=today)
    puzzles = list(of_today)
    # One that staff have hidden is not made again.
    is_due = all(puzzle.is_official and puzzle.is_hidden for puzzle in puzzles)
    if settings.DAILY_BOARD and is_due:
        with suppress(InputError, OverBudgetError), ignore_database_errors("store the daily board"):
            _make_for(today)
        puzzles = list(of_today.all())
    return next((puzzle for puzzle in puzzles if not puzzle.is_hidden), None)


def _make_for(day: date) -> None:
    source, stored = find_source(None), Puzzle.objects.filter(kind=Kind.DAILY, day=day)
    for attempt in range(MOST_TRIES):  # a board may be in the archive already
        # By the secret key, so that nobody can ask /make/ for its answer.
        seed = int(salted_hmac("daily board", f"{day} {attempt}").hexdigest(), 16)
        board = make_board(BoardOrder(source, (), BY_WEEKDAY[day.weekday()], seed)).board
        puzzle = Puzzle(identity=board.identity, sides=str(board), day=day, kind=Kind.DAILY)
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)  # another worker may be first
        if ids := list(stored.values_list("pk", flat=True)):
            solve_if_stale(ids)
            return
