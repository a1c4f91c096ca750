from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from puzzles import gameday
from puzzles.archive.download import csv_lines
from puzzles.archive.forms import ArchiveForm
from puzzles.archive.months import SHADE_LABELS, month_of
from puzzles.archive.paging import page_of
from puzzles.board.drawing import draw
from puzzles.limits.rates import Rate, charge
from puzzles.models import Puzzle
from puzzles.solving.results import archive_results, new_budget
from solver.engine.answers import Result
from solver.engine.board import Board

BOARDS_TO_TRY = [
    Board.from_slug(slug) for slug in ("tia-hrl-gec-mwp", "cia-odb-nel-sry", "vyq-fig-ote-xlu")
]


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    if "q" in form.errors:
        return render(request, "archive/listing.html", {"form": form}, status=400)
    data = form.checked()
    page = page_of(form.puzzles(), form.sorting(), data["after"], data["before"])
    results = archive_results(page.puzzles, new_budget())
    context = {
        "form": form,
        "page": page,
        "cards": [_card(puzzle, results.get(puzzle)) for puzzle in page.puzzles],
        "to_try": [] if page.puzzles else [(board, draw(board)) for board in BOARDS_TO_TRY],
        "is_narrowed": data["q"] or data["kind"] != "all",
    }
    return render(request, "archive/listing.html", context)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    charge(request, Rate.SOLVES)
    form = ArchiveForm(request.GET)
    return StreamingHttpResponse(
        csv_lines(form.sorting().apply(form.puzzles())),
        content_type="text/csv",
        headers={"Content-Disposition": 'attachment; filename="letter-boxed-archive.csv"'},
    )


@require_safe
def latest_month(request: HttpRequest) -> HttpResponse:
    latest = Puzzle.objects.visible().official().first()
    shown = latest.day if latest else gameday.today()
    return redirect("month", shown.year, shown.month)


@require_safe
def month(request: HttpRequest, year: int, month: int) -> HttpResponse:
    context = {"month": month_of(_date(year, month, 1)), "shades": SHADE_LABELS}
    return render(request, "archive/month.html", context)


@require_safe
def day(request: HttpRequest, year: int, month: int, day: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle.objects.visible().official(), day=_date(year, month, day))
    return redirect(puzzle.spoiler_free_url)


def _date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except (OverflowError, ValueError):
        raise Http404 from None


def _card(puzzle: Puzzle, result: Result | None) -> dict[str, Any]:
    best = result.top if result else None
    drawing = draw(puzzle.board, best.words if best and puzzle.is_past else ())
    return {"puzzle": puzzle, "result": result, "best": best, "drawing": drawing}
