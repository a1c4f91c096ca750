"""The errors by which the site refuses a request, and the status of each."""

from django.http import HttpResponse

from puzzles.puzzle_of_the_day import NoPuzzleError
from puzzles.rate_limits import RateLimitError
from puzzles.search_jobs import BusyError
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


def with_status_of(error: Exception, response: HttpResponse) -> HttpResponse:
    """Give a page that explains a refusal its status, and say when to come back."""
    response.status_code = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    if isinstance(error, RateLimitError | BusyError):
        response["Retry-After"] = error.seconds
    return response
