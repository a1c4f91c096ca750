"""Today's puzzle: the official one, or else a board that the site makes once for the day."""

from contextlib import suppress
from datetime import date

from django.conf import settings
from django.utils.crypto import salted_hmac

from puzzles import gameday
from puzzles.models import DAILY_DELETED, Kind, Puzzle
from puzzles.services.making import BoardSpec, make_board
from puzzles.solving.sources import find_source
from puzzles.solving.stale import solve_if_stale
from puzzles.solving.turns import BusyError
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.making import Difficulty
from solver.models import Milestone

# From Monday.
BY_WEEKDAY = [*[Difficulty.EASY] * 2, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 2]
MOST_TRIES = 5


def todays_puzzle() -> Puzzle | None:
    """Return today's puzzle. A daily board that upkeep has yet to store comes back unsaved."""
    today = gameday.today()
    puzzles = Puzzle.objects.dated().filter(day=today)
    # A daily board that staff have hidden or deleted is not made again.
    is_needed = settings.DAILY_BOARD and all(p.is_official and p.is_hidden for p in puzzles)
    if is_needed and not Milestone.objects.filter(name=DAILY_DELETED.format(today)).exists():
        with suppress(InputError, OverBudgetError, BusyError):
            return _make_daily_board(today)
    return next((puzzle for puzzle in puzzles if not puzzle.is_hidden), None)


def store_daily_board() -> None:
    """Put today's daily board in the archive, if the day needs one."""
    if (puzzle := todays_puzzle()) and puzzle.pk is None:
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)  # another worker may be first
        solve_if_stale([stored.pk for stored in Puzzle.objects.of(puzzle.board)])


def _make_daily_board(day: date) -> Puzzle | None:
    """Return the same board in every process, and never one that the archive has already."""
    source = find_source(None)
    for attempt in range(MOST_TRIES):
        # Seeded by the secret key, so that nobody can ask /make/ for its answer.
        seed = int(salted_hmac("daily board", f"{day} {attempt}").hexdigest(), 16)
        board = make_board(BoardSpec(source, (), BY_WEEKDAY[day.weekday()], seed)).board
        if not Puzzle.objects.of(board).exclude(kind=Kind.DAILY, day=day).exists():
            facts = {"day": day, "kind": Kind.DAILY, "language_code": source.language.code}
            return Puzzle(identity=board.identity, sides=str(board), **facts)
    return None
