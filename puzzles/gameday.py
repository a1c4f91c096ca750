"""The game's day, which changes at 03:00 in New York, and dates as people write them."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

NEW_YORK = ZoneInfo("America/New_York")
RELEASE_TIME = timedelta(hours=3)

CLEAR_DATES = ("%Y %m %d", "%Y%m%d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
# What is typed goes month first, as in New York, unless only day first makes a date.
WHOLE_DATES = (*CLEAR_DATES, "%m %d %Y", "%d %m %Y", "%m %d %y")
ORDERS = {"month first": ("%m %d %Y", "%m %d %y"), "day first": ("%d %m %Y", "%d %m %y")}
DAYS_OF_ANY_YEAR = ("%m %d", "%d %m", "%B %d", "%b %d", "%d %B", "%d %b")
MONTHS = ("%B %Y", "%b %Y", "%Y %m", "%m %Y", "%Y %B", "%Y %b")
DAYS_AGO = {"today": 0, "yesterday": 1}
LEAP_YEAR = 2024
LONGEST = 60  # characters

PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|(sep)t\b|([^\W\d_]+)")
FILLERS = {"of", "the", "tues", "weds", "thur", "thurs"}
FILLERS |= {name.lower() for name in (*calendar.day_name, *calendar.day_abbr)}


def today() -> date:
    """Return the date of the puzzle being played now."""
    # Arithmetic on a local time goes by the wall clock, so this holds when the clocks change.
    return (timezone.now().astimezone(NEW_YORK) - RELEASE_TIME).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(1), time(), NEW_YORK) + RELEASE_TIME


def parse_date(text: str) -> date | None:
    plain = _normalise(text)
    if plain in DAYS_AGO:
        return today() - timedelta(DAYS_AGO[plain])
    return _first_match(plain, WHOLE_DATES)


def readings_of(text: str) -> dict[str, date]:
    """Return the date by each order of day and month in which the text is one."""
    plain = _normalise(text)
    orders = ORDERS | {"year first": ("%y %m %d",) if "-" in text else ()}
    found = {name: _first_match(plain, CLEAR_DATES + own) for name, own in orders.items()}
    return {name: day for name, day in found.items() if day}


def parse_month(text: str) -> int | None:
    """Return the number of a month that is named alone."""
    day = _first_match(f"{_normalise(text)} {LEAP_YEAR}", ("%B %Y", "%b %Y"))
    return day.month if day else None


def parse_span(text: str) -> dict[str, int] | None:
    """Return the parts of a date that the text gives, such as the year and the month."""
    plain = _normalise(text)
    if plain not in DAYS_AGO and not re.search(r"\d", plain):
        return None
    if re.fullmatch("[1-9][0-9]{3}", plain):
        return {"year": int(plain)}
    if day := _first_match(plain, MONTHS):
        return {"year": day.year, "month": day.month}
    if day := parse_date(text):
        return {"year": day.year, "month": day.month, "day": day.day}
    if day := _first_match(f"{plain} {LEAP_YEAR}", tuple(f"{p} %Y" for p in DAYS_OF_ANY_YEAR)):
        return {"month": day.month, "day": day.day}
    return None


def is_meant_as_a_date(text: str) -> bool:
    """Return whether the text is numbers, perhaps with something like the name of a month."""
    parts = _normalise(text).split()
    words = [part for part in parts if not part.isdigit()]
    are_a_month = len(words) < 2 and all(len(w) < 11 and parse_month(w[:3]) for w in words)
    return len(words) < len(parts) and are_a_month and len(text) <= LONGEST


def why_no_date(text: str) -> str:
    """Say what is wrong with a date that could not be read."""
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", _normalise(text))
    # With an earlier day in place of one that is too late, the rest names the month.
    span = parse_span(re.sub(r"\b(?:29|3\d)\b", "28", plain, count=1)) or {}
    if span.get("day") != 28 or parse_span(text):
        return "That is not a date. Write one like 2025-01-31, today or yesterday."
    year, month = span.get("year"), span["month"]
    name = f"{calendar.month_name[month]} {year or ''}".strip()
    _, days = calendar.monthrange(year or LEAP_YEAR, month)
    return f"That is not a date: {name} has only {days} days."


def _normalise(text: str) -> str:
    parts = ["".join(groups) for groups in PART.findall(text.lower())]
    # With no number, SUN or THE may be a side or a word.
    has_number = any(map(str.isdigit, parts))
    return " ".join(part for part in parts if part not in FILLERS or not has_number)


def _first_match(plain: str, patterns: tuple[str, ...]) -> date | None:
    if not 0 < len(plain) <= LONGEST:
        return None
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(plain, pattern).date()  # noqa: DTZ007 (a date has no zone)
    return None
