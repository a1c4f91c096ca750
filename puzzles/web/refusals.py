"""Turning a refusal, wherever it is raised, into the site's own page or the API's object."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from puzzles.services.lookup import MissingLettersError, NoPuzzleError
from puzzles.solving.sources import NoSuchListError
from puzzles.solving.turns import BusyError
from puzzles.web.api_middleware import is_for_the_api
from puzzles.web.rates import RateLimitError
from solver.engine.errors import InputError, OverBudgetError

STATUSES: dict[type[Exception], int] = {
    InputError: 400,
    NoPuzzleError: 404,
    OverBudgetError: 422,
    RateLimitError: 429,
    BusyError: 503,
}
REFUSALS = tuple(STATUSES)
LIMITS = (OverBudgetError, RateLimitError, BusyError)  # where the input itself is sound


class MovedError(Exception):
    """The page has a tidier address, to which the middleware redirects."""

    def __init__(self, address: str, *, permanent: bool) -> None:
        super().__init__(address)
        self.permanent = permanent


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, MovedError):
            return redirect(str(error), permanent=error.permanent)
        if not isinstance(error, REFUSALS):
            return None
        if isinstance(error, NoSuchListError) and not is_for_the_api(request):
            return render(request, "board/no_such_list.html", {"message": error}, status=400)
        if isinstance(error, MissingLettersError) and not is_for_the_api(request):
            return render(request, "board/missing_letters.html", {"error": error}, status=400)
        return with_status_of(error, refusal(request, str(error)))


def refusal(request: HttpRequest, message: str, status: int = 400) -> HttpResponse:
    if is_for_the_api(request):
        return JsonResponse({"error": message}, status=status)
    return render(request, "refusal.html", {"message": message}, status=status)


def with_status_of(error: Exception, response: HttpResponse) -> HttpResponse:
    response.status_code = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    if isinstance(error, RateLimitError | BusyError):
        response["Retry-After"] = error.seconds
    return response
