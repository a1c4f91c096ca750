"""Importing each day's official puzzle from PUZZLE_FEED, if the owner has set one.

The feed works in rounds. A round asks for today's puzzle and then for a batch of earlier days,
and stores that batch at once, as every import makes the word lists be indexed again.
"""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from puzzles import gameday
from puzzles.downloads import DownloadError, fetch
from puzzles.importing import import_files, puzzle_files
from puzzles.models import Feed, FeedDay, Puzzle
from puzzles.puzzlefiles import File
from solver.engine.errors import InputError
from solver.engine.languages import counted

DAYS_IN_A_BATCH = 100
SECONDS_BETWEEN_REQUESTS = 1.0
LEASE = timedelta(minutes=1)  # after which another process takes over from one that died
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
TRIES_BEFORE_SKIPPING = 3  # after which a day that keeps failing lets older ones go first


def fetch_if_due() -> None:
    """Do one round, unless it is too soon, no day is missing, or another process is at it."""
    new = {"since": gameday.today(), "due_at": timezone.now()}
    feed, _ = Feed.objects.get_or_create(key=_key(), defaults=new)
    if not feed.is_stopped and feed.due_at <= timezone.now() and (days := _missing_days(feed)):
        Round(feed).run(days)


def is_awaited() -> bool:
    """Return whether there is a feed that has neither brought today's puzzle nor failed."""
    if not settings.PUZZLE_FEED or has_failed():
        return False
    return not Puzzle.objects.official().filter(day=gameday.today()).exists()


def has_failed() -> bool:
    return _stored_feed().exclude(cause="").exists()


def try_again() -> None:
    _stored_feed().exclude(cause="").update(is_stopped=False, failures=0, due_at=timezone.now())


@dataclass
class Round:
    feed: Feed
    replies: dict[date, bytes] = field(default_factory=dict)  # that have yet to be stored
    settled: int = 0  # days that need no more asking
    cause: str = ""  # of its first failure
    halt: DownloadError | None = None  # what ended it early

    def run(self, missing: list[date]) -> None:
        today = [day for day in missing[:1] if day == gameday.today()]
        earlier = missing[len(today) :]
        skipped = max(0, self.feed.failures + 1 - TRIES_BEFORE_SKIPPING) % max(1, len(earlier))
        for batch in (today, earlier[skipped:][:DAYS_IN_A_BATCH]):
            for day in batch:
                if not self._save(due_at=timezone.now() + LEASE):
                    return
                self._ask_for(day)
                if self.halt:
                    break
                time.sleep(SECONDS_BETWEEN_REQUESTS)
            self._store_replies()
            if self.halt:
                break
        self._plan_the_next()

    def _save(self, **fields: object) -> bool:
        """Change the feed's row, or return False if another process has taken the lease."""
        is_ours = _stored_feed().filter(due_at=self.feed.due_at).update(**fields)
        if is_ours:
            vars(self.feed).update(fields)
        return bool(is_ours)

    def _ask_for(self, day: date) -> None:
        try:
            self.replies[day] = fetch(settings.PUZZLE_FEED.replace("{date}", day.isoformat()))
        except DownloadError as error:
            if error.status == HTTPStatus.NOT_FOUND and day < gameday.today():
                self._settle(day, has_puzzle=False)
            elif error.is_refusal or error.is_server_busy:
                self.halt, self.cause = error, f"For {day}: {error}"
            else:
                self._fail(day, str(error))
        except InputError as error:
            self._fail(day, str(error))

    def _store_replies(self) -> None:
        replies, self.replies = self.replies, {}
        if not replies:
            return
        files = [File(_name_of(day), partial(bytes, data)) for day, data in replies.items()]
        outcome = import_files(puzzle_files(files))
        if outcome.stored:
            self._save(succeeded_at=timezone.now())
        sent = list(Puzzle.objects.filter(pk__in=outcome.ids).values_list("day", flat=True))
        for day in replies:
            if refusals := [text for text in outcome.failures if text.startswith(_name_of(day))]:
                self._fail(day, refusals[0])
            elif day not in sent:
                self._fail(day, "It sent the puzzle of another day.")
            else:
                self._settle(day, has_puzzle=True)

    def _settle(self, day: date, *, has_puzzle: bool) -> None:
        FeedDay.objects.get_or_create(feed=self.feed, day=day, defaults={"has_puzzle": has_puzzle})
        self.settled += 1

    def _fail(self, day: date, cause: str) -> None:
        self.cause = self.cause or f"For {day}: {cause}"

    def _plan_the_next(self) -> None:
        """Go on at once after progress. Otherwise wait longer each time, but not past 03:00."""
        now, failures = timezone.now(), 0 if self.settled else self.feed.failures + 1
        wait = (
            min(FIRST_WAIT * 2 ** min(failures - 1, 10), LONGEST_WAIT) if failures else timedelta()
        )
        next_release = gameday.end_of(gameday.today())
        # So that a new day's puzzle is soon asked for again, however long old days have failed.
        since_release = now - gameday.end_of(gameday.today() - timedelta(1))
        due_at = min(now + min(wait, since_release + FIRST_WAIT), next_release)
        if self.halt:
            due_at = max(due_at, now + max(self.halt.wait, FIRST_WAIT))
        is_stopped = bool(self.halt and self.halt.is_refusal)
        self._save(due_at=due_at, failures=failures, cause=self.cause, is_stopped=is_stopped)


def _name_of(day: date) -> str:
    """Name a reply without its address, which may hold a secret. The name also dates it."""
    return f"The reply for {day}" if "{date}" in settings.PUZZLE_FEED else "The reply"


def _key() -> str:
    return hashlib.sha256(settings.PUZZLE_FEED.encode()).hexdigest()


def _stored_feed() -> QuerySet[Feed]:
    return Feed.objects.filter(key=_key())


def _wanted_days(feed: Feed) -> list[date]:
    """Return the days that the feed is for, the latest first. Without `{date}` that is today."""
    today = gameday.today()
    first = settings.PUZZLE_FEED_SINCE or feed.since if "{date}" in settings.PUZZLE_FEED else today
    return [today - timedelta(age) for age in range(max(0, (today - first).days) + 1)]


def _missing_days(feed: Feed) -> list[date]:
    """Return the days to ask for. One without a dictionary is asked for once, for a fuller copy."""
    days = _wanted_days(feed)
    complete = Puzzle.objects.official().filter(day__gte=days[-1]).exclude(evidence=None)
    answered = feed.feedday_set.filter(day__gte=days[-1])
    done = set(complete.order_by().values_list("day", flat=True).union(answered.values_list("day")))
    return [day for day in days if day not in done]


def feed_status() -> Iterator[tuple[str, str]]:
    """Yield lines for staff, each with its level, on how far the feed has come and any failure."""
    feed = _stored_feed().first()
    left = len(_missing_days(feed)) if feed else 0
    sentences = ["The puzzle feed is on."]
    if feed and len(days := _wanted_days(feed)) > 1:
        sentences.append(
            f"It is done with {len(days) - left:,} of the {len(days):,} days since {days[-1]}."
        )
        if gaps := feed.feedday_set.filter(day__gte=days[-1], has_puzzle=False).count():
            sentences.append(f"The server has no puzzle for {counted(gaps, 'day')}.")
    if feed and feed.succeeded_at:
        sentences.append(f"Its last success was on {_format_time(feed.succeeded_at)}.")
    yield "success", " ".join(sentences)
    if feed and feed.is_stopped:
        advice = "The server does not let this site have its puzzles, so nothing more is asked for."
        yield "error", f"The puzzle feed has stopped. {feed.cause} {advice}"
    elif feed and feed.cause and left:
        when = _format_time(feed.due_at)
        yield "warning", f"The puzzle feed has failed. {feed.cause} The next try is on {when}."


def _format_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d at %H:%M %Z}"
