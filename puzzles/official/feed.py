"""Importing each day's official puzzle from PUZZLE_FEED, if the owner has set one."""

import hashlib
from datetime import date, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from puzzles import gameday
from puzzles.models import Feed, Puzzle
from puzzles.official.files import File, puzzle_files
from puzzles.official.importing import import_files
from puzzles.official.network import UnreachableError, fetch
from solver.engine.errors import InputError

LEASE = timedelta(minutes=5)  # after which another machine takes over from one that died
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
MOST_TO_CATCH_UP = timedelta(days=30)


def stored_feed() -> QuerySet[Feed]:
    return Feed.objects.filter(key=_key())


def is_awaited() -> bool:
    """Return whether there is a feed that has not failed, and has yet to bring today's puzzle."""
    if not settings.PUZZLE_FEED or stored_feed().filter(failures__gt=0).exists():
        return False
    return not Puzzle.objects.official().filter(day=gameday.today()).exists()


def fetch_if_due() -> None:
    today, stored = gameday.today(), stored_feed()
    feed = stored.first() or _create_feed(today)
    now = timezone.now()
    if feed.due_at > now or not stored.filter(due_at=feed.due_at).update(due_at=now + LEASE):
        return
    causes = []
    for day in _missing_days(feed, today):
        try:
            _import_day(day)
        except InputError as error:
            causes.append(f"For {day}: {error}")
            if isinstance(error, UnreachableError):
                break
        else:
            stored.update(succeeded_at=timezone.now())
        stored.update(due_at=timezone.now() + LEASE)
    failures = feed.failures + 1 if causes else 0
    wait = min(FIRST_WAIT * 2 ** min(feed.failures, 10), LONGEST_WAIT)
    tomorrow = gameday.end_of(today)
    stored.update(
        since=min(_missing_days(feed, today), default=today),
        due_at=min(timezone.now() + wait, tomorrow) if causes else tomorrow,
        failures=failures,
        cause="".join(causes[:1]),
    )


def _key() -> str:
    return hashlib.sha256(settings.PUZZLE_FEED.encode()).hexdigest()


def _create_feed(today: date) -> Feed:
    """Store a new feed, which begins where the archive leaves off, or else today."""
    latest = Puzzle.objects.official().filter(day__lte=today).first()
    start = {"since": latest.day if latest else today, "due_at": timezone.now()}
    return Feed.objects.get_or_create(key=_key(), defaults=start)[0]


def _missing_days(feed: Feed, today: date) -> list[date]:
    """Return the days to fetch, the latest first. Without `{date}`, only today can be."""
    first = max(feed.since, today - MOST_TO_CATCH_UP) if "{date}" in settings.PUZZLE_FEED else today
    there = set(Puzzle.objects.official().filter(day__gte=first).values_list("day", flat=True))
    days = (today - timedelta(age) for age in range((today - first).days + 1))
    return [day for day in days if day not in there]


def _import_day(day: date) -> None:
    address = settings.PUZZLE_FEED.replace("{date}", day.isoformat())
    data = fetch(address)
    # Not by its address, which may hold a secret.
    name = "The reply" if address == settings.PUZZLE_FEED else f"The reply for {day}"
    outcome = import_files(puzzle_files([File(name, lambda: data)]))
    if Puzzle.objects.official().filter(day=day).exists():
        return
    sent = Puzzle.objects.filter(pk__in=(outcome.stored + outcome.unchanged)[-1:]).first()
    raise InputError(f"It sent the puzzle of {sent.day}." if sent else outcome.failures[0])
