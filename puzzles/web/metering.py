"""A visitor's searches, each counted against the rate unless its result is at hand."""

from django.http import HttpRequest

from puzzles.services.making import BoardSpec, make_board
from puzzles.solving import Source, solve
from puzzles.solving.results import ARCHIVE_QUERY, playable_on, search_key
from puzzles.web.rates import Rate, charge
from solver.engine.answers import Query, Result
from solver.engine.board import Board
from solver.engine.making import MadeBoard
from solver.engine.playable import Playable


def metered_solve(request: HttpRequest, board: Board, source: Source, query: Query) -> Result:
    return solve(board, source, query, lambda: _charge(request, board, source, query))


def metered_playable(request: HttpRequest, board: Board, source: Source) -> Playable:
    """Return the playable words. They and the board's first page of answers count as one."""
    return playable_on(board, source, lambda: _charge(request, board, source, ARCHIVE_QUERY))


def metered_make(request: HttpRequest, spec: BoardSpec) -> MadeBoard:
    return make_board(spec, lambda: charge(request, Rate.SOLVES, spec.key))


def _charge(request: HttpRequest, board: Board, source: Source, query: Query) -> None:
    charge(request, Rate.SOLVES, search_key(board, source, query))
