"""A visitor's searches, each counted against the rate unless its result is at hand."""

from functools import partial

from django.http import HttpRequest

from puzzles.services.making import BoardSpec, make_board
from puzzles.services.worksheets import Worksheets
from puzzles.solving import recent
from puzzles.solving.recent import Meter
from puzzles.solving.results import ARCHIVE_QUERY, archive_board, playable_on, search_key, solve
from puzzles.solving.sources import Source
from puzzles.web.rates import Rate, charge, charge_work, take_daily_share
from solver.engine.answers import Query, Result
from solver.engine.board import Board
from solver.engine.making import MadeBoard


def metered_solve(request: HttpRequest, board: Board, source: Source, query: Query) -> Result:
    meter = _meter(request, Rate.SOLVES, search_key(board, source, query))
    return solve(board, source, query, meter.before, meter.after)


def metered_playable(request: HttpRequest, board: Board, source: Source) -> list[str]:
    """Return the playable words. They and the board's first page of answers count as one."""
    meter = _meter(request, Rate.SOLVES, search_key(board, source, ARCHIVE_QUERY))
    return playable_on(board, source, meter)


def metered_make(request: HttpRequest, spec: BoardSpec) -> MadeBoard:
    return make_board(spec, _meter(request, Rate.SOLVES, spec.key))


def metered_assess(request: HttpRequest, sheets: Worksheets, source: Source) -> list[MadeBoard]:
    return sheets.assessed(source, _meter(request, Rate.SOLVES, recent.key_of(sheets.answers)))


def metered_archive(request: HttpRequest, board: Board) -> None:
    """Put a board in the archive. It counts even if it is there already."""
    charge(request, Rate.SUBMISSIONS)
    meter = Meter(after=partial(charge_work, request, Rate.SUBMISSIONS))
    archive_board(board, meter, partial(take_daily_share, request))


def _meter(request: HttpRequest, rate: Rate, item: str) -> Meter:
    return Meter(partial(charge, request, rate, item), partial(charge_work, request, rate))
