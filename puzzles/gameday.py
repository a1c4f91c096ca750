"""The game's day, which changes at 03:00 in New York."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

NEW_YORK = ZoneInfo("America/New_York")
RELEASE_TIME = timedelta(hours=3)


def today() -> date:
    """Return the date of the puzzle being played now."""
    # Arithmetic on a local time goes by the wall clock, so this holds when the clocks change.
    return (timezone.now().astimezone(NEW_YORK) - RELEASE_TIME).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(1), time(), NEW_YORK) + RELEASE_TIME
