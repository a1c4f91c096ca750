"""What every page of a board shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from puzzles.board.asking import Asked, with_query
from puzzles.board.drawing import draw
from puzzles.limits.refusals import with_status_of
from puzzles.models import Kind
from puzzles.wording import short_date
from solver.engine.answers import Result
from solver.engine.chain import missing_letters

TABS = {"play": "Play and hints", "puzzle": "Answers", "words": "All words"}
GAME_WORDS = 2


def board_page(
    request: HttpRequest, asked: Asked, template: str, context: dict[str, Any]
) -> HttpResponse:
    """A `refusal` in the context is shown among the page's controls, and gives its status."""
    context = _board_context(request, asked, context["tab"]) | context
    response = render(request, template, context, status=400 if asked.faults else 200)
    return with_status_of(context["refusal"], response) if context.get("refusal") else response


def doubt_about(asked: Asked, result: Result) -> str:
    """Why a board that looks like the game's may take more words here than the game's do."""
    query = asked.query
    is_open = not (query.played or query.exclude or query.one_more)
    takes_more = result.word_count is None or result.word_count > GAME_WORDS
    puzzle = asked.source.puzzle
    is_like_the_games = not asked.board.notes() and not (puzzle and puzzle.kind == Kind.DAILY)
    if not (is_open and takes_more and asked.source.word_list and is_like_the_games):
        return ""
    return (
        "The game\u2019s boards have a two-word answer. If this is one of them, "
        "a letter may be mistyped, or our list may lack a word."
    )


def _board_context(request: HttpRequest, asked: Asked, tab: str) -> dict[str, Any]:
    board, query = asked.board, asked.query
    paths = {name: reverse(name, args=[board]) for name in TABS}
    return {
        "board": board,
        "path": request.path,
        "played": query.played,
        "drawing": draw(board, query.played),
        "list_name": asked.source.name,
        "is_estimate": asked.source.word_list is not None,
        "typed": request.GET.dict(),
        "faults": asked.faults,
        "carried": asked.carried,
        "missing": " ".join(missing_letters(board, query.played)).upper(),
        "tabs": [(asked.address(paths[name]), label, name == tab) for name, label in TABS.items()],
        "edit": with_query(reverse("home"), {"sides": board.title}),
        "reject_address": asked.address(reverse("reject", args=[board]), hints=int(tab == "play")),
        "notes": board.notes(),
        # These links carry no hints, which would now be about another answer.
        "left_out": [
            (word.upper(), asked.address(request.path, exclude=_without(word, query.exclude)))
            for word in query.exclude
        ],
        **_day_context(asked, tab),
    }


def _day_context(asked: Asked, tab: str) -> dict[str, Any]:
    puzzle = asked.source.puzzle
    if not puzzle or not puzzle.is_dated:
        return {}
    links = [
        other and (other.spoiler_free_url if tab == "puzzle" else other.play_url)
        for other in asked.neighbours
    ]
    return {
        "origin": (puzzle.par and f"Par {puzzle.par}") if puzzle.is_official else Kind.DAILY.label,
        "day": f"{puzzle.day:%a}, {short_date(puzzle.day)}",
        "month": reverse("month", args=[puzzle.day.year, puzzle.day.month]),
        "previous": links[0],
        "next": links[1],
    }


def _without(word: str, words: tuple[str, ...]) -> str:
    return ",".join(other for other in words if other != word)
