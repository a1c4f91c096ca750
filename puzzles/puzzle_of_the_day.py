"""Each day's puzzle: the official one or else the site's daily board, and the calendar of them."""

import calendar
from bisect import bisect_left
from contextlib import suppress
from datetime import date
from typing import Any

from django.conf import settings
from django.utils.crypto import salted_hmac

from puzzles import gameday
from puzzles.making import Recipe, making
from puzzles.models import DAILY_DELETED, Kind, Puzzle, in_span
from puzzles.search_jobs import BusyError
from puzzles.solving import solve_if_stale
from puzzles.word_sources import default_source
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.making import Difficulty
from solver.models import Milestone

# From Monday.
BY_WEEKDAY = [*[Difficulty.EASY] * 2, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 2]
MOST_TRIES = 5

# The most answers that each shade stands for, darkest first. More than that is the palest.
SHADE_LIMITS = (1, 4, 14, 49)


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


def latest_puzzle() -> Puzzle | None:
    """Return today's puzzle, or else the latest that the site has."""
    return todays_puzzle() or Puzzle.objects.visible().dated().first()


def store_daily_board() -> None:
    """Put today's daily board in the archive, if the day needs one."""
    if (puzzle := todays_puzzle()) and puzzle.pk is None:
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)  # another worker may be first
        solve_if_stale([stored.pk for stored in Puzzle.objects.of(puzzle.board)])


def _make_daily_board(day: date) -> Puzzle | None:
    """Return the same board in every process, and never one that the archive has already."""
    source = default_source()
    for attempt in range(MOST_TRIES):
        # Seeded by the secret key, so that nobody can ask /make/ for its answer.
        seed = int(salted_hmac("daily board", f"{day} {attempt}").hexdigest(), 16)
        board = making(Recipe((), BY_WEEKDAY[day.weekday()], seed), source).result().board
        if not Puzzle.objects.of(board).exclude(kind=Kind.DAILY, day=day).exists():
            facts = {"day": day, "kind": Kind.DAILY, "language_code": source.language.code}
            return Puzzle(identity=board.identity, sides=str(board), **facts)
    return None


class NoPuzzleError(InputError):
    """The site has no puzzle for the day that was asked for."""


def puzzle_on(day: date) -> Puzzle:
    """Return the day's official puzzle, or else its daily board."""
    of_that_day = Puzzle.objects.visible().dated().filter(day=day)
    if puzzle := todays_puzzle() if day == gameday.today() else of_that_day.first():
        return puzzle
    raise NoPuzzleError(f"This site has no puzzle for {day}.")


def puzzle_within(span: dict[str, int], text: str) -> Puzzle:
    """Return the puzzle of the one day that a whole or a partial date stands for."""
    if len(span) == 3:
        return puzzle_on(date(**span))
    if "day" not in span:
        raise InputError(f"{text} is more than one day. Add the day, or search the archive for it.")
    dated = Puzzle.objects.visible().dated().filter(in_span(**span))
    if len(days := sorted({puzzle.day for puzzle in dated})) > 1:
        raise InputError(f"{text} could be {' or '.join(map(str, days))}. Add the year.")
    if not days:
        raise NoPuzzleError(f"This site has no puzzle for {text} of any year.")
    return puzzle_on(days[0])


def neighbours(first: date, last: date) -> dict[str, Puzzle | None]:
    """Return the `previous` and the `next` puzzle around a span of days."""
    dated = Puzzle.objects.visible().dated()
    return {
        "previous": dated.filter(day__lt=first).first(),
        "next": dated.filter(day__gt=last).order_by("day", "-kind").first(),
    }


def calendar_of(first: date) -> dict[str, Any]:
    """Return a month's `weeks`, its neighbours, and the `years` that have puzzles.

    Each day of a week has its number, its puzzle and its shade. Today's has no shade, as the
    number of its answers would be a hint.
    """
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    dated = Puzzle.objects.visible().dated()
    days = {}
    for puzzle in dated.filter(day__range=(first, last)).reverse():  # so that the official wins
        total = puzzle.is_past and puzzle.total
        days[puzzle.day.day] = (puzzle, f"shade{bisect_left(SHADE_LIMITS, total)}" if total else "")
    weeks = calendar.Calendar(calendar.SUNDAY).monthdayscalendar(first.year, first.month)
    earliest, this_year = dated.last(), gameday.today().year
    years = range(earliest.day.year if earliest else this_year, this_year + 1)
    return {
        "weeks": [[(n, *days.get(n, (None, ""))) for n in week] for week in weeks],
        "years": sorted({first.year, *years}),
        **neighbours(first, last),
    }
