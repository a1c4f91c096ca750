from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles.api.forms import ApiForm
from puzzles.api.replies import answers_reply
from puzzles.finding import puzzle_of
from puzzles.forms import checked_for
from puzzles.limits.metering import solve_for
from puzzles.solving import find_source
from solver.engine.spelling import parse_board


@csrf_exempt  # so that a POST is told to use GET, not that it lacks a token
@require_safe
def answers(request: HttpRequest) -> JsonResponse:
    board = parse_board(request.GET.get("sides", ""))
    form = ApiForm(request.GET)
    query = checked_for(board, form.query())
    source = find_source(puzzle_of(board), form.cleaned_data["list"])
    return JsonResponse(answers_reply(board, source, solve_for(request, board, source, query)))
