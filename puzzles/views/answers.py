"""The page of a board's answers. All its state is in the address."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from puzzles.forms.board import MAX_ONE_MORE_PAGE, AnswersForm
from puzzles.services.comparison import compare_finish
from puzzles.services.featured import featured_answers
from puzzles.services.notes import explain_empty_list, trust_notes, typo_warning
from puzzles.solving.sources import source_names
from puzzles.web.board_page import render_board_page
from puzzles.web.board_request import BoardRequest, read_board_request
from puzzles.web.metering import metered_solve
from puzzles.web.refusals import LIMITS
from solver.engine.answers import Order, Query, Result
from solver.engine.board import missing_letters


@require_safe
def answers_page(request: HttpRequest, sides: str) -> HttpResponse:
    wanted = read_board_request(request, sides, AnswersForm)
    board, source, query = wanted.board, wanted.source, wanted.query
    lists = source_names(board, source.puzzle)
    is_usual_list = lists[:1] == [source.name]
    context: dict[str, Any] = {
        "lists": lists,
        "has_options": query.one_more or query.containing or not is_usual_list,
    }
    try:
        if missing_letters(board, query.played):
            context |= _answers_context(wanted, metered_solve(request, board, source, query))
        else:
            whole_board = Query(Order.FAMILIAR, exclude=query.exclude)
            result = metered_solve(request, board, source, whole_board)
            context["comparison"] = compare_finish(query.played, result, source.puzzle)
    except LIMITS as error:
        context["refusal"] = error
    return render_board_page(request, wanted, "board/answers.html", context)


def _answers_context(wanted: BoardRequest, result: Result) -> dict[str, Any]:
    board, source, query, data = wanted.board, wanted.source, wanted.query, wanted.data
    featured = [] if query.one_more or query.containing else featured_answers(source, query, result)
    heads = [answer for answer, _ in featured]
    # A list that only says again what the head has said is left out.
    is_all_said = not query.offset and {a.words for a in result.answers} <= {a.words for a in heads}
    listed = () if is_all_said else result.answers
    shown = [*heads, *listed]
    # The address may choose any answer on the page. A stale choice falls back to the first.
    drawable = [a for a in shown if a.words == data["show"]] + [
        a for a in shown if not a.is_flagged
    ]
    drawn = drawable[0].words if drawable else query.played
    is_chosen_in_list = data["at"] != "head" and drawn == data["show"]
    is_in_list = drawn in [a.words for a in listed] and (
        is_chosen_in_list or drawn not in [a.words for a in heads]
    )
    page, is_empty = data["page"] or 1, not (result.answers or result.reason)
    is_cut = result.has_more and query.one_more and page == MAX_ONE_MORE_PAGE
    return {
        "result": result,
        "featured": featured,
        "listed": listed,
        "drawn": drawn,
        "is_in_list": is_in_list,
        "rejectable": () if source.is_official else drawn[len(query.played) :],
        "words": [word for answer in shown for word in answer.found],
        "has_flagged": any(answer.is_flagged for answer in shown),
        "remarks": trust_notes(source, result.unlisted),
        "warning": typo_warning(board, source, query, result),
        "why_empty": explain_empty_list(board, source, query) if is_empty else "",
        "page": page,
        "has_next": result.has_more and not is_cut,
        "cut_after": query.offset + len(listed) if is_cut else None,
    }
