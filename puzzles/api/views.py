from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles.api.forms import ApiForm, DayForm
from puzzles.api.replies import answers_reply, made_reply, puzzle_reply, words_reply
from puzzles.finding import board_named, puzzle_on
from puzzles.forms import SearchForm, checked_for
from puzzles.limits.metering import make_for, playable_for, solve_for
from puzzles.making.forms import MakeForm
from puzzles.models import Puzzle
from puzzles.solving import find_source

View = Callable[[HttpRequest], HttpResponse]


def get_only(view: View) -> View:
    """Exempt, so that a POST is told to use GET, not that it lacks a token."""
    return csrf_exempt(require_safe(view))


@get_only
def answers(request: HttpRequest) -> JsonResponse:
    board, form = board_named(request.GET.get("sides", "")), ApiForm(request.GET)
    query = checked_for(board, form.query())
    source = find_source(Puzzle.objects.find(board), form.cleaned_data["list"])
    return JsonResponse(answers_reply(board, source, solve_for(request, board, source, query)))


@get_only
def puzzle(request: HttpRequest) -> JsonResponse:
    data = DayForm(request.GET).checked()
    return JsonResponse(puzzle_reply(puzzle_on(data["date"]), spoil=data["spoil"]))


@get_only
def words(request: HttpRequest) -> JsonResponse:
    board, data = board_named(request.GET.get("sides", "")), SearchForm(request.GET).checked()
    source = find_source(Puzzle.objects.find(board), data["list"])
    texts = playable_for(request, board, source).texts()
    return JsonResponse(words_reply(board, source, [t for t in texts if t not in data["exclude"]]))


@get_only
def make(request: HttpRequest) -> JsonResponse:
    return JsonResponse(made_reply(make_for(request, MakeForm(request.GET).order())))
