"""One box takes a date, a board or a word."""

import re
from contextlib import suppress
from datetime import date, datetime

from django.db.models import Q

from puzzles.models import PuzzleQuerySet
from solver.engine.errors import InputError
from solver.engine.spelling import parse_board, parse_words

# Numbers alone go month first, as in New York, unless only day first makes a date.
DATE_FORMATS = (
    *("%Y %m %d", "%Y%m%d", "%m %d %Y", "%d %m %Y", "%m %d %y"),
    *("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"),
)
DATE_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|(sep)t\b|([a-z]+)")


def matching(puzzles: PuzzleQuerySet, text: str) -> PuzzleQuerySet:
    if not text:
        return puzzles
    if day := parse_date(text):
        return puzzles.filter(day=day)
    if re.search(r"\d\d", text):
        raise InputError("That is not a date. Write one like 2025-01-31 or January 31, 2025.")
    words = parse_words(text) if not re.search(r"\d", text) else ()
    if len(words) != 1:
        return puzzles.of(parse_board(text))
    # Twelve letters in a row may be a board as well as a word.
    found = Q(pk__in=puzzles.model.objects.past().filter(bestword__word=words[0]))
    with suppress(InputError):
        found |= Q(identity=parse_board(text).identity)
    return puzzles.filter(found)


def parse_date(text: str) -> date | None:
    parts = ["".join(groups) for groups in DATE_PART.findall(text.lower())]
    plain = " ".join(part for part in parts if not part.endswith("day") and part != "of")
    for pattern in DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(plain, pattern).date()  # noqa: DTZ007 (a date has no zone)
    return None
