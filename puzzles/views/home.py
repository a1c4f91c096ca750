"""The home page, with the form for a board's sides."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.models import Puzzle
from puzzles.services.daily import todays_puzzle
from puzzles.services.lookup import find_board
from puzzles.web.drawing import half_typed_board
from puzzles.web.metering import metered_archive
from puzzles.web.refusals import REFUSALS, with_status_of
from solver.engine.board import GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.spelling import parse_words


@require_http_methods(["GET", "HEAD", "POST"])
def home_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _render_form(request, request.GET.get("sides", ""))
    typed = request.POST.get("sides", "")
    try:
        board = find_board(typed)
        # Only the page's own form sends `confirmed`: the odd board that it has asked about.
        if board.notes() and request.POST.get("confirmed", str(board)) != str(board):
            return _render_form(request, board.title, doubted=board, chain=_chain_in(typed))
        metered_archive(request, board)
    except REFUSALS as error:
        return with_status_of(
            error, _render_form(request, typed, error=error, chain=_chain_in(typed))
        )
    if "hints" in request.POST:
        return redirect(reverse("hints", args=[board], query={"step": 1}))
    return redirect("play" if "play" in request.POST else "puzzle", board)


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """Draw the box for the form's script, so that spelling and geometry are written only once."""
    board = half_typed_board(request.GET.get("sides", ""))
    return render(request, "board/sketch.html", {"sketch": board})


def _render_form(request: HttpRequest, typed: str, **context: Any) -> HttpResponse:
    lines = typed.splitlines()
    context |= {
        # A text field would drop line breaks, and so join the sides or the rows of a square.
        "typed": (" / " if len(lines) > GAME_SIDES else " ").join(lines),
        "sketch": half_typed_board(typed),
        "today": todays_puzzle() or Puzzle.objects.visible().dated().first(),
    }
    return render(request, "board/home.html", context)


def _chain_in(typed: str) -> str:
    """Return the words that were typed if they link up, as a board could be made of them."""
    with suppress(InputError):
        words = parse_words(typed)
        if len(words) > 1 and all(len(a) > 2 and a[-1] == b[0] for a, b in pairwise(words)):
            return " ".join(words)
    return ""
