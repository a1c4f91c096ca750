"""The page to play on. Without its script, it is a form for the words played."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.api.replies import trust_notes
from puzzles.board.asking import Asked, read_request, with_query
from puzzles.board.comparison import compare, notation
from puzzles.board.context import board_page
from puzzles.board.forms import PlayForm
from puzzles.board.hinting import hints_context, opening_controls
from puzzles.board.prints import packed_prints, print_of
from puzzles.limits.metering import playable_for, solve_for
from puzzles.limits.refusals import LIMITS
from solver.engine.answers import Order, Query, Result
from solver.engine.chain import missing_letters
from solver.engine.making import Difficulty

NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five"}


@require_safe
def play_page(request: HttpRequest, sides: str, *, trusting: bool = False) -> HttpResponse:
    """With `trusting`, a word that one of our lists lacks is taken without asking."""
    asked = read_request(request, sides, PlayForm)
    own_list = asked.data["list"] if asked.source.word_list else ""
    context: dict[str, Any] = {
        "tab": "play",
        "new_board": with_query(reverse("make"), {"play": 1, "list": own_list}),
        "difficulties": list(Difficulty),
    }
    try:
        texts = playable_for(request, asked.board, asked.source).texts()
        unlisted = [word for word in asked.query.played if word not in texts]
        doubted = [] if trusting else [word for word in unlisted if word not in asked.data["trust"]]
        if doubted:
            trust = ",".join((*asked.data["trust"], doubted[0]))
            context["game_took_it"] = asked.address(request.path, trust=trust)
            fault = f"{doubted[0].upper()} is not in our word list."
            asked = asked.up_to(asked.query.played.index(doubted[0]), fault)
        trusted = [word for word in unlisted if word in asked.query.played]
        context["remarks"] = trust_notes(asked.source, trusted)
        if not asked.data["part"]:
            context["game"] = _game(asked, texts, trusted)
        context |= _progress_context(request, asked, is_all_listed=not trusted)
    except LIMITS as error:
        context |= {"refusal": error, **opening_controls(request, asked)}
    template = "board/progress.html" if asked.data["part"] else "board/play.html"
    return board_page(request, asked, template, context)


def _game(asked: Asked, texts: list[str], trusted: list[str]) -> dict[str, Any]:
    """What the script needs to judge a word with no request."""
    return {
        "sides": asked.board.sides,
        "identity": asked.board.identity,
        "isOfficial": asked.source.word_list is None,
        "prints": packed_prints(texts),
        "trusted": trusted,
        "played": asked.data["played"],
    }


def _progress_context(request: HttpRequest, asked: Asked, is_all_listed: bool) -> dict[str, Any]:
    board, played = asked.board, asked.query.played
    is_finished = not missing_letters(board, played)
    context = {} if is_finished else hints_context(request, asked)
    if is_finished or asked.data["found"]:
        query = Query(Order.FAMILIAR, exclude=asked.query.exclude)
        result = solve_for(request, board, asked.source, query)
        context["collection"] = _collection(result)
    if is_finished:
        context |= {
            "comparison": compare(played, result, asked.source.puzzle),
            "notation": notation(played),
            "counts": is_all_listed and len(played) == result.word_count,
            "hints_taken": len([*filter(None, asked.data["hints"].split(","))]),
            "start_over": asked.address(request.path, played=""),
            "answers": asked.address(reverse("puzzle", args=[board]), played=""),
        }
    return context


def _collection(result: Result) -> dict[str, Any]:
    """The answers there are to find, with none of their letters."""
    if not result.word_count:
        return {}
    return {
        "total": str(result.total),
        "words": str(result.word_count),
        "kind": f"{NUMBERS.get(result.word_count, result.word_count)}-word",
        "masks": [
            (
                str(print_of(" ".join(answer.words))),
                " ".join("•" * len(word) for word in answer.words),
            )
            for answer in result.answers
        ],
    }
