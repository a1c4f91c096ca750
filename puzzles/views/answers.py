"""A board's answers: a page of them, all of them, their download, and a word that was rejected."""

import math
from contextlib import suppress
from dataclasses import replace

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from puzzles.answers import ShownAnswers, as_text, by_first_word
from puzzles.forms.asked import Asked, what_was_asked
from puzzles.forms.board import AnswersForm, RejectionForm
from puzzles.models import Report
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.play.finishes import compare_finish
from puzzles.rate_limits import Rate, charge, is_first_time
from puzzles.refusals import LIMITS
from puzzles.views.board import board_page, render_board, solve
from puzzles.word_sources import Source
from solver.engine.answers import PAGE_SIZE, Order, Query, Result
from solver.engine.board import Board
from solver.engine.spelling import parse_words

MOST_ON_ONE_PAGE = 3000  # answers
MOST_TO_DOWNLOAD = 50_000


@board_page(AnswersForm)
def answers_page(request: HttpRequest, asked: Asked) -> HttpResponse:
    """Show a page of answers, or how the played words compare if they use every letter."""
    board, source, query = asked.board, asked.source, asked.query
    try:
        if not asked.missing:
            whole = solve(request, asked, Query(exclude=query.exclude))
            comparison = compare_finish(query.played, whole, source)
            return render_board(request, asked, "board/solved.html", comparison=comparison)
        result = _with_best_safe_answer(request, asked, solve(request, asked, query))
    except LIMITS as error:
        return render_board(request, asked, "board/answers.html", error)
    shown = ShownAnswers(board, source, query, result, asked.data["show"])
    return render_board(
        request, asked, "board/answers.html", result=result, shown=shown, drawn=shown.drawn
    )


def _with_best_safe_answer(request: HttpRequest, asked: Asked, result: Result) -> Result:
    """Make the safe answer at the head the best safe one, however the list is sorted."""
    query = asked.query
    has_none_safe = query.only_safe and not (result.answers or query.offset)
    is_doubted = result.best and not result.best.is_safe
    if not (has_none_safe or (is_doubted and query.order is not Order.FAMILIAR)):
        return result
    usual = solve(request, asked, Query(played=query.played, exclude=query.exclude))
    return replace(result, safe=usual.best if usual.best and usual.best.is_safe else usual.safe)


@board_page(AnswersForm)
def every_answer_page(request: HttpRequest, asked: Asked) -> HttpResponse:
    """List every answer by its first word, unless there are too many for one page."""
    query = replace(asked.query, offset=0, one_more=False)
    try:
        result = solve(request, asked, query)
        count = result.total if asked.missing and result.total else 0
        fits = 0 < count <= MOST_ON_ONE_PAGE
        whole = solve(request, asked, _shortest(query, count)) if fits else Result()
    except LIMITS as error:
        return render_board(request, asked, "board/every_answer.html", error)
    return render_board(
        request,
        asked,
        "board/every_answer.html",
        result=result,
        most=MOST_TO_DOWNLOAD,
        groups=by_first_word(whole.answers, asked.source.language),
        words=[word for answer in whole.answers for word in answer.found],
        has_perfect=any(answer.is_perfect for answer in whole.answers),
        text=as_text(asked.board, asked.source, query, whole),
    )


@require_safe
def download_answers(request: HttpRequest, sides: str) -> HttpResponse:
    """Send every answer as text, or the shortest if there are too many."""
    asked = what_was_asked(AnswersForm(request.GET.dict() | {"sides": sides}))
    query = _shortest(asked.query, MOST_TO_DOWNLOAD)
    text = as_text(asked.board, asked.source, query, solve(request, asked, query))
    headers = {"Content-Disposition": content_disposition_header(True, f"{asked.board}.txt")}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


def _shortest(query: Query, count: int) -> Query:
    return replace(query, order=Order.SHORTEST, offset=0, limit=count, one_more=False)


@require_POST
def reject_word(request: HttpRequest, sides: str) -> HttpResponse:
    """Report that the game rejected a word, and go back to the same page without it."""
    form = RejectionForm(request.GET.dict() | request.POST.dict() | {"sides": sides})
    asked = what_was_asked(form)
    board, source, query = asked.board, asked.source, asked.query
    word, page, changes = asked.data["rejected"], asked.data["page"] or 1, {}
    if word == query.containing:  # the list that was narrowed to that word is gone
        changes["word"], page = "", 1
    if word not in query.exclude:
        exclude = parse_words(",".join((*query.exclude, word)), source.language)  # not too many
        query, changes["exclude"] = replace(query, exclude=exclude), ",".join(exclude)
        _report(request, board, source, word)
    if "hints" in request.GET:
        carried = asked.carrying(**changes)
        return redirect(reverse("play", args=[board], query=carried, fragment="hints"))
    with suppress(*LIMITS):
        page = page if page == 1 else min(page, _pages_of(request, asked, query))
    carried = asked.carrying(**changes, page=str(page) if page > 1 else "")
    return redirect(reverse("puzzle", args=[board], query=carried))


def _pages_of(request: HttpRequest, asked: Asked, query: Query) -> int:
    """Return how many pages the answers fill. Those of one word more are read up to the query's."""
    if query.one_more:
        query = replace(query, offset=0, limit=query.offset + 1)
    result = solve(request, asked, query)
    return math.ceil((result.total or len(result.answers)) / PAGE_SIZE)


def _report(request: HttpRequest, board: Board, source: Source, word: str) -> None:
    """Count a report, if one of our lists could have offered the word. Staff are spared others."""
    item = f"{board.identity} {word} {source.language.code}"
    charge(request, Rate.REPORTS, item)
    if source.is_official or not (board.can_play(word) and source.lexicon.word(word)):
        return
    with ignore_database_errors("store a report"), impatient_transaction():
        if is_first_time(request, Rate.REPORTS, item):
            latest = {"last_board": str(board), "last_reported_at": timezone.now()}
            reports = Report.objects.filter(word=word, language_code=source.language.code)
            reports.get_or_create(word=word, language_code=source.language.code, defaults=latest)
            reports.update(count=F("count") + 1, **latest)
