"""The form."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.board.drawing import draw, sketch
from puzzles.finding import board_named
from puzzles.limits.rates import Rate, charge
from puzzles.limits.refusals import REFUSALS, with_status_of
from puzzles.making.daily import todays_puzzle
from puzzles.models import Puzzle
from puzzles.solving.results import archive_board
from solver.engine.board import GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.spelling import parse_words


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, request.GET.get("sides", ""))
    typed = request.POST.get("sides", "")
    try:
        board = board_named(typed)
        # The page's own form asks to be asked, and says which board it has been asked about.
        if board.notes() and request.POST.get("confirmed", str(board)) != str(board):
            return _form(request, board.title, doubted=board, to_make=_address_to_make(typed))
        charge(request, Rate.SUBMISSIONS)
        archive_board(board)
    except REFUSALS as error:
        return with_status_of(
            error, _form(request, typed, error=error, to_make=_address_to_make(typed))
        )
    if "hints" in request.POST:
        return redirect(reverse("hints", args=[board], query={"step": 1}))
    return redirect("play" if "play" in request.POST else "puzzle", board)


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """The form's script asks for this, so that spelling and geometry are written once."""
    return HttpResponse(sketch(request.GET.get("sides", "")))


def _form(request: HttpRequest, typed: str, **context: Any) -> HttpResponse:
    lines = typed.splitlines()
    today = todays_puzzle() or Puzzle.objects.visible().dated().first()
    context |= {
        # A text field would drop line breaks, and so join the sides or the rows of a square.
        "typed": (" / " if len(lines) > GAME_SIDES else " ").join(lines),
        "drawing": sketch(typed),
        "today": today,
        "todays_drawing": today and draw(today.board),
    }
    return render(request, "board/home.html", context)


def _address_to_make(typed: str) -> str:
    """If what was typed is no board, but looks like the answer to one."""
    with suppress(InputError):
        words = parse_words(typed)
        if len(words) > 1 and all(len(a) > 2 and a[-1] == b[0] for a, b in pairwise(words)):
            return reverse("make", query={"words": " ".join(words)})
    return ""
