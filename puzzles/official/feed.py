"""Importing each day's official puzzle from PUZZLE_FEED, if the owner has set one.

A day and the server fail apart. Each `FeedDay` has its own tries and its own next time, so a bad
day holds up no good one. The `Feed` holds what the server has asked of us, and the lease.
"""

import hashlib
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import partial

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzles import gameday
from puzzles.models import DayState, Feed, FeedDay, Puzzle
from puzzles.official.downloads import DownloadError, fetch
from puzzles.official.files import File
from puzzles.official.importing import puzzle_files, store_files
from puzzles.solving import solve_if_stale
from solver.engine.errors import InputError
from solver.engine.languages import counted
from solver.lexicons import publish_changes

DAYS_IN_A_ROUND = 100  # for which the word lists are indexed once
SECONDS_BETWEEN_REQUESTS = 1.0
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
LEASE = MINUTE  # after which another process takes over from one that died
MOST_TRIES = 8  # of a day that has ended
FAILURES_BEFORE_A_PAUSE = 10
CLOSED = (DayState.MISSING, DayState.GIVEN_UP)  # which only staff reopen


def fetch_if_due() -> None:
    """Fetch a round of days, unless none is due or another process is at it."""
    feed, _ = Feed.objects.get_or_create(key=feed_key(), defaults={"since": gameday.today()})
    _add_new_days(feed)
    if feed.leased_until > timezone.now() or not _next_day(feed):
        return
    for _ in range(DAYS_IN_A_ROUND):
        if not _move_lease(feed, LEASE):
            return
        _days_of(feed).filter(_has_dictionary(), state=DayState.WAITING).update(state=DayState.DONE)
        if not (day := _next_day(feed)):
            break
        _fetch_day(feed, day)
        time.sleep(SECONDS_BETWEEN_REQUESTS)
    publish_changes()
    _move_lease(feed, timedelta())


def is_fetching() -> bool:
    """Return whether a round is under way, which publishes the word lists at its end."""
    return _stored_feed().filter(leased_until__gt=timezone.now()).exists()


def is_awaited() -> bool:
    """Return whether a feed has yet to ask for today's puzzle, and will do so today."""
    today = gameday.today()
    if not settings.PUZZLE_FEED or Puzzle.objects.official().filter(day=today).exists():
        return False
    is_barred = Q(feed__is_stopped=True) | Q(feed__due_at__gte=gameday.end_of(today))
    return not FeedDay.objects.filter(is_barred | ~Q(cause=""), feed=feed_key(), day=today).exists()


def _add_new_days(feed: Feed) -> None:
    first, today = _span_of(feed)
    if _days_of(feed).count() <= (today - first).days:
        days = (first + timedelta(n) for n in range((today - first).days + 1))
        FeedDay.objects.bulk_create(
            (FeedDay(feed=feed, day=day) for day in days), ignore_conflicts=True
        )


def _next_day(feed: Feed) -> FeedDay | None:
    """Of the days that are due, return today, or else the newest of those with the fewest tries."""
    now = timezone.now()
    if feed.is_stopped or feed.due_at > now:
        return None
    due = _days_of(feed).filter(state=DayState.WAITING, due_at__lte=now)
    today = due.filter(day=gameday.today()).first()
    return today if today or feed.paused_until > now else due.order_by("tries", "-day").first()


def _move_lease(feed: Feed, length: timedelta) -> bool:
    """Take, renew or end the lease, or return False if another process has taken it."""
    until = timezone.now() + length
    if not _stored_feed().filter(leased_until=feed.leased_until).update(leased_until=until):
        return False
    feed.refresh_from_db()  # as staff may have pressed Try again
    return True


def _fetch_day(feed: Feed, day: FeedDay) -> None:
    has_ended = day.day < gameday.today()
    _count_a_try(day, has_ended=has_ended)
    row = FeedDay.objects.filter(pk=day.pk)
    try:
        _import(day.day)
    except InputError as error:
        is_missing = has_ended and isinstance(error, DownloadError) and error.is_absent
        row.update(cause=str(error), state=DayState.MISSING if is_missing else day.state)
        _note_a_failure(feed, day.day, error, has_ended=has_ended)
    else:
        row.update(state=DayState.DONE, cause="")
        now = timezone.now()
        _stored_feed().update(succeeded_at=now, cause="", failures=0, paused_until=now)


def _count_a_try(day: FeedDay, *, has_ended: bool) -> None:
    """Plan for a failure before asking, so that even a reply that kills the process counts."""
    if has_ended and day.tried_at and day.tried_at < gameday.end_of(day.day):
        day.tries = 0
    day.tried_at, day.tries = timezone.now(), day.tries + 1
    # A past day's tries span two days, so that they outlast a server that is down for a night.
    wait = _wait(day.tries, 4, DAY) if has_ended else _wait(day.tries, 2, HOUR)
    day.due_at = day.tried_at + wait
    if has_ended and day.tries >= MOST_TRIES:
        day.state = DayState.GIVEN_UP
    day.save()


def _note_a_failure(feed: Feed, day: date, error: InputError, *, has_ended: bool) -> None:
    """Do as the server asks, and leave it in peace for a while if many days fail in a row."""
    now = timezone.now()
    changes: dict[str, object] = {"cause": f"For {day}: {error}"}
    if isinstance(error, DownloadError):
        changes["is_stopped"] = error.is_refusal
        if error.is_server_busy:
            changes["due_at"] = now + max(error.wait, MINUTE)
    if has_ended:
        changes["failures"] = failures = feed.failures + 1
        if failures % FAILURES_BEFORE_A_PAUSE == 0:
            changes["paused_until"] = now + _wait(failures // FAILURES_BEFORE_A_PAUSE, 2, HOUR)
    _stored_feed().update(**changes)


def _wait(failures: int, factor: int, longest: timedelta) -> timedelta:
    """Return a minute for the first failure, and `factor` times as long for each further one."""
    minutes: int = factor ** (failures - 1)
    return MINUTE * min(minutes, longest // MINUTE)


def _import(day: date) -> None:
    """Fetch and store a day's puzzle, or raise the cause."""
    reply = fetch(settings.PUZZLE_FEED.replace("{date}", day.isoformat()))
    # The name leaves out the address, which may hold a secret. It dates a reply that has no date.
    name = f"The reply for {day}" if "{date}" in settings.PUZZLE_FEED else "The reply"
    outcome = store_files(puzzle_files([File(name, partial(bytes, reply))]))
    if not Puzzle.objects.filter(pk__in=outcome.ids, day=day).exists():
        raise InputError(next(iter(outcome.failures), "It sent the puzzle of another day."))
    solve_if_stale(outcome.stored)


def can_try_again() -> bool:
    feed = _stored_feed().first()
    return bool(feed and (feed.is_stopped or _failed_days(feed).exists()))


def try_again() -> None:
    """Reopen each day that has failed, and go on after a refusal. A wait that was asked stands."""
    if feed := _stored_feed().first():
        now = timezone.now()
        _failed_days(feed).update(state=DayState.WAITING, tries=0, due_at=now)
        _stored_feed().update(is_stopped=False, failures=0, paused_until=now)


def feed_status() -> Iterator[tuple[str, str]]:
    """Yield lines for staff, each with its level, on how far the feed has come and any failure."""
    if not (feed := _stored_feed().first()):
        yield "success", "The puzzle feed is on."
        return
    days = _days_of(feed)
    states = Counter(days.exclude(_has_dictionary()).values_list("state", flat=True))
    states[DayState.DONE] += days.filter(_has_dictionary()).count()
    tally = ", ".join(f"{states[state]:,} {state}" for state in DayState.values if states[state])
    line = (
        f"The puzzle feed has {counted(states.total(), 'day')} since {_span_of(feed)[0]}: {tally}."
    )
    if feed.succeeded_at:
        line += f" Its last success was on {_format_time(feed.succeeded_at)}."
    yield "warning" if any(states[state] for state in CLOSED) else "success", line
    if feed.is_stopped:
        advice = "The server does not let this site have its puzzles, so nothing more is asked for."
        yield "error", f"The puzzle feed has stopped. {feed.cause} {advice}"
    elif day := _failed_days(feed).filter(state=DayState.WAITING).order_by("-day").first():
        pause = feed.paused_until if day.day < gameday.today() else day.due_at
        when = _format_time(max(day.due_at, feed.due_at, pause))
        yield "warning", f"The feed failed for {day}: {day.cause} The next try is on {when}."


def _failed_days(feed: Feed) -> QuerySet[FeedDay]:
    has_failed = Q(state__in=CLOSED) | Q(state=DayState.WAITING) & ~Q(cause="")
    return _days_of(feed).filter(has_failed).exclude(_has_dictionary())


def _has_dictionary() -> Q:
    """Match the days that need nothing more, however their puzzles came."""
    return Q(day__in=Puzzle.objects.official().exclude(evidence=None).values("day"))


def _days_of(feed: Feed) -> QuerySet[FeedDay]:
    return feed.feedday_set.filter(day__range=_span_of(feed))


def _span_of(feed: Feed) -> tuple[date, date]:
    """Return the first and the last day that the feed is for. Without `{date}` both are today."""
    today = gameday.today()
    first = settings.PUZZLE_FEED_SINCE or feed.since if "{date}" in settings.PUZZLE_FEED else today
    return min(first, today), today


def _stored_feed() -> QuerySet[Feed]:
    return Feed.objects.filter(key=feed_key())


def feed_key() -> str:
    return hashlib.sha256(settings.PUZZLE_FEED.encode()).hexdigest()


def _format_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d at %H:%M %Z}"
