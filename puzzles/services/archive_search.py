"""The archive's search, which takes a date, a board or part of one, or words of an answer."""

import re
from collections.abc import Iterable
from datetime import date

from django.db.models import Count, Q

from puzzles import gameday
from puzzles.dates import parse_month, parse_span
from puzzles.models import BestWord, PuzzleQuerySet
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, in_lower_case
from solver.engine.spelling import parse_board, parse_words
from solver.models import WordList

LONGEST_LIKELY_SIDE = 4
# The filters that go by a board's answers, each with the column that it must equal.
OF_THE_ANSWERS = {
    "words": "word_count",
    "total": "answer_number",
    "length": "shortest_letters",
    "perfect": "has_perfect",
}


def search_archive(puzzles: PuzzleQuerySet, text: str) -> PuzzleQuerySet:
    if not text:
        return puzzles
    if span := parse_span(text):
        if len(span) == 3:
            return puzzles.filter(day=date(**span))
        return puzzles.filter(**{f"day__{part}": value for part, value in span.items()})
    if re.search(r"\d\d", text):
        raise InputError("That is not a date. Write one like 2025-01-31, Jan 31 or January 2025.")
    # The same letters may be a month, a board or some sides as well as words.
    words = words_in(text)
    found = _with_all_of(set(words)) | _with_part_of_a_board(words)
    if month := parse_month(text):
        found |= Q(day__month=month)
    try:
        found |= Q(identity=parse_board(language_of(text).fold(text)).identity)
    except InputError:
        if len(words) != 1 and all(len(word) <= LONGEST_LIKELY_SIDE for word in words):
            raise
    return puzzles.filter(found)


def words_in(text: str) -> tuple[str, ...]:
    """Return the words of a search, or none if it is a date or has a number."""
    if parse_span(text) or re.search(r"\d", text):
        return ()
    return parse_words(text, language_of(text))


def with_letters(letters: Iterable[str]) -> Q:
    return Q(*(Q(identity__contains=letter) for letter in set(letters)))


def language_of(text: str) -> Language:
    """Return a language that has the text's letters. Official puzzles are English on any site."""
    letters = "".join(filter(str.isalpha, in_lower_case(text)))
    return ENGLISH if letters.isascii() else WordList.objects.language_of(letters)


def _with_part_of_a_board(runs: tuple[str, ...]) -> Q:
    """Match single letters, or a pair, wherever they stand, and threes as sides."""
    lengths = set(map(len, runs))
    if lengths == {GAME_SIDE_LENGTH} and len(runs) < GAME_SIDES:
        return Q(*(_with_side("".join(sorted(run))) for run in runs))
    is_letters = lengths == {1} or (lengths == {2} and len(runs) == 1)
    return with_letters("".join(runs)) if is_letters and len(runs) <= GAME_SIDES else Q()


def _with_side(side: str) -> Q:
    first, last = Q(identity__startswith=f"{side}-"), Q(identity__endswith=f"-{side}")
    return first | Q(identity__contains=f"-{side}-") | last


def _with_all_of(words: set[str]) -> Q:
    rows = BestWord.objects.filter(word__in=words, puzzle__day__lt=gameday.today())
    by_puzzle = rows.values("puzzle").annotate(found=Count("pk")).filter(found=len(words))
    return Q(pk__in=by_puzzle.values("puzzle"))
