"""The page to play on, with its hints. Without its script, it is a form for the words played."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.forms.board import PlayForm, read_hint_request
from puzzles.models import Puzzle
from puzzles.services.checksums import checksum, pack_checksums
from puzzles.services.comparison import compare_finish, notation
from puzzles.services.daily import todays_puzzle
from puzzles.services.hint_panel import HintPanel, HintRequest, check_word, give_hints
from puzzles.services.hint_record import CHECKS, HintRecord, answer_id
from puzzles.services.hint_targets import Solve
from puzzles.services.notes import trust_notes
from puzzles.web.board_page import render_board_page
from puzzles.web.board_request import BoardRequest, read_board_request
from puzzles.web.metering import metered_playable, metered_solve
from puzzles.web.refusals import LIMITS
from solver.engine.answers import Order, Query, Result
from solver.engine.board import broken_rule, missing_letters
from solver.engine.languages import PLAIN_FORMS, in_capitals
from solver.engine.making import Difficulty


@require_safe
def play_page(request: HttpRequest, sides: str) -> HttpResponse:
    """Show the game. It asks before it takes a word that our list lacks."""
    wanted = read_board_request(request, sides, PlayForm)
    board, source, data = wanted.board, wanted.source, wanted.data
    asked = read_hint_request(data)
    new_board = QueryDict("play=1", mutable=True)
    if data["list"] and not source.is_official:
        new_board["list"] = data["list"]
    context: dict[str, Any] = {"new_board": new_board, "difficulties": list(Difficulty)}
    try:
        texts = metered_playable(request, board, source)
        unlisted = [word for word in wanted.query.played if word not in texts]
        if word := next((w for w in unlisted if w not in data["trust"]), ""):
            wanted.stop_at(
                data["played"].index(word), f"{in_capitals(word)} is not in our word list."
            )
            context["doubted"] = word
        trusted = [word for word in unlisted if word in wanted.query.played]
        context["remarks"] = trust_notes(source, trusted)
        if not data["part"]:
            context["game"] = _game_data(wanted, texts, trusted)
        solve = partial(metered_solve, request, board, source)
        if missing_letters(board, wanted.query.played):
            context |= _hints_context(wanted, solve, asked)
        else:
            context |= _finish_context(wanted, solve, asked)
    except LIMITS as error:
        context |= {"refusal": error, "hints": HintPanel(asked.record)}
    template = "board/progress.html" if data["part"] else "board/play.html"
    return render_board_page(request, wanted, template, context)


@require_safe
def go_to_today(request: HttpRequest) -> HttpResponse:
    """Redirect to playing today's board, or else the latest, or else one that is made now."""
    if puzzle := todays_puzzle() or Puzzle.objects.visible().dated().first():
        return redirect(puzzle.play_url)
    return redirect(reverse("make", query={"play": 1}))


def _game_data(wanted: BoardRequest, texts: list[str], trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request, and for the history."""
    puzzle = wanted.source.puzzle
    return {
        "sides": wanted.board.sides,
        "identity": wanted.board.identity,
        "isOfficial": wanted.source.is_official,
        "alphabet": wanted.source.language.alphabet,
        "plainForms": PLAIN_FORMS,
        "checksums": pack_checksums(texts),
        "trusted": trusted,
        "played": wanted.data["played"],
        "about": {
            "sides": str(wanted.board),
            "list": wanted.data["list"],
            "day": puzzle.day.isoformat() if puzzle and puzzle.is_dated else "",
            "par": (puzzle and puzzle.par) or 0,
        },
    }


def _hints_context(wanted: BoardRequest, solve: Solve, asked: HintRequest) -> dict[str, Any]:
    board, source, query, data = wanted.board, wanted.source, wanted.query, wanted.data
    hints = give_hints(board, source, query, solve, asked)
    checked = [check_word(board, source, query, solve, data["check"])] if data["check"] else []
    record = hints.record
    if checked and not broken_rule(board, data["check"]):
        record = record.plus(CHECKS, [data["check"]])
    context = _record_context(wanted, record) | {
        "hints": hints,
        "given": [*hints.given, *checked],
        "is_tile_newest": hints.names and hints.names[-1].startswith("tile") and not checked,
        "drawn": query.played + hints.given_words,
        "rejectable": () if source.is_official else hints.given_words,
    }
    if data["found"]:
        context |= _collection_context(solve(Query(Order.FAMILIAR, exclude=query.exclude)))
    return context


def _finish_context(wanted: BoardRequest, solve: Solve, asked: HintRequest) -> dict[str, Any]:
    played = wanted.query.played
    result = solve(Query(Order.FAMILIAR, exclude=wanted.query.exclude))
    wanted.carry("solved", ",".join(sorted(asked.solved | {answer_id(played)})))
    return {
        **_collection_context(result),
        **_record_context(wanted, asked.record),
        "comparison": compare_finish(played, result, wanted.source.puzzle),
        "notation": notation(played),
        # Hints that led to an earlier finish belong to that one.
        "hints_taken": asked.record.count(ignoring=asked.solved - {answer_id(played)}),
    }


def _record_context(wanted: BoardRequest, record: HintRecord) -> dict[str, Any]:
    wanted.carry("kept", str(record))
    return {"record": record}


def _collection_context(result: Result) -> dict[str, Any]:
    """Describe the answers that there are to find, with none of their letters."""
    masks = [
        (checksum(" ".join(answer.words)), " ".join("•" * len(word) for word in answer.words))
        for answer in result.answers
    ]
    return {"masks": masks, "total": result.total, "fewest": result.word_count}
