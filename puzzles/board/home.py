"""The form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.board.drawing import sketch
from puzzles.limits.rates import Rate, charge
from puzzles.limits.refusals import REFUSALS, with_status_of
from puzzles.models import Puzzle
from puzzles.solving.results import submit
from solver.engine.spelling import parse_board


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, request.GET.get("sides", ""))
    typed = request.POST.get("sides", "")
    try:
        board = parse_board(typed)
        # The page's own form asks to be asked, and says which board it has been asked about.
        if board.notes() and request.POST.get("confirmed", str(board)) != str(board):
            return _form(request, board.title, doubted=board)
        charge(request, Rate.SUBMISSIONS)
        submit(board)
    except REFUSALS as error:
        return with_status_of(error, _form(request, typed, error=error))
    if "hints" in request.POST:
        return redirect(reverse("hints", args=[board], query={"step": 1}))
    return redirect("play" if "play" in request.POST else "puzzle", board)


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """The form's script asks for this, so that spelling and geometry are written once."""
    return HttpResponse(sketch(request.GET.get("sides", "")))


def _form(request: HttpRequest, typed: str, **context: Any) -> HttpResponse:
    context |= {
        # A text field would drop line breaks, and so join the sides.
        "typed": " ".join(typed.splitlines()),
        "drawing": sketch(typed),
        "latest": Puzzle.objects.visible().official().first(),
    }
    return render(request, "board/home.html", context)
