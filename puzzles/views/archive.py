"""The archive's listing, its download, the calendar and the records."""

from calendar import month_name
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from puzzles import gameday
from puzzles.archive import MOST_COUNTED, cards_of, csv_chunks, words_in
from puzzles.forms.archive import TYPED_FILTERS, ArchiveForm, MonthForm, RecordsForm
from puzzles.models import Kind, Puzzle
from puzzles.puzzle_of_the_day import calendar_of, puzzle_on
from puzzles.rate_limits import Rate, charge
from puzzles.records import FEWEST_DAYS, kinds_with_records, records_of
from puzzles.solving import stale_puzzles
from solver.engine.board import Board

BOARDS_TO_TRY = ("tia-hrl-gec-mwp", "cia-odb-nel-sry", "vyq-fig-ote-xlu")
ANSWERS_COOKIE = "answers"
YEAR_IN_SECONDS = 365 * 24 * 60 * 60


@require_safe
@vary_on_cookie
def archive_page(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    context: dict[str, Any] = {"form": form, "typed_filters": TYPED_FILTERS, "page": None}
    if form.errors.keys() & {"q", *TYPED_FILTERS}:
        return render(request, "archive/listing.html", context, status=400)
    data = form.valid_data()
    if data["remember"]:
        rest = {k: v for k, v in request.GET.dict().items() if k not in ("answers", "remember")}
        response = redirect(reverse("archive", query=rest))
        response.set_cookie(ANSWERS_COOKIE, data["answers"], YEAR_IN_SECONDS, samesite="Lax")
        return response
    is_remembered = data["answers"] == "remembered"
    answers = request.COOKIES.get(ANSWERS_COOKIE) if is_remembered else data["answers"]
    puzzles = form.puzzles()
    page = form.sorting().page(puzzles, form.cursor(), bool(data["before"]))
    with_shortest = data["sort"] == "shortest" or data["perfect"] or bool(data["length"])
    context |= {
        "page": page,
        "cards": cards_of(page.puzzles, words_in(data["q"]), with_shortest=with_shortest),
        "count": puzzles.order_by()[: MOST_COUNTED + 1].count(),
        "most_counted": MOST_COUNTED,
        "can_download": any(puzzle.is_past for puzzle in page.puzzles) or puzzles.past().exists(),
        "hides_answers": answers == "hidden",
        "is_behind": stale_puzzles().visible().exists(),
        "to_try": map(Board.from_slug, BOARDS_TO_TRY),
    }
    return render(request, "archive/listing.html", context)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    charge(request, Rate.SOLVES)
    form = ArchiveForm(request.GET)
    return StreamingHttpResponse(
        csv_chunks(form.puzzles().past(), form.sorting()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="letter-boxed-archive.csv"'},
    )


@require_safe
def go_to_month(request: HttpRequest) -> HttpResponse:
    """Redirect to the month that was asked for, or else to that of the latest puzzle."""
    data, latest = MonthForm(request.GET).valid_data(), Puzzle.objects.visible().dated().first()
    shown = latest.day if latest else gameday.today()
    return redirect("month", data["year"] or shown.year, data["month"] or shown.month)


@require_safe
def month_page(request: HttpRequest, year: int, month: int) -> HttpResponse:
    first = _date_or_404(year, month, 1)
    context = {"first": first, "month_names": month_name[1:], **calendar_of(first)}
    return render(request, "archive/month.html", context)


@require_safe
def go_to_day(request: HttpRequest, year: int, month: int, day: int) -> HttpResponse:
    return redirect(puzzle_on(_date_or_404(year, month, day)).spoiler_free_url)


def _date_or_404(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except (OverflowError, ValueError):
        raise Http404 from None


@require_safe
def records_page(request: HttpRequest) -> HttpResponse:
    """Show the records of official puzzles, or if there are none those of the daily boards."""
    asked, kinds = RecordsForm(request.GET).valid_data()["kind"], kinds_with_records()
    kind = asked if asked in Kind.values else next(iter(kinds), Kind.OFFICIAL.value)
    context = {
        "kind": kind,
        "kinds": kinds,
        "is_behind": stale_puzzles().visible().exists(),
        "fewest_days": FEWEST_DAYS,
    }
    return render(request, "archive/records.html", context | {"records": records_of(kind)})
