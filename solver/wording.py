"""Counts and lists in words, for messages."""

from collections.abc import Iterable

from django.utils.text import get_text_list


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[str]) -> str:
    return str(get_text_list(list(items), "and"))
