"""The archive's listing, and its download."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from puzzles.forms.archive import TYPED_FILTERS, ArchiveForm
from puzzles.services.archive_search import words_in
from puzzles.services.cards import cards_of
from puzzles.services.download import csv_chunks
from puzzles.services.paging import batches_of, page_of
from puzzles.solving.stale import count_stale
from puzzles.web.rates import Rate, charge
from solver.engine.board import Board

BOARDS_TO_TRY = ("tia-hrl-gec-mwp", "cia-odb-nel-sry", "vyq-fig-ote-xlu")
ANSWERS_COOKIE = "answers"
YEAR_IN_SECONDS = 365 * 24 * 60 * 60


@require_safe
@vary_on_cookie
def archive_page(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    if form.errors.keys() & {"q", *TYPED_FILTERS}:
        context = {"form": form, "chosen": form.cleaned_data}
        return render(request, "archive/listing.html", context, status=400)
    data = form.valid_data()
    if data["remember"]:
        rest = {k: v for k, v in request.GET.dict().items() if k not in ("answers", "remember")}
        response = redirect(reverse("archive", query=rest))
        response.set_cookie(ANSWERS_COOKIE, data["answers"], YEAR_IN_SECONDS, samesite="Lax")
        return response
    is_remembered = data["answers"] == "remembered"
    answers = request.COOKIES.get(ANSWERS_COOKIE) if is_remembered else data["answers"]
    page = page_of(form.puzzles(), form.sorting(), form.cursor(), bool(data["before"]))
    is_filtered = data["q"] or data["kind"] != "all" or form.has_filters()
    with_shortest = data["sort"] == "shortest" or data["perfect"] or bool(data["length"])
    context = {
        "form": form,
        "chosen": data,
        "page": page,
        "cards": cards_of(page.puzzles, words_in(data["q"]), with_shortest=with_shortest),
        "is_narrowed": is_filtered or form.sorting().is_by_answers or page.has_previous,
        "hides_answers": answers == "hidden",
        "stale": count_stale(),
        "to_try": map(Board.from_slug, BOARDS_TO_TRY),
    }
    return render(request, "archive/listing.html", context)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    charge(request, Rate.SOLVES)
    form = ArchiveForm(request.GET)
    return StreamingHttpResponse(
        csv_chunks(batches_of(form.puzzles().past(), form.sorting())),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="letter-boxed-archive.csv"'},
    )
