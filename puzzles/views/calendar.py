"""The calendar, and the addresses of its days."""

from calendar import month_name
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from puzzles import gameday
from puzzles.forms.archive import MonthForm
from puzzles.models import Puzzle
from puzzles.services.lookup import puzzle_on
from puzzles.services.months import SHADE_LABELS, month_of, years_to_offer


@require_safe
def go_to_month(request: HttpRequest) -> HttpResponse:
    """Redirect to the month that was asked for, or else to that of the latest puzzle."""
    data, latest = MonthForm(request.GET).valid_data(), Puzzle.objects.visible().dated().first()
    shown = latest.day if latest else gameday.today()
    return redirect("month", data["year"] or shown.year, data["month"] or shown.month)


@require_safe
def month_page(request: HttpRequest, year: int, month: int) -> HttpResponse:
    context = {
        "month": month_of(_date_or_404(year, month, 1)),
        "shades": SHADE_LABELS,
        "month_names": month_name[1:],
        "years": years_to_offer(year),
    }
    return render(request, "archive/month.html", context)


@require_safe
def go_to_day(request: HttpRequest, year: int, month: int, day: int) -> HttpResponse:
    return redirect(puzzle_on(_date_or_404(year, month, day)).spoiler_free_url)


def _date_or_404(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except (OverflowError, ValueError):
        raise Http404 from None
