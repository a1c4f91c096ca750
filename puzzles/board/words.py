"""The page of a board's playable words."""

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from puzzles.board.asking import Asked, read_request
from puzzles.board.context import board_page
from puzzles.board.forms import WordsForm
from puzzles.board.markup import legend, word_links
from puzzles.limits.metering import playable_for
from puzzles.limits.refusals import LIMITS
from puzzles.wording import counted
from solver.engine.playable import Playable

WORDS_PER_PAGE = 120
FILTERS = {"starts": "Starts with", "ends": "Ends with", "contains": "Contains"}


@require_safe
def words_page(request: HttpRequest, sides: str) -> HttpResponse:
    asked = read_request(request, sides, WordsForm)
    return board_page(request, asked, "board/words.html", _context(request, asked))


def _context(request: HttpRequest, asked: Asked) -> dict[str, Any]:
    typed = request.GET.dict() | {"starts": asked.data["letter"] or request.GET.get("starts", "")}
    context: dict[str, Any] = {
        "tab": "words",
        "filters": [
            (name, label, typed.get(name, ""), asked.faults.get(name))
            for name, label in FILTERS.items()
        ],
        "others": {name: value for name, value in asked.carried.items() if name not in FILTERS},
    }
    try:
        words = playable_for(request, asked.board, asked.source)
        context |= _words_context(asked, request.path, words)
    except LIMITS as error:
        context["refusal"] = error
    return context


def _words_context(asked: Asked, path: str, playable: Playable) -> dict[str, Any]:
    data, is_official = asked.data, asked.source.word_list is None
    starts, ends = data["letter"].lower() or "".join(data["starts"]), "".join(data["ends"])
    texts = [text for text in playable.texts() if text not in asked.query.exclude]
    matches = [text for text in texts if text.startswith(starts) and text.endswith(ends)]
    for run in data["contains"]:
        matches = [text for text in matches if run in text]
    matches.sort(key=len)
    matches.sort(key=itemgetter(0))
    page = Paginator(matches, WORDS_PER_PAGE).get_page(data["page"])
    words = playable.words(page.object_list)
    firsts = Counter(map(itemgetter(0), texts))
    is_narrowed = starts or ends or data["contains"]
    return {
        "heading": f"{len(matches):,} of " * bool(is_narrowed)
        + counted(len(texts), "playable word"),
        "firsts": [
            (first.upper(), f"{count:,}", asked.address(path, starts=first), first == starts)
            for first, count in firsts.items()
        ],
        "groups": [
            (
                first.upper(),
                [
                    (str(length), word_links(run, is_official))
                    for length, run in groupby(group, key=lambda word: len(word.text))
                ],
            )
            for first, group in groupby(words, key=lambda word: word.text[0])
        ],
        "legend": legend(words, is_official),
        "without_filters": is_narrowed and asked.address(path, **dict.fromkeys(FILTERS, "")),
        "page": f"{page.number:,} of {page.paginator.num_pages:,}",
        "previous_page": page.has_previous()
        and asked.address(path, starts=starts, page=page.number - 1),
        "next_page": page.has_next() and asked.address(path, starts=starts, page=page.number + 1),
    }
