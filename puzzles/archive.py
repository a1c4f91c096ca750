"""The archive: its search, its pages and its download. All read only the stored rows."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, Case, Count, Q, Value, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from puzzles import gameday
from puzzles.gameday import is_meant_as_a_date, parse_month, parse_span, why_no_date
from puzzles.models import BestWord, Kind, Puzzle, PuzzleQuerySet, in_span
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, in_lower_case
from solver.engine.spelling import parse_board, parse_words
from solver.lexicons import is_flagged, rulings_for
from solver.models import WordList

LONGEST_LIKELY_SIDE = 4
# The filters that go by a board's answers, each with the column that it must equal.
OF_THE_ANSWERS = {
    "words": "word_count",
    "total": "answer_number",
    "length": "shortest_letters",
    "perfect": "has_perfect",
}

RANKS = {kind: rank for rank, kind in enumerate(Kind.values)}  # the official puzzle is first
MOST_COUNTED = 5000  # matches, so that a large archive is not read to its end
CARDS = 24  # on a page
ROWS_PER_QUERY = 500
MOST_LISTED_BY_ID = 900  # matches of a search, which stays under SQLite's limit on a query's values

CSV_COLUMNS = (
    *("date", "board", "kind", "best_answer", "words", "letters", "answers", "par", "editor"),
    *("shortest_answer", "shortest_letters"),
)


def matching(text: str) -> Q:
    """Return the search for a date, a board or part of one, or words of an answer."""
    if not text:
        return Q()
    if span := parse_span(text):
        return in_span(**span)
    if is_meant_as_a_date(text) or re.search(r"\d\d", text):
        raise InputError(why_no_date(text))
    # The same letters may be a month, a board or some sides as well as words.
    words = words_in(text)
    found = _with_all_of(set(words)) | _with_part_of_a_board(words)
    if month := parse_month(text):
        found |= in_span(month=month)
    try:
        found |= Q(identity=parse_board(language_of(text).fold(text)).identity)
    except InputError:
        if len(words) != 1 and all(len(word) <= LONGEST_LIKELY_SIDE for word in words):
            raise
    return found


def words_in(text: str) -> tuple[str, ...]:
    """Return the words of a search, or none if it is a date or has a number."""
    if parse_span(text) or re.search(r"\d", text):
        return ()
    return parse_words(text, language_of(text))


def with_letters(letters: Iterable[str]) -> Q:
    return Q(*map(_identity_has, set(letters)))


def narrowed(puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
    """Replace a search that has few matches by their ids, so that it is run only once."""
    ids = list(puzzles.order_by().values_list("pk", flat=True)[: MOST_LISTED_BY_ID + 1])
    return puzzles if len(ids) > MOST_LISTED_BY_ID else Puzzle.objects.filter(pk__in=ids)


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
    return _identity_has(side) & (first | _identity_has(f"-{side}-") | last)


def _identity_has(text: str) -> Q:
    return Q(GreaterThan(StrIndex("identity", Value(text)), 0))  # twice as fast as `contains`


def _with_all_of(words: set[str]) -> Q:
    rows = BestWord.objects.filter(word__in=words, puzzle__day__lt=gameday.today())
    by_puzzle = rows.values("puzzle").annotate(found=Count("pk")).filter(found=len(words))
    return Q(pk__in=by_puzzle.values("puzzle"))


class Cursor(NamedTuple):
    """A place in the sorted archive, which holds even if its row then moves or goes."""

    value: Any
    id: int
    rank: int = 0  # of its kind, by which the puzzles of one day are sorted

    @property
    def at(self) -> int:
        """The value as a link carries it. A day is its number in the calendar, with the rank."""
        if isinstance(self.value, date):
            return self.value.toordinal() * len(RANKS) + self.rank
        return int(self.value)


class Page(NamedTuple):
    puzzles: list[Puzzle]
    previous: Cursor | None  # where the page before it ends, if there is one
    next: Cursor | None
    skipped: int  # how many puzzles come before it, counted only up to just past `MOST_COUNTED`


class Sort(NamedTuple):
    """An order of the archive. A page starts from a row, so a deep one costs no more."""

    key: str
    descending: bool
    label: str

    @property
    def is_by_answers(self) -> bool:
        return self.key != "day"

    def cursor_at(self, puzzle: Puzzle) -> Cursor:
        return Cursor(getattr(puzzle, self.key), puzzle.pk, RANKS[puzzle.kind])

    def cursor_from(self, row_id: int, at: int | None) -> Cursor:
        """Return the place that a link names. Without `at`, the row itself must still be there."""
        if at is None:
            if puzzle := Puzzle.objects.filter(pk=row_id).first():
                return self.cursor_at(puzzle)
            raise InputError("The puzzle at which this page started is no longer in the archive.")
        if self.is_by_answers:
            return Cursor(at, row_id)
        number, rank = divmod(at, len(RANKS))
        return Cursor(date.fromordinal(min(max(number, 1), date.max.toordinal())), row_id, rank)

    def rows(self, puzzles: PuzzleQuerySet, after: Cursor | None, count: int) -> list[Puzzle]:
        return list(self._beyond(puzzles, after)[:count])

    def page(self, puzzles: PuzzleQuerySet, cursor: Cursor | None, backwards: bool) -> Page:
        if cursor and backwards:
            rows = list(self._beyond(puzzles, cursor, backwards=True)[: CARDS + 1])
            cursor = self.cursor_at(rows[CARDS]) if len(rows) > CARDS else None
        rows = self.rows(puzzles, cursor, CARDS + 1)
        previous = self.cursor_at(rows[0]) if cursor and rows else cursor
        following = self.cursor_at(rows[-2]) if len(rows) > CARDS else None
        earlier = self._beyond(puzzles, previous, backwards=True).order_by()
        skipped = earlier[: MOST_COUNTED + 1].count() if previous else 0
        return Page(rows[:CARDS], previous, following, skipped)

    def _beyond(
        self, puzzles: PuzzleQuerySet, cursor: Cursor | None, *, backwards: bool = False
    ) -> PuzzleQuerySet:
        """Return the puzzles after the cursor, or those before it. The nearest comes first."""
        is_falling = self.descending != backwards
        sign, past = ("-", "lt") if is_falling else ("", "gt")
        if self.is_by_answers:
            if cursor:  # as a pair, which jumps into the index where OR would scan the ties
                pair = f"({self.key}, id) {'<' if is_falling else '>'} (%s, %s)"
                puzzles = puzzles.filter(RawSQL(pair, cursor[:2], BooleanField()))
            return puzzles.order_by(sign + self.key, sign + "id")
        ranked = puzzles.alias(rank=Case(*(When(kind=k, then=rank) for k, rank in RANKS.items())))
        if cursor:
            ranked = ranked.filter(
                Q(**{f"day__{past}e": cursor.value}),
                ~Q(day=cursor.value)
                | Q(**{"rank__lt" if backwards else "rank__gt": cursor.rank})
                | Q(rank=cursor.rank, **{f"id__{past}": cursor.id}),
            )
        return ranked.order_by(sign + "day", "-rank" if backwards else "rank", sign + "id")


SORTS = {
    "newest": Sort("day", descending=True, label="Newest first"),
    "oldest": Sort("day", descending=False, label="Oldest first"),
    "hardest": Sort("difficulty", descending=True, label="Hardest first"),
    "most": Sort("answer_number", descending=True, label="Most answers"),
    "shortest": Sort("shortest_letters", descending=False, label="Shortest answer"),
}


def cards_of(
    puzzles: Sequence[Puzzle], searched: Collection[str], *, with_shortest: bool
) -> Iterator[tuple[Puzzle, list[tuple[str, str]]]]:
    """Yield each puzzle with the answers, by label, by which it was found or sorted."""
    rulings = rulings_for(None) if searched else {}
    for puzzle in puzzles:
        others = []
        if with_shortest and puzzle.shortest_answer and not puzzle.shortest_is_flagged:
            is_best_as_short = len(puzzle.best_answer) == len(puzzle.shortest_answer)
            shortest = puzzle.best_answer if is_best_as_short else puzzle.shortest_answer
            others.append((f"Shortest, {puzzle.shortest_letters} letters", shortest))
        is_by_editor = any(w in puzzle.editor_words for w in searched if w not in puzzle.best_words)
        if is_by_editor and not any(is_flagged(word, rulings) for word in puzzle.editor_words):
            others.append(("Editor\u2019s", puzzle.editor_answer))
        yield puzzle, others


def csv_chunks(puzzles: PuzzleQuerySet, sort: Sort) -> Iterator[str]:
    """Return the download in parts. No query stays open between them, however slow the reader is.

    No cell can have a comma, or start with a sign and so pass for a formula.
    """

    def chunks(batch: list[Puzzle]) -> Iterator[str]:
        yield ",".join(CSV_COLUMNS) + "\r\n"
        while batch:
            rows = (["" if c is None else str(c) for c in row_of(p).values()] for p in batch)
            yield "".join(",".join(row) + "\r\n" for row in rows)
            batch = sort.rows(puzzles, sort.cursor_at(batch[-1]), ROWS_PER_QUERY)

    return chunks(sort.rows(puzzles, None, ROWS_PER_QUERY))  # now, while a failure can be a 503


def row_of(puzzle: Puzzle) -> dict[str, object]:
    """Return the cells by their columns. An empty one is None."""
    words = puzzle.best_words
    cells = [
        puzzle.day.isoformat(),
        puzzle.sides,
        puzzle.kind,
        puzzle.best_answer or None,
        len(words) or None,
        sum(map(len, words)) or None,
        puzzle.total,
        puzzle.par,
        puzzle.editor_answer or None,
        puzzle.shortest_answer or None,
        puzzle.shortest_letters if puzzle.shortest_answer else None,
    ]
    return dict(zip(CSV_COLUMNS, cells, strict=True))
