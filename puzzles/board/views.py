"""The pages of one board. All their state is in the address."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzles.board.asking import Asked, read_request
from puzzles.board.comparison import compare
from puzzles.board.context import board_context
from puzzles.board.forms import MAX_ONE_MORE_PAGE, AnswersForm, HintsForm, RejectionForm, WordsForm
from puzzles.board.hints import hints_for
from puzzles.board.playable import playable_words
from puzzles.board.reports import report_rejection
from puzzles.limits.rates import Rate, charge
from puzzles.solving import solve
from puzzles.solving.sources import source_names
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.chain import missing_letters
from solver.engine.spelling import parse_words


@require_safe
def answers(request: HttpRequest, sides: str) -> HttpResponse:
    asked = read_request(request, sides, AnswersForm)
    result = _solve(request, asked, asked.query)
    # The address may choose any answer on the page; a stale choice falls back to the first.
    listed = [answer.words for answer in (*result.answers, result.safe) if answer]
    chosen = asked.data["show"]
    if not chosen or chosen not in (*listed, _editor(asked)):
        chosen = listed[0] if listed else asked.query.played
    page = asked.data["page"] or 1
    is_opening = page == 1 and not (asked.query.one_more or asked.query.containing)
    shows_editor = is_opening and _editor(asked) and not asked.query.played
    return _render(
        request,
        asked,
        "board/answers.html",
        result,
        chosen,
        page=page,
        has_next=result.has_more and not (asked.query.one_more and page == MAX_ONE_MORE_PAGE),
        best=result.top if is_opening else None,
        editor=Answer((), _editor(asked)) if shows_editor else None,
        comparison=_comparison(request, asked),
        source_names=source_names(asked.source.puzzle),
    )


@require_safe
def hints(request: HttpRequest, sides: str) -> HttpResponse:
    asked = read_request(request, sides, HintsForm)
    query = replace(asked.query, order=Order.LIKELY, limit=1)
    result = _solve(request, asked, query)
    steps = (
        hints_for(result, query, _editor(asked))
        if result.answers and missing_letters(asked.board, query.played)
        else []
    )
    given = steps[: asked.data["step"] or 0]
    return _render(
        request,
        asked,
        "board/hints.html",
        Result(reason=result.reason, unlisted=result.unlisted),  # no answer reaches the template
        query.played + (given[-1].drawn if given else ()),
        given=given,
        next_topic=steps[len(given)].topic if len(given) < len(steps) else None,
        comparison=_comparison(request, asked),
    )


@require_safe
def words(request: HttpRequest, sides: str) -> HttpResponse:
    asked = read_request(request, sides, WordsForm)
    charge(request, Rate.SOLVES)
    lexicon, letter, page = asked.source.lexicon(), asked.data["letter"].lower(), asked.data["page"]
    playable = playable_words(lexicon, asked.board, asked.query.exclude, letter, page)
    return _render(
        request, asked, "board/words.html", Result(), (), playable=playable, letter=letter
    )


@require_POST
def reject(request: HttpRequest, sides: str) -> HttpResponse:
    """The game rejected a word: report it, and go back to the same page without it."""
    asked = read_request(request, sides, AnswersForm)
    word = RejectionForm(request.POST).checked()["refused"]
    exclude = asked.query.exclude
    if word not in exclude:
        exclude = parse_words(",".join((*exclude, word)))  # past the limits, refuse now
        charge(request, Rate.REPORTS)
        report_rejection(word, asked.board, asked.source)
    kept = {name: request.GET[name] for name in ("word", "more") if name in request.GET}
    query = asked.carried | kept | {"exclude": ",".join(exclude)}
    page = "hints" if "step" in request.GET else "puzzle"
    return redirect(reverse(page, args=[asked.board], query=query))


def _editor(asked: Asked) -> tuple[str, ...]:
    return asked.source.puzzle.editor_words if asked.source.puzzle else ()


def _solve(request: HttpRequest, asked: Asked, query: Query) -> Result:
    return solve(asked.board, asked.source, query, partial(charge, request, Rate.SOLVES))


def _comparison(request: HttpRequest, asked: Asked) -> list[str]:
    """Empty unless the played words are an answer."""
    if missing_letters(asked.board, asked.query.played):
        return []
    best = _solve(request, asked, Query(Order.SHORTEST, limit=1, exclude=asked.query.exclude)).top
    par = asked.source.puzzle.par if asked.source.puzzle else None
    return compare(Answer((), asked.query.played), best, par)


def _render(
    request: HttpRequest,
    asked: Asked,
    template: str,
    result: Result,
    drawn: tuple[str, ...],
    **context: Any,
) -> HttpResponse:
    context |= board_context(asked, result, drawn)
    return render(request, template, context, status=400 if asked.faults else 200)
