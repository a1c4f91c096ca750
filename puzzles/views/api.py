"""The JSON API. `docs/commands.md` describes its routes, and programs rely on its keys."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles import gameday
from puzzles.answers import Reply, answers_reply
from puzzles.archive import row_of
from puzzles.forms.archive import ArchiveForm, DayForm
from puzzles.forms.asked import query_of
from puzzles.forms.board import BoardForm, DefineForm, SolveForm
from puzzles.forms.making import MakeForm
from puzzles.making import made_board_reply, making_a_set
from puzzles.puzzle_of_the_day import puzzle_on
from puzzles.rate_limits import Rate, charge, metered
from puzzles.solving import ListWords, Solve
from solver.meanings.clues import definition_reply

ARCHIVE_ROWS = 100


def api_view(reply_to: Callable[[HttpRequest], Reply]) -> Callable[[HttpRequest], HttpResponse]:
    """Send the reply as JSON. A POST is told to use GET, and not that it lacks a CSRF token."""
    return csrf_exempt(require_safe(lambda request: JsonResponse(reply_to(request))))


@api_view
def answers(request: HttpRequest) -> Reply:
    form = SolveForm(request.GET)
    data = form.valid_data()
    result = metered(request, Solve(form.source, form.board, query_of(data)))
    return answers_reply(form.board, form.source, result, data["limit"])


@api_view
def puzzle(request: HttpRequest) -> Reply:
    data = DayForm(request.GET).valid_data()
    found = puzzle_on(data["date"] or gameday.today())
    reply = {"date": found.day, "board": found.sides, "kind": found.kind, "par": found.par}
    return {**reply, "editor": found.editor_words or None} if data["spoil"] else reply


@api_view
def words(request: HttpRequest) -> Reply:
    form = BoardForm(request.GET)
    exclude = form.valid_data()["exclude"]
    texts = metered(request, ListWords(form.source, form.board, exclude))
    return {"board": str(form.board), "list": form.source.name, "total": len(texts), "words": texts}


@api_view
def make(request: HttpRequest) -> Reply:
    form = MakeForm(request.GET)
    (made,) = metered(request, making_a_set(form.recipe(), form.source, 1))
    return made_board_reply(made)


@api_view
def define(request: HttpRequest) -> Reply:
    return definition_reply(DefineForm(request.GET).valid_data()["word"])


@api_view
def archive(request: HttpRequest) -> Reply:
    form = ArchiveForm(request.GET)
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
    return {"rows": list(map(row_of, puzzles[:limit])), "next": following}
