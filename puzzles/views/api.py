"""The JSON API. `docs/commands.md` describes its routes."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles.forms.api import DayForm, DefineForm, SolveForm
from puzzles.forms.archive import ArchiveApiForm
from puzzles.forms.making import MakeForm
from puzzles.forms.search import ListForm, SearchForm, validate_played
from puzzles.services.download import row_of
from puzzles.services.lookup import open_board, puzzle_on
from puzzles.services.making import make_boards
from puzzles.services.replies import (
    answers_reply,
    definition_reply,
    made_board_reply,
    puzzle_reply,
    words_reply,
)
from puzzles.web.metering import metered_make, metered_playable, metered_solve
from puzzles.web.rates import Rate, charge

ARCHIVE_ROWS = 100

View = Callable[[HttpRequest], HttpResponse]


def get_only(view: View) -> View:
    """Allow GET and HEAD alone. A POST is told so, and not that it lacks a CSRF token."""
    return csrf_exempt(require_safe(view))


@get_only
def answers(request: HttpRequest) -> JsonResponse:
    board, source = open_board(request.GET.get("sides", ""), ListForm(request.GET).name())
    query = validate_played(board, SolveForm(request.GET, source.language).query())
    return JsonResponse(answers_reply(board, source, metered_solve(request, board, source, query)))


@get_only
def puzzle(request: HttpRequest) -> JsonResponse:
    data = DayForm(request.GET).valid_data()
    return JsonResponse(puzzle_reply(puzzle_on(data["date"]), spoil=data["spoil"]))


@get_only
def words(request: HttpRequest) -> JsonResponse:
    board, source = open_board(request.GET.get("sides", ""), ListForm(request.GET).name())
    data = SearchForm(request.GET, source.language).valid_data()
    texts = metered_playable(request, board, source)
    return JsonResponse(words_reply(board, source, [t for t in texts if t not in data["exclude"]]))


@get_only
def make(request: HttpRequest) -> JsonResponse:
    (made,) = make_boards(MakeForm(request.GET).spec(), 1, partial(metered_make, request))
    return JsonResponse(made_board_reply(made))


@get_only
def define(request: HttpRequest) -> JsonResponse:
    return JsonResponse(definition_reply(DefineForm(request.GET).valid_data()["word"]))


@get_only
def archive(request: HttpRequest) -> JsonResponse:
    form = ArchiveApiForm(request.GET)
    sort, limit = form.sorting(), form.cleaned_data["limit"] or ARCHIVE_ROWS
    if limit > ARCHIVE_ROWS:
        charge(request, Rate.SOLVES)
    puzzles = sort.rows(form.puzzles().past(), form.cursor(), limit + 1)
    following = None
    if len(puzzles) > limit:
        last = sort.cursor_at(puzzles[limit - 1])
        query = request.GET.dict() | {"after": last.id, "at": last.at, "before": None}
        given = {name: value for name, value in query.items() if value is not None}
        following = request.build_absolute_uri(f"?{urlencode(given)}")
    return JsonResponse({"rows": list(map(row_of, puzzles[:limit])), "next": following})
