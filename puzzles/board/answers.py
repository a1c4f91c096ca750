"""The page of a board's answers. All its state is in the address."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from puzzles.api.replies import trust_notes
from puzzles.board.asking import Asked, read_request
from puzzles.board.comparison import compare
from puzzles.board.context import board_page, doubt_about
from puzzles.board.drawing import draw
from puzzles.board.featured import featured_answers
from puzzles.board.forms import MAX_ONE_MORE_PAGE, AnswersForm
from puzzles.board.markup import answer_link, answer_words, legend
from puzzles.limits.metering import solve_for
from puzzles.limits.refusals import LIMITS
from puzzles.solving.sources import source_names
from puzzles.wording import counted
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.chain import broken_rule, missing_letters

ORDERS = {Order.FAMILIAR: "Familiar", Order.LIKELY: "Likeliest", Order.SHORTEST: "Shortest"}


class Choice(NamedTuple):
    label: str
    address: str
    is_current: bool


@require_safe
def answers_page(request: HttpRequest, sides: str) -> HttpResponse:
    asked = read_request(request, sides, AnswersForm)
    return board_page(request, asked, "board/answers.html", _context(request, asked))


def _context(request: HttpRequest, asked: Asked) -> dict[str, Any]:
    board, query = asked.board, asked.query
    context: dict[str, Any] = {"tab": "puzzle"}
    try:
        if missing_letters(board, query.played):
            context |= _answers_context(
                request, asked, solve_for(request, board, asked.source, query)
            )
        else:
            whole = solve_for(
                request, board, asked.source, Query(Order.FAMILIAR, exclude=query.exclude)
            )
            context["comparison"] = compare(query.played, whole, asked.source.puzzle)
            context["start_over"] = asked.address(request.path, played="")
    except LIMITS as error:
        context["refusal"] = error
    return context | _filters_context(asked, request.path)


def _answers_context(request: HttpRequest, asked: Asked, result: Result) -> dict[str, Any]:
    query, path, is_official = asked.query, request.path, asked.source.word_list is None
    page = asked.data["page"] or 1
    featured = [] if query.one_more or query.containing else featured_answers(asked, result)
    heads = [answer for answer, _ in featured]
    # A list that only says again what the head has said is left out.
    is_all_said = not query.offset and {a.words for a in result.answers} <= {a.words for a in heads}
    listed = () if is_all_said else result.answers
    shown = [*heads, *listed]
    drawn = _to_draw(asked, shown)
    is_in_list = asked.data["at"] != "head" and asked.data["show"] in [a.words for a in listed]
    chooser = asked.address(path, page=asked.data["page"], show="=").removesuffix("%3D")
    is_last = not result.has_more or (query.one_more and page == MAX_ONE_MORE_PAGE)
    return {
        "result": result,
        "heading": _heading(query, result),
        "drawing": draw(asked.board, drawn),
        "featured": [
            {
                "labels": " · ".join(labels),
                "words": answer_words(answer, is_official, linked=True),
                "address": f"{chooser}{','.join(answer.words)}",
                "is_drawn": answer.words == drawn,
            }
            for answer, labels in featured
        ],
        "rows": [
            (answer_words(answer, is_official, linked=True), True)
            if is_in_list and answer.words == drawn
            else (answer_link(answer, is_official, chooser), False)
            for answer in listed
        ],
        "first_number": str(query.offset + 1),
        "is_in_list": is_in_list,
        "rejectable": () if is_official else drawn[len(query.played) :],
        "legend": legend(
            (word for answer in shown for word in answer.found),
            is_official,
            perfect=any(answer.is_perfect for answer in shown),
        ),
        "remarks": [
            *trust_notes(asked.source, result.unlisted),
            *filter(None, [doubt_about(asked, result)]),
        ],
        "why_none": "" if result.answers or result.reason else _why_none(asked, result, page),
        "page": f"{page:,}",
        "previous_page": page > 1 and asked.address(path, page=page - 1),
        "next_page": not is_last and asked.address(path, page=page + 1),
    }


def _to_draw(asked: Asked, shown: list[Answer]) -> tuple[str, ...]:
    """The address may choose any answer on the page; a stale choice falls back to the first."""
    if asked.data["show"] in [answer.words for answer in shown]:
        return tuple(asked.data["show"])
    return next((answer.words for answer in shown if not answer.is_flagged), asked.query.played)


def _heading(query: Query, result: Result) -> str:
    answers = "Answers" if result.total is None else counted(result.total, "answer")
    narrowed = f" with {query.containing.upper()}" if query.containing else ""
    return f"{answers} of {counted(result.word_count or 0, 'word')}{narrowed}"


def _why_none(asked: Asked, result: Result, page: int) -> str:
    query, word = asked.query, asked.query.containing
    if page > 1:
        return f"The answers end before page {page:,}."
    if word and (fault := broken_rule(asked.board, word)):
        return fault
    if word in query.exclude:
        return f"You have left {word.upper()} out. Put it back to see its answers."
    if word and word not in query.played and asked.source.lexicon.find(word) is None:
        return f"{word.upper()} is not in the word list “{asked.source.name}”. Is it misspelt?"
    if query.one_more:
        return "There are none in which every word is needed."
    return f"{word.upper()} is playable, but in no answer so short. Try one word more."


def _filters_context(asked: Asked, path: str) -> dict[str, Any]:
    query, names = asked.query, source_names(asked.source.puzzle)
    orders = [
        Choice(label, asked.address(path, order=order), order is query.order)
        for order, label in ORDERS.items()
        # The game takes every word of its own dictionary, so none is likelier than another.
        if asked.source.word_list or order is not Order.LIKELY or order is query.order
    ]
    lengths = [
        Choice(label, asked.address(path, more=int(more)), more == query.one_more)
        for more, label in ((False, "Fewest words"), (True, "One word more"))
    ]
    lists = [Choice(n, asked.address(path, list=n), n == asked.source.name) for n in names]
    switches = {"Order": orders, "Length": lengths, "Word list": lists}
    return {
        "switches": [(name, choices) for name, choices in switches.items() if len(choices) > 1],
        "without_word": query.containing and asked.address(path, word=""),
    }
