"""The form for making boards, and the page of a made set, which prints as worksheets."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.forms.making import MAX_SEED, MadeSetForm, MakePageForm
from puzzles.limits import REFUSALS, metered, with_status_of
from puzzles.making import Recipe, making_a_set, making_another
from puzzles.sources import Source
from puzzles.worksheets import EXAMPLE, Sheet, Vocabulary, assessment, read_token, token_of
from solver.engine.board import Board
from solver.engine.making import NO_PARTNER, Chain
from solver.models import WordList

SHEET_OPTIONS = ("clues", "bank")  # a new set has both, unless it is asked for without


@require_http_methods(["GET", "HEAD", "POST"])
def make_page(request: HttpRequest) -> HttpResponse:
    """Show the form, or with any parameter make boards. With `play`, go straight to playing one."""
    asked = request.POST or request.GET
    if not asked.keys() & {*MakePageForm.base_fields, "play"}:
        return _render(request, asked)
    form = MakePageForm(asked)
    try:
        recipe = form.recipe()
        answers = _make_set(request, form, recipe)
        if "play" in asked:
            query = {"list": form.source.name} if form.cleaned_data["list"] else {}
            return redirect(
                reverse("play", args=[next(iter(answers))], query=query | {"made": "1"})
            )
        form.cleaned_data |= {name: True for name in SHEET_OPTIONS if name not in asked}
        return _go_to_set(form, recipe, answers)
    except REFUSALS as error:
        field = "vocabulary" if asked.get("vocabulary") and not form.has_error("words") else "words"
        page = _render(request, asked, error=error, faulty_field=field, vocabulary=form.class_words)
        return with_status_of(error, page)


@require_safe
def made_page(request: HttpRequest, token: str) -> HttpResponse:
    """Show a set. `another` makes the whole set again, and `swap` one board, at a new address."""
    values, answers = read_token(token)
    asked = QueryDict(mutable=True)
    given = dict.fromkeys(SHEET_OPTIONS, "0") | request.GET.dict() | values
    asked.update({name: value for name, value in given.items() if value})
    form = MadeSetForm(asked)
    recipe = form.recipe(to_make=bool(asked.keys() & {"another", "swap"}))
    source, data = form.source, form.cleaned_data
    if data["another"]:
        recipe = recipe._replace(seed=(recipe.seed + len(answers)) % MAX_SEED)
        return _go_to_set(form, recipe, _make_set(request, form, recipe))
    number = data["swap"]
    if number and (swapped := _swapped(request, answers, number, recipe, source)):
        return _go_to_set(form, recipe, swapped, f"board-{number}")
    vocabulary = form.class_words
    words = [word for chain in answers.values() for word in chain]
    made_boards = metered(request, assessment(answers, source))
    unused = "more boards may use it" if data["count"] else NO_PARTNER
    sheets = [Sheet(made, source, vocabulary, words) for made in made_boards]
    context = {
        "options": {name: value for name, value in request.GET.items() if name != "swap"},
        "not_swapped": number,
        "recipe": recipe,
        "language": source.language,
        "sheets": sheets,
        "key_meanings": (meaning for sheet in sheets for meaning in sheet.key_meanings.values()),
        "example": EXAMPLE,
        "has_clues": data["clues"],
        "has_bank": data["bank"],
        "vocabulary": vocabulary,
        "account": vocabulary.account(source.language, words, unused),
    }
    return _render(request, asked, **context)


def _make_set(request: HttpRequest, form: MakePageForm, recipe: Recipe) -> dict[Board, Chain]:
    job = making_a_set(recipe, form.source, form.cleaned_data["count"])
    return {made.board: made.words for made in metered(request, job)}


def _swapped(
    request: HttpRequest, answers: dict[Board, Chain], number: int, recipe: Recipe, source: Source
) -> dict[Board, Chain] | None:
    """Return the set with another board in that place, or None if there is none to offer."""
    boards = list(answers.items())
    if number > len(boards):
        return None
    made = metered(request, making_another(*boards[number - 1], recipe, source))
    if not made or made.board.identity in {board.identity for board in answers}:
        return None
    boards[number - 1] = made.board, made.words
    return dict(boards)


def _go_to_set(
    form: MakePageForm, recipe: Recipe, answers: dict[Board, Chain], place: str = "made"
) -> HttpResponse:
    data = form.cleaned_data
    values = {
        "words": " ".join(recipe.words),
        "difficulty": recipe.difficulty or "",
        "seed": str(recipe.seed),
        "vocabulary": form.class_words.paste.text,
        "passed_over": "\n".join(form.class_words.paste.passed_over),
        "count": str(data["count"] or ""),
    }
    query = {"list": form.source.name} | {name: "1" for name in SHEET_OPTIONS if data[name]}
    return redirect(reverse("made", args=[token_of(values, answers)], query=query, fragment=place))


def _render(request: HttpRequest, asked: QueryDict, **context: Any) -> HttpResponse:
    again = asked.copy()  # for links that ask again, with a change
    for name in ("csrfmiddlewaretoken", "enter"):
        again.pop(name, None)
    context = {
        "sheets": [],
        "error": None,
        "faulty_field": "",
        "vocabulary": Vocabulary(),
    } | context
    context |= {"asked": again, "form": MakePageForm(asked), "lists": WordList.objects.visible()}
    return render(request, "making/make.html", context)
