"""Small phrases that several pages and commands use."""

from collections.abc import Iterable
from datetime import date

from django.utils.text import get_text_list


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[str]) -> str:
    return str(get_text_list(list(items), "and"))


def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"
