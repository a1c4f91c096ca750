"""The calendar of official puzzles and daily boards."""

import calendar
from bisect import bisect_left
from dataclasses import dataclass
from datetime import date

from puzzles import gameday
from puzzles.models import Puzzle
from puzzles.services.lookup import neighbours

# The most answers that each shade stands for, darkest first. More than that is the palest.
SHADE_LIMITS = (1, 4, 14, 49)
SHADE_LABELS = ("1", "2 to 4", "5 to 14", "15 to 49", "50 or more")


@dataclass(frozen=True)
class Day:
    date: date
    puzzle: Puzzle | None = None

    @property
    def total(self) -> int | None:
        """The number of answers, or None for today's puzzle, which is not given away."""
        return self.puzzle.total if self.puzzle and self.puzzle.is_past else None

    @property
    def shade(self) -> str:
        return f"shade{bisect_left(SHADE_LIMITS, self.total)}" if self.total else "unshaded"


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Day | None]]
    # The nearest puzzles outside the month, so that moving on skips empty months.
    previous: Puzzle | None
    next: Puzzle | None
    weekdays = ("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")


def month_of(first: date) -> Month:
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    # Reversed, so that an official puzzle takes the place of that day's daily board.
    puzzles = Puzzle.objects.visible().dated().filter(day__range=(first, last)).reverse()
    days = {puzzle.day.day: Day(puzzle.day, puzzle) for puzzle in puzzles}
    weeks = [
        [days.get(n, Day(first.replace(day=n))) if n else None for n in week]
        for week in calendar.Calendar(calendar.SUNDAY).monthdayscalendar(first.year, first.month)
    ]
    return Month(first, weeks, *neighbours(first, last))


def years_to_offer(shown: int) -> list[int]:
    earliest, this_year = Puzzle.objects.visible().dated().last(), gameday.today().year
    first = earliest.day.year if earliest else this_year
    return sorted({shown, *range(first, this_year + 1)})
