"""The archive's search, which takes a date, a board, or words of an answer."""

import re
from datetime import date

from django.db.models import Count, Q

from puzzles import gameday
from puzzles.dates import parse_span
from puzzles.models import BestWord, PuzzleQuerySet
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.spelling import parse_board, parse_words
from solver.models import WordList

LONGEST_LIKELY_SIDE = 4


def search_archive(puzzles: PuzzleQuerySet, text: str) -> PuzzleQuerySet:
    if not text:
        return puzzles
    if span := parse_span(text):
        if len(span) == 3:
            return puzzles.filter(day=date(**span))
        return puzzles.filter(**{f"day__{part}": value for part, value in span.items()})
    if re.search(r"\d\d", text):
        raise InputError("That is not a date. Write one like 2025-01-31, Jan 31 or January 2025.")
    # The same letters may be a board as well as words.
    language = WordList.objects.usual_language()
    if text.isascii():  # official puzzles are English, whatever the default list is
        language = ENGLISH
    words = () if re.search(r"\d", text) else parse_words(text, language)
    found = _with_all_of(set(words))
    try:
        found |= Q(identity=parse_board(language.fold(text)).identity)
    except InputError:
        if len(words) != 1 and all(len(word) <= LONGEST_LIKELY_SIDE for word in words):
            raise
    return puzzles.filter(found)


def _with_all_of(words: set[str]) -> Q:
    rows = BestWord.objects.filter(word__in=words, puzzle__day__lt=gameday.today())
    by_puzzle = rows.values("puzzle").annotate(found=Count("pk")).filter(found=len(words))
    return Q(pk__in=by_puzzle.values("puzzle"))
