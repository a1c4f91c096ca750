"""The page of a board's playable words."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from puzzles.forms.board import WordsForm
from puzzles.web.board_page import render_board_page
from puzzles.web.board_request import BoardRequest, read_board_request
from puzzles.web.metering import metered_playable
from puzzles.web.refusals import LIMITS

WORDS_PER_PAGE = 120
FILTERS = {"starts": "Starts with", "ends": "Ends with", "contains": "Contains"}


@require_safe
def words_page(request: HttpRequest, sides: str) -> HttpResponse:
    wanted = read_board_request(request, sides, WordsForm)
    typed = request.GET.dict() | wanted.carried.dict()
    context: dict[str, Any] = {
        "filters": [(name, label, typed.get(name, "")) for name, label in FILTERS.items()]
    }
    try:
        context |= _words_context(wanted, metered_playable(request, wanted.board, wanted.source))
    except LIMITS as error:
        context["refusal"] = error
    return render_board_page(request, wanted, "board/words.html", context)


def _words_context(wanted: BoardRequest, playable: list[str]) -> dict[str, Any]:
    data = wanted.data
    starts, ends = "".join(data["starts"]), "".join(data["ends"])
    texts = [text for text in playable if text not in wanted.query.exclude]
    fitting = [t for t in texts if t.endswith(ends) and all(run in t for run in data["contains"])]
    matches = [text for text in fitting if text.startswith(starts)]
    matches.sort(key=lambda text: (text[0], len(text)))
    page = Paginator(matches, WORDS_PER_PAGE).get_page(data["page"])
    words = list(filter(None, map(wanted.source.lexicon.word, page.object_list)))
    return {
        "total": len(texts),
        "matches": len(matches),
        "is_narrowed": starts or ends or data["contains"],
        "starts": starts,
        "first_letters": Counter(text[0] for text in fitting).items(),
        "words": words,
        "groups": [(letter, [*run]) for letter, run in groupby(words, lambda word: word.text[0])],
        "page": page.number,
        "pages": page.paginator.num_pages,
        "has_next": page.has_next(),
    }
