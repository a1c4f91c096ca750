"""A visitor's searches, counted against the rate."""

from django.http import HttpRequest

from puzzles.limits.rates import Rate, charge
from puzzles.making.orders import BoardOrder, make_board
from puzzles.solving import Source, solve
from puzzles.solving.results import ARCHIVE_QUERY, playable_on, search_key
from solver.engine.answers import Query, Result
from solver.engine.board import Board
from solver.engine.making import Made
from solver.engine.playable import Playable


def solve_for(request: HttpRequest, board: Board, source: Source, query: Query) -> Result:
    return solve(board, source, query, lambda: _charge(request, board, source, query))


def playable_for(request: HttpRequest, board: Board, source: Source) -> Playable:
    """It costs nothing more than the board's first page of answers."""
    return playable_on(board, source, lambda: _charge(request, board, source, ARCHIVE_QUERY))


def make_for(request: HttpRequest, order: BoardOrder) -> Made:
    return make_board(order, lambda: charge(request, Rate.SOLVES, order.key))


def _charge(request: HttpRequest, board: Board, source: Source, query: Query) -> None:
    charge(request, Rate.SOLVES, search_key(board, source, query))
