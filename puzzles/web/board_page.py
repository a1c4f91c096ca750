"""Rendering one of a board's pages, with what they all show."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from puzzles.services.lookup import neighbours
from puzzles.web.board_request import BoardRequest
from puzzles.web.refusals import with_status_of
from solver.engine.board import missing_letters


def render_board_page(
    request: HttpRequest, wanted: BoardRequest, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Render the page. A `refusal` in the context is shown on it, and gives it its status."""
    puzzle = wanted.source.puzzle
    shared = vars(wanted) | {
        "page_name": request.resolver_match and request.resolver_match.url_name,
        "language": wanted.source.language,
        "drawn": wanted.query.played,
        "missing": missing_letters(wanted.board, wanted.query.played),
    }
    if puzzle and puzzle.is_dated:
        previous, following = neighbours(puzzle.day, puzzle.day)
        shared |= {"puzzle": puzzle, "previous": previous, "next": following}
    response = render(request, template, shared | context, status=400 if wanted.faults else 200)
    return with_status_of(context["refusal"], response) if "refusal" in context else response
