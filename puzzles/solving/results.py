"""One board's answers and playable words: stored, remembered or searched for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.db import transaction

from puzzles.models import Kind, Puzzle
from puzzles.optional_writes import ignore_database_errors
from puzzles.solving import recent
from puzzles.solving.recent import UNMETERED, Meter
from puzzles.solving.solutions import load_solution, store_solutions
from puzzles.solving.sources import Source, find_source
from puzzles.solving.turns import run_in_turn
from solver.engine import search
from solver.engine.answers import PAGE_SIZE, Order, Query, Result
from solver.engine.board import Board
from solver.offensive import spells_an_offence

ARCHIVE_QUERY = Query(Order.FAMILIAR)


def solve(
    board: Board,
    source: Source,
    query: Query,
    before_search: Callable[[], None] = UNMETERED.before,
    after_search: Callable[[int], None] = UNMETERED.after,
) -> Result:
    """Return current answers.

    If a search is needed, `before_search` may refuse it by raising. If it proves costly,
    `after_search` is told how many units of work it took.
    """
    whole = _whole_page(query)
    is_stored = source.puzzle is not None and whole == Query(query.order)
    result = load_solution(source, query.order) if is_stored else None
    if result is None:
        result = recent.remembered(
            search_key(board, source, query),
            source,
            lambda lexicon, budget: search.solve(lexicon, board, whole, budget),
            Meter(before_search, after_search),
        )
        if is_stored:
            with ignore_database_errors("store a solution"):
                store_solutions({source: result}, query.order)
    if len(result.answers) <= query.limit:
        return result
    return replace(result, answers=result.answers[: query.limit], has_more=True)


def playable_on(board: Board, source: Source, meter: Meter) -> list[str]:
    key = recent.key_of("playable", board.identity, source.stamp, source.dictionary)
    return recent.remembered(key, source, lambda lexicon, _: lexicon.playable_words(board), meter)


def archive_board(
    board: Board, meter: Meter = UNMETERED, has_share: Callable[[], bool] = lambda: True
) -> None:
    """Put a new board in the archive, if it has an answer, offends nobody and there is room."""
    source = find_source(None)
    if Puzzle.objects.of(board).exists() or spells_an_offence(board, source.language):
        return
    result = solve(board, source, ARCHIVE_QUERY, meter.before, meter.after)
    with ignore_database_errors("store a board"), transaction.atomic():
        if not result.best or is_archive_full() or not has_share():
            return
        facts = {"sides": str(board), "language_code": source.language.code}
        puzzle, _ = Puzzle.objects.get_or_create(identity=board.identity, defaults=facts)
        if not puzzle.evidence_id:
            store_solutions({replace(source, puzzle=puzzle): result}, Order.FAMILIAR)


def is_archive_full() -> bool:
    return Puzzle.objects.filter(kind=Kind.ENTERED).count() >= settings.MAX_ENTERED


def search_now(board: Board, source: Source, query: Query) -> Result:
    """Run the search, however long it waits for its turn, and neither read nor write a cache."""
    return run_in_turn(partial(search.solve, source.lexicon, board, query), may_refuse=False)


def search_key(board: Board, source: Source, query: Query) -> str:
    """Return a key that is the same for every request that one search would answer."""
    return recent.key_of(board.identity, source.stamp, source.dictionary, _whole_page(query))


def _whole_page(query: Query) -> Query:
    return query if query.limit >= PAGE_SIZE else replace(query, limit=PAGE_SIZE)
