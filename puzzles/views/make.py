"""The form for making boards, and the page of a made set, which prints as worksheets."""

from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.forms.making import ANY, MAX_SEED, MakePageForm
from puzzles.services.making import make_boards, unusable_words
from puzzles.services.worksheets import MAX_BOARDS, Worksheets
from puzzles.web.metering import metered_assess, metered_make
from puzzles.web.refusals import REFUSALS, with_status_of
from solver.engine.making import Difficulty, MadeBoard
from solver.meanings.clues import clues_for
from solver.meanings.definitions import Definition, define
from solver.models import WordList


class Sheet(NamedTuple):
    made: MadeBoard
    play_url: str
    clues: list[str | None]
    definitions: list[Definition]


@require_http_methods(["GET", "HEAD", "POST"])
def make_page(request: HttpRequest) -> HttpResponse:
    """Show the form, or with any parameter make boards. With `play`, go straight to playing one."""
    asked = request.POST or request.GET
    if not asked.keys() & {*MakePageForm.base_fields, "list", "play"}:
        return _render(request, asked)
    form = None
    try:
        form = MakePageForm(asked)
        spec, data = form.spec(), form.cleaned_data
        boards = list(make_boards(spec, data["count"] or 1, partial(metered_make, request)))
    except REFUSALS as error:
        is_vocabulary = asked.get("vocabulary") and not (form and form.has_error("words"))
        field = "vocabulary" if is_vocabulary else "words"
        return with_status_of(error, _render(request, asked, error=error, faulty_field=field))
    query = {"list": spec.source.name} if asked.get("list") else {}
    if "play" in asked:
        return redirect(reverse("play", args=[boards[0].board], query=query))
    query |= {"clues": "1"} if data["clues"] else {}
    token = Worksheets.of(boards, spec).token
    return redirect(reverse("made", args=[token], query=query, fragment="made"))


@require_safe
def made_page(request: HttpRequest, token: str) -> HttpResponse:
    worksheets = Worksheets.from_token(token)
    asked = QueryDict(mutable=True)
    values = worksheets.recipe | {"count": str(len(worksheets.answers))}
    values |= {name: request.GET.get(name, "") for name in ("list", "clues")}
    asked.update({name: value for name, value in values.items() if value})
    form = MakePageForm(asked)
    spec, language = form.spec(), form.language
    boards = metered_assess(request, worksheets, spec.source)
    has_clues = form.cleaned_data["clues"] and language.is_english
    query = {"list": spec.source.name} if "list" in asked else {}
    sheets = [
        Sheet(
            made,
            reverse("play", args=[made.board], query=query),
            clues_for(made.words) if has_clues else [],
            define(made.words) if has_clues else [],
        )
        for made in boards
    ]
    unusable = unusable_words(spec.vocabulary, spec.source)
    used = [word for word in spec.vocabulary if any(word in made.words for made in boards)]
    context = {
        "spec": spec,
        "language": language,
        "sheets": sheets,
        "has_clues": has_clues,
        "next_seed": (spec.seed + len(sheets)) % MAX_SEED,
        "used": used,
        "unused": [word for word in spec.vocabulary if word not in (*used, *unusable)],
        "unusable": unusable,
    }
    return _render(request, asked, **context)


def _render(request: HttpRequest, asked: QueryDict, **context: Any) -> HttpResponse:
    again = asked.copy()  # for links that ask again, with a change
    again.pop("csrfmiddlewaretoken", None)
    context |= {
        "asked": again,
        "difficulties": [ANY, *Difficulty],
        "most_boards": MAX_BOARDS,
        "lists": WordList.objects.visible(),
    }
    return render(request, "making/make.html", context)
