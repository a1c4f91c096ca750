"""The archive's records, from the stored rows of earlier days."""

import calendar
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import F, Sum
from django.db.models.functions import Length

from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from puzzles.services.archive_search import OF_THE_ANSWERS
from puzzles.solving import recent
from puzzles.solving.sources import Source
from solver.engine.languages import in_capitals
from solver.lexicons import is_flagged
from solver.wording import counted

DAYS_SHOWN = 3
WORDS_SHOWN = 12
MODULUS = 1_000_003  # keeps a sum of stamps within 64 bits

Filters = dict[str, str | int]  # the archive's parameters that list the same days


class Day(NamedTuple):
    """The columns that the records read."""

    day: date
    sides: str
    evidence_id: int | None
    word_count: int
    answer_number: int
    shortest_letters: int
    has_perfect: bool
    editor_answer: str


class Record(NamedTuple):
    title: str
    figure: str
    days: int
    latest: Sequence[Day]
    filters: Filters


class Bar(NamedTuple):
    label: str
    value: float
    boards: int
    filters: Filters | None = None


class Tally(NamedTuple):
    """What the counts of answers say, for days that were all counted in the same way."""

    is_exact: bool
    boards: int
    records: list[Record]
    weekdays: list[Bar]
    months: list[Bar]


@dataclass(frozen=True)
class Records:
    boards: int
    first: date
    last: date
    tallies: list[Tally]
    letters: list[Bar]
    editors_words: list[tuple[str, int]]


def kinds_with_records() -> list[str]:
    return [kind for kind in (Kind.OFFICIAL.value, Kind.DAILY.value) if _rows(kind).exists()]


def records_of(kind: str) -> Records | None:
    """Return the records of one kind of puzzle. A worker keeps them until a row changes."""
    rows, source = _rows(kind), Source(None, None)
    sums = rows.aggregate(
        ids=Sum("id"),
        stamps=Sum(F("stamp") % MODULUS),
        answers=Sum("answer_number"),
        editors=Sum(Length("editor_answer")),
    )
    key = recent.key_of("records", kind, sums, source.stamp)
    return cache.get_or_set(key, lambda: _records(rows, source)) if sums["ids"] else None


def _rows(kind: str) -> PuzzleQuerySet:
    return Puzzle.objects.visible().past().filter(kind=kind)


def _records(rows: PuzzleQuerySet, source: Source) -> Records | None:
    days = list(map(Day._make, rows.values_list(*Day._fields)))
    if not days:
        return None
    letters = Counter(letter for day in days for letter in set(day.sides) - {"-"})
    used = Counter(word for day in days for word in set(day.editor_answer.split()))
    words = sorted(
        ((word, n) for word, n in used.items() if n > 1 and not is_flagged(word, source.rulings)),
        key=lambda pair: (-pair[1], pair[0]),
    )
    solved = [day for day in days if day.word_count]
    groups = ([day for day in solved if bool(day.evidence_id) == way] for way in (True, False))
    return Records(
        boards=len(days),
        first=days[-1].day,
        last=days[0].day,
        tallies=[_tally(group) for group in groups if group],
        letters=[
            Bar(in_capitals(letter), round(100 * n / len(days)), n, {"letters": letter})
            for letter, n in sorted(letters.items())
        ],
        editors_words=words[:WORDS_SHOWN],
    )


def _tally(days: list[Day]) -> Tally:
    is_exact = bool(days[0].evidence_id)
    scope: Filters = {"counted": "exactly" if is_exact else "estimated"}

    def record(title: str, figure: str, parameter: str, value: int) -> Record:
        matches = [day for day in days if getattr(day, OF_THE_ANSWERS[parameter]) == value]
        filters = scope | {parameter: value}
        return Record(title, figure, len(matches), matches[:DAYS_SHOWN], filters)

    totals, lengths = [d.answer_number for d in days], [d.shortest_letters for d in days]
    records = [
        record(title, counted(total, "answer"), "total", total)
        for title, total in [("Most answers", max(totals)), ("Fewest answers", min(totals))]
    ]
    records += [
        record(title, counted(length, "letter"), "length", length)
        for title, length in [("Shortest answer", min(lengths)), ("Longest needed", max(lengths))]
    ]
    records += [
        record("One word is enough", "", "words", 1),
        record("A perfect answer", "", "perfect", 1),
    ]
    weekdays = _medians(days, date.weekday, calendar.day_abbr[:])
    months = _medians(days, lambda day: day.month - 1, calendar.month_abbr[1:])
    return Tally(is_exact, len(days), records, weekdays, months)


def _medians(days: list[Day], place_of: Callable[[date], int], names: Sequence[str]) -> list[Bar]:
    """Return the median number of answers under each name that has any days."""
    totals = defaultdict(list)
    for day in days:
        totals[place_of(day.day)].append(day.answer_number)
    return [
        Bar(name, median(totals[place]), len(totals[place]))
        for place, name in enumerate(names)
        if place in totals
    ]
