from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

NEW_YORK = ZoneInfo("America/New_York")
RELEASE_TIME = timedelta(hours=3)


def today() -> date:
    """The date of the puzzle being played now: it changes at 03:00 in New York."""
    # Subtracting from a local time goes by the wall clock, so this holds when the clocks change.
    return (timezone.now().astimezone(NEW_YORK) - RELEASE_TIME).date()
