"""The home page, with the form for a board's sides."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.forms.search import ListForm
from puzzles.models import Puzzle
from puzzles.services.daily import todays_puzzle
from puzzles.services.lookup import open_board
from puzzles.web.drawing import half_typed_board
from puzzles.web.metering import metered_archive
from puzzles.web.refusals import REFUSALS, with_status_of
from solver.engine.board import GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.languages import likeliest_language
from solver.engine.spelling import MAX_WORDS_TEXT, RUN, parse_words
from solver.models import WordList


@require_http_methods(["GET", "HEAD", "POST"])
def home_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _render_form(request, request.GET.get("sides", ""))
    typed = request.POST.get("sides", "")
    try:
        list_name = ListForm(request.POST).name()
        board, source = open_board(typed, list_name)
        # The player chose the default list, though the archive has the board in another language.
        is_entered = source.puzzle and not source.puzzle.is_dated
        is_default = source.word_list and source.word_list.is_default
        if request.POST.get("list") == "" and is_entered and not is_default:
            list_name = WordList.objects.default().name
            board, source = open_board(typed, list_name)
        # Only the page's own form sends `confirmed`: the odd board that it has asked about.
        if board.notes() and request.POST.get("confirmed", str(board)) != str(board):
            return _render_form(request, board.title, doubted=board, chain=_chain_in(typed))
        if source.language == WordList.objects.usual_language():
            metered_archive(request, board)
    except REFUSALS as error:
        return with_status_of(
            error, _render_form(request, typed, error=error, chain=_chain_in(typed))
        )
    page = "play" if request.POST.keys() & {"hints", "play"} else "puzzle"
    query = {"hints": "next"} if "hints" in request.POST else {}
    if list_name:
        query["list"] = source.name
    return redirect(reverse(page, args=[board], query=query))


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """Draw the box for the form's script, so that spelling and geometry are written only once."""
    board = half_typed_board(request.GET.get("sides", ""))
    return render(request, "board/sketch.html", {"sketch": board})


def _render_form(request: HttpRequest, typed: str, **context: Any) -> HttpResponse:
    lines = typed.splitlines()
    lists = list(WordList.objects.visible())
    context |= {
        "lists": lists if len({word_list.language for word_list in lists}) > 1 else [],
        "archives": settings.MAX_ENTERED,
        "chosen": (request.POST or request.GET).get("list", ""),
        # A text field would drop line breaks, and so join the sides or the rows of a square.
        "typed": (" / " if len(lines) > GAME_SIDES else " ").join(lines),
        "sketch": half_typed_board(typed),
        "today": todays_puzzle() or Puzzle.objects.visible().dated().first(),
    }
    return render(request, "board/home.html", context)


def _chain_in(typed: str) -> str:
    """Return the words that were typed if they link up, as a board could be made of them."""
    with suppress(InputError):
        words = parse_words(typed, likeliest_language(RUN.findall(typed[:MAX_WORDS_TEXT])))
        if len(words) > 1 and all(len(a) > 2 and a[-1] == b[0] for a, b in pairwise(words)):
            return " ".join(words)
    return ""
