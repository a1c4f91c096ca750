import calendar
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from puzzles import gameday
from puzzles.archive.cards import card
from puzzles.archive.download import csv_chunks
from puzzles.archive.forms import KINDS, ArchiveForm, MonthForm
from puzzles.archive.months import SHADE_LABELS, month_of, years_to_offer
from puzzles.archive.paging import SORTS, batches_of, page_of
from puzzles.board.asking import with_query
from puzzles.board.drawing import draw
from puzzles.finding import puzzle_on
from puzzles.limits.rates import Rate, charge
from puzzles.models import Puzzle
from puzzles.solving.stale import count_stale
from solver.engine.board import Board

BOARDS_TO_TRY = [
    Board.from_slug(slug) for slug in ("tia-hrl-gec-mwp", "cia-odb-nel-sry", "vyq-fig-ote-xlu")
]
ANSWERS_COOKIE = "answers"
YEAR_IN_SECONDS = 365 * 24 * 60 * 60


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    fault, data = form.errors.get("q", [""])[0], form.cleaned_data
    context: dict[str, Any] = {"kinds": KINDS, "sorts": SORTS, "chosen": data, "fault": fault}
    if fault:
        return render(request, "archive/listing.html", context, status=400)
    form.checked()
    if data["remember"]:
        moved = redirect(
            with_query(request.path, request.GET.dict() | {"answers": "", "remember": ""})
        )
        moved.set_cookie(ANSWERS_COOKIE, data["answers"], YEAR_IN_SECONDS, samesite="Lax")
        return moved
    response = render(request, "archive/listing.html", context | _listing_context(request, form))
    patch_vary_headers(response, ["Cookie"])
    return response


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    charge(request, Rate.SOLVES)
    form = ArchiveForm(request.GET)
    return StreamingHttpResponse(
        csv_chunks(batches_of(form.puzzles().past(), form.sorting())),
        content_type="text/csv",
        headers={"Content-Disposition": 'attachment; filename="letter-boxed-archive.csv"'},
    )


@require_safe
def chosen_month(request: HttpRequest) -> HttpResponse:
    """The one asked for, or else that of the latest puzzle."""
    data, latest = MonthForm(request.GET).checked(), Puzzle.objects.visible().dated().first()
    shown = latest.day if latest else gameday.today()
    return redirect("month", data["year"] or shown.year, data["month"] or shown.month)


@require_safe
def month(request: HttpRequest, year: int, month: int) -> HttpResponse:
    context = {
        "month": month_of(_date(year, month, 1)),
        "shades": SHADE_LABELS,
        "month_names": list(enumerate(calendar.month_name))[1:],
        "years": years_to_offer(year),
    }
    return render(request, "archive/month.html", context)


@require_safe
def day(request: HttpRequest, year: int, month: int, day: int) -> HttpResponse:
    return redirect(puzzle_on(_date(year, month, day)).spoiler_free_url)


def _listing_context(request: HttpRequest, form: ArchiveForm) -> dict[str, Any]:
    data, sort, today = form.checked(), form.sorting(), gameday.today()
    page = page_of(form.puzzles(), sort, form.cursor(), backwards=bool(data["before"]))
    choice = (
        request.COOKIES.get(ANSWERS_COOKIE) if data["answers"] == "remembered" else data["answers"]
    )
    hides_answers = choice == "hidden"
    kept = {name: request.GET.get(name) for name in ("q", "kind", "sort", "answers")}

    def turning(direction: str, puzzle: Puzzle) -> str:
        at = str(puzzle.difficulty) if data["sort"] == "hardest" else ""
        return with_query("", kept | {direction: puzzle.pk, "at": at})

    switch = {"answers": "shown" if hides_answers else "hidden", "remember": 1}
    return {
        "cards": [card(puzzle, today, hides_answers) for puzzle in page.puzzles],
        "previous_page": page.puzzles and page.has_previous and turning("before", page.puzzles[0]),
        "next_page": page.has_next and turning("after", page.puzzles[-1]),
        "download": with_query(reverse("download"), kept | {"answers": ""}),
        "hides_answers": hides_answers,
        "switch": with_query(request.path, request.GET.dict() | switch),
        "behind": count_stale(),
        "to_try": [] if page.puzzles else [(board, draw(board)) for board in BOARDS_TO_TRY],
        "is_narrowed": data["q"]
        or data["kind"] != "all"
        or data["sort"] == "hardest"
        or page.has_previous,
    }


def _date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except (OverflowError, ValueError):
        raise Http404 from None
