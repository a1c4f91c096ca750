"""The form for making boards, and the page of a made set, which prints as worksheets."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.forms import MAX_SEED, MakePageForm
from puzzles.limits import REFUSALS, metered, with_status_of
from puzzles.making import assessment, make_boards, read_token, token_of
from solver.engine.making import why_unusable
from solver.meanings.clues import clues_for
from solver.meanings.definitions import define
from solver.models import WordList


@require_http_methods(["GET", "HEAD", "POST"])
def make_page(request: HttpRequest) -> HttpResponse:
    """Show the form, or with any parameter make boards. With `play`, go straight to playing one."""
    asked = request.POST or request.GET
    if not asked.keys() & {*MakePageForm.base_fields, "play"}:
        return _render(request, asked)
    form = MakePageForm(asked)
    try:
        recipe, data = form.recipe(), form.cleaned_data
        boards = [*make_boards(recipe, form.source, data["count"] or 1, partial(metered, request))]
    except REFUSALS as error:
        field = "vocabulary" if asked.get("vocabulary") and not form.has_error("words") else "words"
        return with_status_of(error, _render(request, asked, error=error, faulty_field=field))
    query = {"list": form.source.name} if data["list"] else {}
    if "play" in asked:
        return redirect(reverse("play", args=[boards[0].board], query=query))
    if data["clues"]:
        query["clues"] = "1"
    return redirect(reverse("made", args=[token_of(recipe, boards)], query=query, fragment="made"))


@require_safe
def made_page(request: HttpRequest, token: str) -> HttpResponse:
    values, answers = read_token(token)
    values |= {name: request.GET.get(name, "") for name in ("list", "clues")}
    asked = QueryDict(mutable=True)
    asked.update({name: value for name, value in values.items() if value})
    form = MakePageForm(asked)
    recipe, source = form.recipe(), form.source
    boards = metered(request, assessment(answers, source))
    has_clues = form.cleaned_data["clues"] and source.language.is_english
    query = {"list": source.name} if "list" in asked else {}
    sheets = [
        {
            "made": made,
            "play_url": reverse("play", args=[made.board], query=query),
            "clues": has_clues and clues_for(made.words),
            "definitions": define(made.words) if has_clues else [],
        }
        for made in boards
    ]
    unusable = {
        word: why for word in recipe.vocabulary if (why := why_unusable(word, source.lexicon))
    }
    used = [word for word in recipe.vocabulary if any(word in made.words for made in boards)]
    context = {
        "recipe": recipe,
        "language": source.language,
        "sheets": sheets,
        "has_clues": has_clues,
        "next_seed": (recipe.seed + len(sheets)) % MAX_SEED,
        "used": used,
        "unused": [word for word in recipe.vocabulary if word not in (*used, *unusable)],
        "unusable": unusable,
    }
    return _render(request, asked, **context)


def _render(request: HttpRequest, asked: QueryDict, **context: Any) -> HttpResponse:
    again = asked.copy()  # for links that ask again, with a change
    again.pop("csrfmiddlewaretoken", None)
    context |= {"asked": again, "form": MakePageForm(asked), "lists": WordList.objects.visible()}
    return render(request, "making/make.html", context)
