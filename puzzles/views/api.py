"""The JSON API. `docs/commands.md` describes its routes."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles.forms.api import DayForm, DefineForm, SolveForm
from puzzles.forms.making import MakeForm
from puzzles.forms.search import SearchForm, validate_played
from puzzles.models import Puzzle
from puzzles.services.lookup import find_board, puzzle_on
from puzzles.services.replies import (
    answers_reply,
    definition_reply,
    made_board_reply,
    puzzle_reply,
    words_reply,
)
from puzzles.solving import find_source
from puzzles.web.metering import metered_make, metered_playable, metered_solve

View = Callable[[HttpRequest], HttpResponse]


def get_only(view: View) -> View:
    """Allow GET and HEAD alone. A POST is told so, and not that it lacks a CSRF token."""
    return csrf_exempt(require_safe(view))


@get_only
def answers(request: HttpRequest) -> JsonResponse:
    board, form = find_board(request.GET.get("sides", "")), SolveForm(request.GET)
    query = validate_played(board, form.query())
    source = find_source(Puzzle.objects.find(board), form.cleaned_data["list"])
    return JsonResponse(answers_reply(board, source, metered_solve(request, board, source, query)))


@get_only
def puzzle(request: HttpRequest) -> JsonResponse:
    data = DayForm(request.GET).valid_data()
    return JsonResponse(puzzle_reply(puzzle_on(data["date"]), spoil=data["spoil"]))


@get_only
def words(request: HttpRequest) -> JsonResponse:
    board, data = find_board(request.GET.get("sides", "")), SearchForm(request.GET).valid_data()
    source = find_source(Puzzle.objects.find(board), data["list"])
    texts = metered_playable(request, board, source).texts()
    return JsonResponse(words_reply(board, source, [t for t in texts if t not in data["exclude"]]))


@get_only
def make(request: HttpRequest) -> JsonResponse:
    return JsonResponse(made_board_reply(metered_make(request, MakeForm(request.GET).spec())))


@get_only
def define(request: HttpRequest) -> JsonResponse:
    return JsonResponse(definition_reply(DefineForm(request.GET).valid_data()["word"]))
