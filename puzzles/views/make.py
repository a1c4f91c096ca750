"""The form for making boards, and the page of a made set, which prints as worksheets."""

from contextlib import suppress
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.forms.making import MAX_SEED, ListInDoubtError, MadeSetForm, MakePageForm
from puzzles.making import Recipe, making_a_set, making_another
from puzzles.rate_limits import metered
from puzzles.refusals import REFUSALS, with_status_of
from puzzles.sheet_links import MAX_BOARDS, read_token, token_of, values_of
from puzzles.word_sources import Source
from puzzles.worksheets import (
    BLOCKED,
    EXAMPLE,
    Sheet,
    ShownRow,
    Vocabulary,
    assessment,
    pages_of,
    sheet_clues,
)
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.making import NO_PARTNER, Chain
from solver.models import WordList
from solver.readers.pastes import MAX_ROWS, Paste, read_paste

SHEET_OPTIONS = ("clues", "bank")  # a new set has both, unless it is asked for without


@require_http_methods(["GET", "HEAD", "POST"])
def make_page(request: HttpRequest) -> HttpResponse:
    """Show the form, or with any parameter make boards. With `play`, go straight to playing one."""
    asked = request.POST or request.GET
    if not asked.keys() & {*MakePageForm.base_fields, "play", "word"}:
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
        return with_status_of(error, _render_refusal(request, form, error))


def _render_refusal(request: HttpRequest, form: MakePageForm, error: Exception) -> HttpResponse:
    """Show the form again with the cause, and the list as rows if it could be read."""
    asked, vocabulary = request.POST or request.GET, form.class_words
    rows = (
        vocabulary.rows(form.source.language, vocabulary.left_out) if vocabulary.paste.rows else []
    )
    if "word" in asked and not rows:  # they are past a limit, and come back as they were typed
        rows = [ShownRow(*row) for row in islice(form.edited_rows(), MAX_ROWS)]
    field = "vocabulary" if asked.get("vocabulary") and not form.has_error("words") else "words"
    context = {
        "error": error,
        "doubt": vocabulary.paste.doubt if isinstance(error, ListInDoubtError) else "",
        "faulty_field": "rows" if rows and not form.has_error("words") else field,
        "vocabulary": vocabulary,
        "rows": rows,
        "table": vocabulary.paste if vocabulary.paste.samples else None,
        "table_text": asked.get("vocabulary", ""),
    }
    return _render(request, asked, **context)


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
    vocabulary, language = form.class_words, source.language
    made_boards = metered(request, assessment(answers, source))
    sheets = [Sheet(made, source, vocabulary, n) for n, made in enumerate(made_boards, start=1)]
    used = {word for chain in answers.values() for word in chain}
    why_unused = "there are too few boards" if data["count"] else NO_PARTNER
    whys = vocabulary.without_a_board(language, used, why_unused)
    others = (word for word, why in whys.items() if why != BLOCKED)
    lines = [sheet_clues((word,), vocabulary.paste.clues, language)[0] for word in others]
    context = {
        "options": {name: value for name, value in request.GET.items() if name != "swap"},
        "not_swapped": number,
        "recipe": recipe,
        "language": language,
        "sheets": sheets,
        "lines": lines,
        "pages": pages_of(sheets, lines, is_large=data["large"] or len(sheets) == 1),
        "example": EXAMPLE,
        "has_clues": data["clues"],
        "has_bank": data["bank"],
        "is_large": data["large"] or len(sheets) == 1,
        "vocabulary": vocabulary,
        "rows": vocabulary.rows(language, whys),
        "table": _table_in(values, source),
        "table_text": values.get("table", ""),
    }
    return _render(request, asked, **context)


def _table_in(values: dict[str, str], source: Source) -> Paste | None:
    """Return the table that a set was made from, so that other columns can be chosen."""
    with suppress(InputError, ValueError):
        words, clues = map(int, values.get("columns", "").split())
        return read_paste(values.get("table", ""), source.language, (words, clues))
    return None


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
    others = metered(request, making_another(*boards[number - 1], recipe, source))
    is_a_repeat = {made.board.identity for made in others} & {board.identity for board in answers}
    if not others or is_a_repeat or len(boards) + len(others) - 1 > MAX_BOARDS:
        return None
    boards[number - 1 : number] = [(made.board, made.words) for made in others]
    return dict(boards)


def _go_to_set(
    form: MakePageForm, recipe: Recipe, answers: dict[Board, Chain], place: str = "made"
) -> HttpResponse:
    data, paste = form.cleaned_data, form.class_words.paste
    values = {
        "words": " ".join(recipe.words),
        "difficulty": recipe.difficulty or "",
        "seed": str(recipe.seed),
        "count": str(data["count"] or ""),
        **values_of(paste),
        **{name: form.data.get(name, "") for name in ("table", "columns")},
    }
    if paste.samples:
        values |= {"table": form.data["vocabulary"], "columns": "{} {}".format(*paste.columns)}
    options = (*SHEET_OPTIONS, "large")
    query = {"list": form.source.name} | {name: "1" for name in options if data[name]}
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
        **dict.fromkeys(("rows", "table", "doubt")),
    } | context
    context |= {"asked": again, "form": MakePageForm(asked), "lists": WordList.objects.visible()}
    return render(request, "making/make.html", context)
