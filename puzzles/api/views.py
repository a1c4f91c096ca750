from functools import partial

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from puzzles.api.replies import answer_request
from puzzles.limits.rates import Rate, charge


@csrf_exempt  # so that a POST is told to use GET, not that it lacks a token
@require_safe
def solve(request: HttpRequest) -> JsonResponse:
    within_rate = partial(charge, request, Rate.SOLVES)
    sides = request.GET.get("sides", "")
    return JsonResponse(answer_request(sides, request.GET, before_search=within_rate))
