"""What a board's pages share, and the page of its words. All their state is in the address."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.forms.asked import Asked, what_was_asked
from puzzles.forms.board import WORD_FILTERS, PageForm, WordsForm
from puzzles.gameday import parse_span
from puzzles.puzzle_of_the_day import neighbours
from puzzles.rate_limits import metered
from puzzles.refusals import LIMITS, with_status_of
from puzzles.solving import ListWords, Solve
from solver.engine.answers import Query, Result

WORDS_PER_PAGE = 120

Page = Callable[[HttpRequest, Asked], HttpResponse]
View = Callable[[HttpRequest, str], HttpResponse]


def board_page(form_class: type[PageForm]) -> Callable[[Page], View]:
    """Give a view what was asked of it. Another spelling of the board is sent to the usual one."""

    def decorate(page: Page) -> View:
        @require_safe
        @wraps(page)
        def view(request: HttpRequest, sides: str) -> HttpResponse:
            asked = what_was_asked(form_class(request.GET.dict() | {"sides": sides}))
            if str(asked.board) == sides:
                return page(request, asked)
            address = reverse(_page_name(request), args=[asked.board], query=request.GET)
            return redirect(address, permanent=parse_span(sides) is None)

        return view

    return decorate


def render_board(
    request: HttpRequest, asked: Asked, template: str, refusal: Exception | None = None, **own: Any
) -> HttpResponse:
    """Render one of a board's pages. If its search was refused, the page itself says why."""
    puzzle = asked.source.puzzle if asked.source.puzzle and asked.source.puzzle.is_dated else None
    shared = {
        "page_name": _page_name(request),
        "language": asked.source.language,
        "missing": asked.missing,
        "drawn": asked.query.played,
        "puzzle": puzzle,
        "other_days": neighbours(puzzle.day, puzzle.day) if puzzle else {},
        "refusal": refusal,
    }
    status = 400 if asked.faults else 200
    response = render(request, template, vars(asked) | shared | own, status=status)
    return with_status_of(refusal, response) if refusal else response


def solve(request: HttpRequest, asked: Asked, query: Query) -> Result:
    return metered(request, Solve(asked.source, asked.board, query))


@board_page(WordsForm)
def words_page(request: HttpRequest, asked: Asked) -> HttpResponse:
    try:
        texts = metered(request, ListWords(asked.source, asked.board, asked.query.exclude))
    except LIMITS as error:
        return render_board(request, asked, "board/words.html", error)
    data = asked.data
    starts, ends = "".join(data["starts"]), "".join(data["ends"])
    fitting = [t for t in texts if t.endswith(ends) and all(r in t for r in data["contains"])]
    sort_key = asked.source.language.sort_key
    fitting.sort(key=lambda text: (sort_key(text[0]), text[0], len(text), sort_key(text)))
    matches = [text for text in fitting if text.startswith(starts)]
    page = Paginator(matches, WORDS_PER_PAGE).get_page(data["page"])
    words = list(filter(None, map(asked.source.lexicon.word, page)))
    runs = groupby(words, lambda word: (word.text[0], len(word.text)))
    return render_board(
        request,
        asked,
        "board/words.html",
        filters=WORD_FILTERS,
        total=len(texts),
        is_narrowed=starts or ends or data["contains"],
        starts=starts,
        first_letters=Counter(text[0] for text in fitting).items(),
        words=words,
        runs=[(key, list(run)) for key, run in runs],
        page=page,
    )


def _page_name(request: HttpRequest) -> str:
    return getattr(request.resolver_match, "url_name", "")
