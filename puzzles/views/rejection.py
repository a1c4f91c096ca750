"""Where a player says that the game rejected a word."""

import math
from contextlib import suppress
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from puzzles.forms.board import AnswersForm, RejectionForm
from puzzles.optional_writes import ignore_database_errors
from puzzles.services.reports import could_have_offered, report_word
from puzzles.web.board_request import BoardRequest, read_board_request
from puzzles.web.metering import metered_solve
from puzzles.web.rates import Rate, charge, is_first_time
from puzzles.web.refusals import LIMITS
from solver.engine.answers import PAGE_SIZE, Query
from solver.engine.spelling import parse_words


@require_POST
def reject_word(request: HttpRequest, sides: str) -> HttpResponse:
    """Report the word, and go back to the same page without it."""
    wanted = read_board_request(request, sides, AnswersForm)
    board, exclude, language = wanted.board, wanted.query.exclude, wanted.source.language
    word = RejectionForm(request.POST, language).valid_data()["rejected"]
    if word == wanted.query.containing:
        wanted.carry("word", "")
    if word not in exclude:
        exclude = parse_words(",".join((*exclude, word)), language)  # refuse now, if too many
        wanted.carry("exclude", ",".join(exclude))
        item = f"{board.identity} {word} {language.code}"
        charge(request, Rate.REPORTS, item)
        with ignore_database_errors("store a report"):
            is_genuine = could_have_offered(board, wanted.source, word)
            if is_genuine and is_first_time(request, Rate.REPORTS, item):
                report_word(board, word, language)
    if "hints" in request.GET:
        return redirect(reverse("play", args=[board], query=wanted.carried))
    if (page := _page_to_return_to(request, wanted, replace(wanted.query, exclude=exclude))) > 1:
        wanted.carry("page", str(page))
    return redirect(reverse("puzzle", args=[board], query=wanted.carried))


def _page_to_return_to(request: HttpRequest, wanted: BoardRequest, query: Query) -> int:
    """Return the page that the player was on, or the last one if the answers now end before it."""
    page: int = wanted.data["page"] or 1
    if query.containing in query.exclude:  # the list that was narrowed to that word is gone
        return 1
    if page > 1:
        with suppress(*LIMITS):
            result = metered_solve(request, wanted.board, wanted.source, query)
            if not result.answers:
                return math.ceil((result.total or 1) / PAGE_SIZE)
    return page
