"""The lines about the site's state that the admin shows, each with a level."""

from datetime import datetime

from django.conf import settings
from django.utils import timezone

from puzzles.official.feed import missed_days, stored_feed
from puzzles.solving.results import is_archive_full
from puzzles.solving.stale import count_stale
from solver.meanings.wordnet import why_no_meanings
from solver.wording import counted

Line = tuple[str, str]


def solving_status() -> list[Line]:
    behind = count_stale(hidden_too=True)
    line = f"Behind a change, and being solved again: {counted(behind, 'puzzle')}."
    return [("warning", line)] if behind else []


def archive_status() -> list[Line]:
    line = (
        f"The archive has reached MAX_ENTERED, which is {settings.MAX_ENTERED:,}. "
        "New boards are solved, but not archived."
    )
    return [("warning", line)] if settings.MAX_ENTERED and is_archive_full() else []


def meanings_status() -> list[Line]:
    cause = why_no_meanings()
    return [("warning", f"Words have no meanings or clues. {cause}")] if cause else []


def feed_status() -> list[Line]:
    if not settings.PUZZLE_FEED:
        return []
    feed = stored_feed().first()
    success = "It has not imported a puzzle yet."
    if feed and feed.succeeded_at:
        success = f"Its last success was on {_format_time(feed.succeeded_at)}."
    if not feed or not (missed := missed_days(feed)):
        return [("success", f"The puzzle feed is on. {success}")]
    latest, others = missed[0], ", ".join(str(each.day) for each in missed[1:])
    sentences = [
        f"The puzzle feed has failed {counted(latest.failures, 'time')} in a row. {latest}",
        f"The next try is on {_format_time(max(latest.due_at, feed.due_at))}.",
        f"It has also failed for {others}." if others else "",
        success,
    ]
    return [("warning", " ".join(filter(None, sentences)))]


def _format_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d at %H:%M %Z}"
