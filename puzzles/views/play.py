"""The page to play on, with its hints. Without its script, it is a form for the words played."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from puzzles.forms.board import PlayForm
from puzzles.services.checksums import checksum, pack_checksums
from puzzles.services.comparison import compare_finish, notation
from puzzles.services.hint_panel import HintPanel, Solve, check_word, give_hints
from puzzles.services.notes import trust_notes
from puzzles.web.board_page import render_board_page
from puzzles.web.board_request import BoardRequest, read_board_request
from puzzles.web.metering import metered_playable, metered_solve
from puzzles.web.refusals import LIMITS
from solver.engine.answers import Order, Query, Result
from solver.engine.chain import missing_letters
from solver.engine.making import Difficulty


@require_safe
def play_page(request: HttpRequest, sides: str, *, trusting: bool = False) -> HttpResponse:
    """Show the game. With `trusting`, a word that our list lacks is taken without asking."""
    wanted = read_board_request(request, sides, PlayForm)
    board, source, data = wanted.board, wanted.source, wanted.data
    new_board = QueryDict("play=1", mutable=True)
    if data["list"] and not source.is_official:
        new_board["list"] = data["list"]
    context: dict[str, Any] = {"new_board": new_board, "difficulties": list(Difficulty)}
    try:
        texts = metered_playable(request, board, source).texts()
        unlisted = [word for word in wanted.query.played if word not in texts]
        if not trusting and (word := next((w for w in unlisted if w not in data["trust"]), "")):
            wanted.stop_at(data["played"].index(word), f"{word.upper()} is not in our word list.")
            context["doubted"] = word
        trusted = [word for word in unlisted if word in wanted.query.played]
        context["remarks"] = trust_notes(source, trusted)
        if not data["part"]:
            context["game"] = _game_data(wanted, texts, trusted)
        solve = partial(metered_solve, request, board, source)
        if missing_letters(board, wanted.query.played):
            context |= _hints_context(wanted, solve)
        else:
            context |= _finish_context(wanted, solve, is_all_listed=not trusted)
    except LIMITS as error:
        context |= {"refusal": error, "hints": HintPanel()}
    template = "board/progress.html" if data["part"] else "board/play.html"
    return render_board_page(request, wanted, template, context)


def _game_data(wanted: BoardRequest, texts: list[str], trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request."""
    return {
        "sides": wanted.board.sides,
        "identity": wanted.board.identity,
        "isOfficial": wanted.source.is_official,
        "checksums": pack_checksums(texts),
        "trusted": trusted,
        "played": wanted.data["played"],
    }


def _hints_context(wanted: BoardRequest, solve: Solve) -> dict[str, Any]:
    board, source, query, data = wanted.board, wanted.source, wanted.query, wanted.data
    hints = give_hints(
        board, source, query, solve, data["hints"], data["step"] or 0, data["target"]
    )
    checked = [check_word(board, source, query, solve, data["check"])] if data["check"] else []
    context = {
        "hints": hints,
        "given": [*hints.given, *checked],
        "is_tile_newest": hints.names and hints.names[-1].startswith("tile") and not checked,
        "drawn": query.played + hints.given_words,
        "rejectable": () if source.is_official else hints.given_words,
    }
    if data["found"]:
        context |= _collection_context(solve(Query(Order.FAMILIAR, exclude=query.exclude)))
    return context


def _finish_context(wanted: BoardRequest, solve: Solve, is_all_listed: bool) -> dict[str, Any]:
    played = wanted.query.played
    result = solve(Query(Order.FAMILIAR, exclude=wanted.query.exclude))
    return _collection_context(result) | {
        "comparison": compare_finish(played, result, wanted.source.puzzle),
        "notation": notation(played),
        "is_collected": is_all_listed and len(played) == result.word_count,
        "hints_taken": sum(map(bool, wanted.data["hints"].split(","))),
    }


def _collection_context(result: Result) -> dict[str, Any]:
    """Describe the answers that there are to find, with none of their letters."""
    masks = [
        (checksum(" ".join(answer.words)), " ".join("•" * len(word) for word in answer.words))
        for answer in result.answers
    ]
    return {"masks": masks, "total": result.total, "fewest": result.word_count}
