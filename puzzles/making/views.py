from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.board.asking import with_query
from puzzles.board.drawing import draw
from puzzles.limits.metering import make_for
from puzzles.limits.refusals import REFUSALS, with_status_of
from puzzles.making.forms import MAX_SEED, MakeForm
from puzzles.making.orders import BoardOrder, UnfitWordsError
from puzzles.solving.sources import source_names
from solver.engine.making import Made


@require_safe
def make_page(request: HttpRequest) -> HttpResponse:
    """The form, and with any parameter its board. With `play`, straight to playing it."""
    form, typed = MakeForm(request.GET), request.GET.dict()
    context: dict[str, Any] = {"typed": typed, "form": form, "lists": source_names(None)}
    if not typed.keys() & {*form.fields, "play"}:
        return render(request, "making/make.html", context)
    try:
        order = form.order()
        made = make_for(request, order)
    except REFUSALS as error:
        context["error"] = error
        if isinstance(error, UnfitWordsError):
            context |= {"error": error.cause, "first": error.first}
            context["completions"] = [
                (word.upper(), with_query(request.path, typed | {"words": f"{error.first} {word}"}))
                for word in error.completions
            ]
        return with_status_of(error, render(request, "making/make.html", context))
    play = with_query(reverse("play", args=[made.board]), {"list": typed.get("list")})
    if "play" in typed:
        return redirect(play)
    context |= _made_context(order, made) | {
        "play": play,
        "play_in_full": request.build_absolute_uri(play),
        "again": with_query(request.path, typed | {"seed": str(order.seed)}),
        "another": with_query(request.path, typed | {"seed": order.seed % MAX_SEED + 1}),
    }
    return render(request, "making/make.html", context)


def _made_context(order: BoardOrder, made: Made) -> dict[str, Any]:
    notes = []
    if order.difficulty not in (None, made.difficulty):
        notes.append(f"No {order.difficulty} board was found, and this one is the nearest.")
    if made.best != made.words:
        notes.append(
            "Your words are an answer, but another is the best, and hints will lead to that."
        )
    return {
        "made": made,
        "seed": order.seed,
        "is_from_words": bool(order.words),
        "notes": notes,
        "drawing": draw(made.board),
        "key_drawing": draw(made.board, made.words),
        "answer": " ".join(made.words).upper(),
    }
