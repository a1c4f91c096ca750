"""The dates of a file's puzzles. One that can be read two ways is never guessed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import PurePosixPath

from puzzles.dates import readings_of
from solver.engine.errors import InputError

Readings = dict[str, date]  # by the order of the day, the month and the year

DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./\\ ]?)(\d\d)\2(\d\d)(?!\d)")
MAX_DATE_LENGTH = 60
YEARS = range(1900, 2100)


def date_in(name: str) -> str:
    """Return the last date in a name, as a folder before it may be named after another day."""
    for year, _, month, day in reversed(DATE_IN_NAME.findall(name)):
        with suppress(ValueError):
            return date(int(year), int(month), int(day)).isoformat()
    stem = PurePosixPath(name).stem if name.endswith((".json", ".html")) else name
    return stem if len(stem) < 40 and re.search(r"\d{4}", stem) and readings_of(stem) else ""


def dates_of(records: Sequence[Sequence[str]]) -> list[date | InputError]:
    """Return each record's date, from the ways in which it is written, the most trusted first."""
    readings = [_agreed(list(map(_read, texts))) for texts in records]
    order = _order_of_the_file([each for each in readings if each])
    return [_choose(texts, each, order) for texts, each in zip(records, readings, strict=True)]


def _read(text: str) -> Readings:
    text = text.strip()[:MAX_DATE_LENGTH]
    with suppress(ValueError):
        text = datetime.fromisoformat(text).date().isoformat()
    return readings_of(text)


def _agreed(written: list[Readings]) -> Readings:
    """Return the readings of the first text, less those that another text rules out."""
    readings = written[0] if written else {}
    for other in written[1:]:
        readings = {
            name: day for name, day in readings.items() if day in other.values()
        } or readings
    return readings


def _order_of_the_file(readings: list[Readings]) -> str | None:
    """Return the only order that reads every date, or the only one that leaves no day out."""
    orders = [name for name in next(iter(readings), ()) if all(name in each for each in readings)]
    if len(orders) > 1 and len(readings) > 1:
        days = {name: {each[name] for each in readings} for name in orders}
        orders = [n for n in orders if 1 < len(days[n]) == (max(days[n]) - min(days[n])).days + 1]
    return orders[0] if len(orders) == 1 else None


def _choose(texts: Sequence[str], readings: Readings, order: str | None) -> date | InputError:
    if not texts:
        return InputError("It has no “printDate”, and there is no date in its name.")
    shown = ascii(texts[0][:MAX_DATE_LENGTH])
    days = sorted({readings[order]} if order and order in readings else set(readings.values()))
    if not days:
        return InputError(f"{shown} is not a date like 2025-01-31.")
    if len(days) > 1:
        choices = " or ".join(map(str, days))
        return InputError(f"Its date {shown} could be {choices}. Write it year first, in full.")
    if days[0].year not in YEARS:
        return InputError(f"Its date {shown} is not in the years {YEARS[0]} to {YEARS[-1]}.")
    return days[0]
