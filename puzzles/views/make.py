"""The page for making a board, which prints as a worksheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.forms.making import MAX_SEED, MakePageForm
from puzzles.solving.sources import source_names
from puzzles.web.metering import metered_make
from puzzles.web.refusals import REFUSALS, with_status_of
from solver.meanings.definitions import clues_for, define


@require_safe
def make_page(request: HttpRequest) -> HttpResponse:
    """Show the form, and with any parameter a board. With `play`, go straight to playing it."""
    form = MakePageForm(request.GET)
    context: dict[str, Any] = {"form": form, "lists": source_names(None)}
    if not request.GET.keys() & {*form.fields, "play"}:
        return render(request, "making/make.html", context)
    try:
        spec = form.spec()
        made = metered_make(request, spec)
    except REFUSALS as error:
        context["error"] = error
        return with_status_of(error, render(request, "making/make.html", context))
    name = form.cleaned_data["list"]
    play = reverse("play", args=[made.board], query={"list": name} if name else None)
    if "play" in request.GET:
        return redirect(play)
    context |= {"spec": spec, "made": made, "play": play, "next_seed": spec.seed % MAX_SEED + 1}
    if form.cleaned_data["clues"]:
        context |= {"clues": clues_for(made.words), "definitions": define(made.words)}
    return render(request, "making/make.html", context)
