"""Importing each day's official puzzle from PUZZLE_FEED, if the owner has set one."""

import hashlib
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from puzzles import gameday
from puzzles.importing import UnreachableError, fetch, import_files, puzzle_files
from puzzles.models import Feed, MissedDay, Puzzle
from puzzles.puzzlefiles import File
from solver.engine.errors import InputError
from solver.engine.languages import counted

LEASE = timedelta(minutes=5)  # after which another machine takes over from one that died
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
LONGEST_PAUSE = timedelta(days=1)  # that a server may ask for
MOST_TO_CATCH_UP = timedelta(days=30)


def _stored_feed() -> QuerySet[Feed]:
    return Feed.objects.filter(key=_key())


def is_awaited() -> bool:
    """Return whether there is a feed that has neither brought today's puzzle nor failed to."""
    today = gameday.today()
    if not settings.PUZZLE_FEED or MissedDay.objects.filter(feed=_key(), day=today).exists():
        return False
    return not Puzzle.objects.official().filter(day=today).exists()


def fetch_if_due() -> None:
    """Fetch each day that is due. The latest is always next, so no old day holds up today."""
    stored, now = _stored_feed(), timezone.now()
    feed = stored.first() or _create_feed(gameday.today())
    if feed.due_at > now or not _next_day(feed):
        return
    if not stored.filter(due_at=feed.due_at).update(due_at=now + LEASE):
        return
    pause = timedelta()
    while not pause and (day := _next_day(feed)):
        try:
            _import_day(feed, day)
        except InputError as error:
            _note_failure(feed, day, error)
            if isinstance(error, UnreachableError):
                pause = min(max(error.wait, FIRST_WAIT), LONGEST_PAUSE)
        stored.update(due_at=timezone.now() + LEASE)
    feed.missedday_set.exclude(day__in=_missing_days(feed)).delete()
    stored.update(due_at=timezone.now() + pause)


def _next_day(feed: Feed) -> date | None:
    waiting = feed.missedday_set.filter(due_at__gt=timezone.now()).values_list("day", flat=True)
    return next((day for day in _missing_days(feed) if day not in waiting), None)


def _note_failure(feed: Feed, day: date, error: InputError) -> None:
    missed = feed.missedday_set.filter(day=day).first() or MissedDay(feed=feed, day=day, failures=0)
    wait = min(FIRST_WAIT * 2 ** min(missed.failures, 10), LONGEST_WAIT)
    missed.failures, missed.cause = missed.failures + 1, str(error)
    missed.due_at = timezone.now() + wait
    missed.save()


def _key() -> str:
    return hashlib.sha256(settings.PUZZLE_FEED.encode()).hexdigest()


def _create_feed(today: date) -> Feed:
    """Store a new feed, which begins where the archive leaves off, or else today."""
    latest = Puzzle.objects.official().filter(day__lte=today).first()
    start = {"since": latest.day if latest else today, "due_at": timezone.now()}
    return Feed.objects.get_or_create(key=_key(), defaults=start)[0]


def _missing_days(feed: Feed) -> list[date]:
    """Return the days to fetch, the latest first. Without `{date}`, only today can be.

    Today's is fetched once even if staff have typed it, as the feed's copy may be fuller.
    """
    today = gameday.today()
    first = max(feed.since, today - MOST_TO_CATCH_UP) if "{date}" in settings.PUZZLE_FEED else today
    stored = Puzzle.objects.official().filter(day__gte=first)
    if feed.delivered != today:
        stored = stored.exclude(day=today, evidence=None)
    there = set(stored.values_list("day", flat=True))
    days = (today - timedelta(age) for age in range((today - first).days + 1))
    return [day for day in days if day not in there]


def _import_day(feed: Feed, day: date) -> None:
    address = settings.PUZZLE_FEED.replace("{date}", day.isoformat())
    data = fetch(address)
    # Not by its address, which may hold a secret.
    name = "The reply" if address == settings.PUZZLE_FEED else f"The reply for {day}"
    outcome = import_files(puzzle_files([File(name, lambda: data)]))
    if outcome.stored:
        _stored_feed().update(succeeded_at=timezone.now())
    sent = Puzzle.objects.filter(pk__in=outcome.ids)
    if not sent.filter(day=day).exists():
        cause = outcome.failures[0] if outcome.failures else f"It sent the puzzle of {sent[0].day}."
        raise InputError(cause)
    feed.delivered = max(day, feed.delivered or day)
    feed.save(update_fields=["delivered"])


def feed_status() -> tuple[str, str]:
    """Return a level and some sentences for staff, on how fetching has gone."""
    feed = _stored_feed().first()
    success = "It has not imported a puzzle yet."
    if feed and feed.succeeded_at:
        success = f"Its last success was on {_format_time(feed.succeeded_at)}."
    if not feed or not (missed := list(feed.missedday_set.filter(day__in=_missing_days(feed)))):
        return "success", f"The puzzle feed is on. {success}"
    latest, others = missed[0], ", ".join(str(each.day) for each in missed[1:])
    sentences = [
        f"The puzzle feed has failed {counted(latest.failures, 'time')} in a row. {latest}",
        f"The next try is on {_format_time(max(latest.due_at, feed.due_at))}.",
        f"It has also failed for {others}." if others else "",
        success,
    ]
    return "warning", " ".join(filter(None, sentences))


def _format_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d at %H:%M %Z}"
