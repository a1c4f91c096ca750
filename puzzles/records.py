"""The archive's records and charts, from the stored rows of earlier days."""

import calendar
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Sum

from puzzles.archive import OF_THE_ANSWERS
from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from solver.engine.languages import counted, in_capitals
from solver.lexicons import is_flagged, rulings_for

KINDS = (Kind.OFFICIAL.value, Kind.DAILY.value)
FEWEST_DAYS = 30  # for a section, as the records of fewer days show only chance
DAYS_SHOWN = 3
WORDS_SHOWN = 12
SECONDS_KEPT = 60

Filters = dict[str, str | int]  # the archive's parameters that list the same days


class Bar(NamedTuple):
    label: str
    value: float
    boards: int
    filters: Filters | None = None


def kinds_with_records() -> list[str]:
    return [kind for kind in KINDS if _rows(kind)[:FEWEST_DAYS].count() == FEWEST_DAYS]


def records_of(kind: str) -> dict[str, Any]:
    """Return the records of one kind of puzzle, which may be up to a minute old."""
    rows = _rows(kind)
    ids = rows.aggregate(sum=Sum("pk"))["sum"]  # so that a puzzle that comes or goes shows at once
    key = f"records:{kind}:{ids}"
    return cache.get_or_set(key, partial(_records, rows), SECONDS_KEPT) or {}


def _rows(kind: str) -> PuzzleQuerySet:
    return Puzzle.objects.visible().past().filter(kind=kind)


def _records(rows: PuzzleQuerySet) -> dict[str, Any]:
    days = [*rows.values("day", "sides", "evidence_id", "editor_answer", *OF_THE_ANSWERS.values())]
    if len(days) < FEWEST_DAYS:
        return {}
    letters = Counter(letter for day in days for letter in set(day["sides"]) - {"-"})
    used = Counter(sorted(word for day in days for word in set(day["editor_answer"].split())))
    rulings = rulings_for(None)
    words = [(word, n) for word, n in used.most_common() if n > 1 and not is_flagged(word, rulings)]
    solved = [day for day in days if day["word_count"]]
    groups = ([day for day in solved if bool(day["evidence_id"]) == way] for way in (True, False))
    return {
        "boards": len(days),
        "first": days[-1]["day"],
        "last": days[0]["day"],
        "tallies": [_tally(group) for group in groups if len(group) >= FEWEST_DAYS],
        "letters": [
            Bar(in_capitals(letter), round(100 * n / len(days)), n, {"letters": letter})
            for letter, n in sorted(letters.items())
        ],
        "editors_words": words[:WORDS_SHOWN],
    }


def _tally(days: list[Any]) -> dict[str, Any]:
    """Return what the counts of answers say, for days that were all counted in the same way."""
    way = "exactly" if days[0]["evidence_id"] else "estimated"
    totals, lengths = [d["answer_number"] for d in days], [d["shortest_letters"] for d in days]
    records = []
    for title, parameter, value, unit in [
        ("Most answers", "total", max(totals), "answer"),
        ("Fewest answers", "total", min(totals), "answer"),
        ("Shortest answer", "length", min(lengths), "letter"),
        ("Longest needed", "length", max(lengths), "letter"),
        ("One word is enough", "words", 1, ""),
        ("A perfect answer", "perfect", 1, ""),
    ]:
        found = [day for day in days if day[OF_THE_ANSWERS[parameter]] == value]
        figure = counted(value, unit) if unit else counted(len(found), "day")
        if found:
            filters = {"counted": way, parameter: value}
            records.append((title, figure, len(found), found[:DAYS_SHOWN], filters))
    return {
        "is_exact": way == "exactly",
        "boards": len(days),
        "records": records,
        "weekdays": _medians(days, "%a", calendar.day_abbr),
        "months": _medians(days, "%b", calendar.month_abbr),
    }


def _medians(days: list[Any], pattern: str, names: Iterable[str]) -> list[Bar]:
    """Return the median number of answers under each name that the pattern gives any day."""
    totals = defaultdict(list)
    for day in days:
        totals[day["day"].strftime(pattern)].append(day["answer_number"])
    return [Bar(name, median(totals[name]), len(totals[name])) for name in names if name in totals]
