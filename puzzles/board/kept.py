"""Pages that this process has lately drawn, under a key of everything that they show."""

import secrets
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from puzzles import gameday
from puzzles.board.asking import Asked
from puzzles.board.context import board_page
from puzzles.solving import recent
from puzzles.solving.sources import source_names

TOKEN_STAND_IN = secrets.token_hex()  # each visitor has a CSRF token of their own


def kept_page(
    request: HttpRequest,
    asked: Asked,
    template: str,
    context_of: Callable[[HttpRequest, Asked], dict[str, Any]],
) -> HttpResponse:
    key = _key(request, asked)
    if content := caches["pages"].get(key):
        response = HttpResponse(content)
    else:
        context = context_of(request, asked) | {"csrf_token": TOKEN_STAND_IN}
        response = board_page(request, asked, template, context)
        if response.status_code == 200 and not settings.DEBUG:
            caches["pages"].set(key, response.content)
    if TOKEN_STAND_IN in response.text:
        response.content = response.text.replace(TOKEN_STAND_IN, get_token(request))
    return response


def _key(request: HttpRequest, asked: Asked) -> str:
    source, puzzle = asked.source, asked.source.puzzle
    return recent.key_of(
        request.build_absolute_uri(),
        gameday.today(),
        (source.stamp, source.dictionary, source_names(puzzle)),
        puzzle and (puzzle.kind, puzzle.day, puzzle.par, puzzle.editor_answer),
        [other and (other.sides, other.day) for other in asked.neighbours],
    )
