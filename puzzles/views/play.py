"""The page to play on, with its hints. Without its script, it is a form for the words played."""

import base64
import struct
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.answers import trust_notes
from puzzles.forms.asked import Asked
from puzzles.forms.board import PlayForm
from puzzles.models import Kind
from puzzles.play import advice, leads
from puzzles.play.finishes import compare_finish, line_to_post, review_of, with_better_word
from puzzles.play.game import Game
from puzzles.play.hints import Hints
from puzzles.play.old_hints import converted
from puzzles.play.taken_hints import (
    CHECKS,
    GRID,
    TakenHints,
    answer_id,
    checksum,
    parse_solved,
    write_solved,
)
from puzzles.puzzle_of_the_day import latest_puzzle
from puzzles.rate_limits import metered
from puzzles.refusals import LIMITS
from puzzles.sheet_links import NO_SHEET
from puzzles.solving import ListWords
from puzzles.views.board import board_page, render_board, solve
from solver.engine.board import broken_rule
from solver.engine.languages import PLAIN_FORMS
from solver.engine.shapes import notation_of


@board_page(PlayForm)
def play_page(request: HttpRequest, asked: Asked) -> HttpResponse:
    """Show the board with its hints or its finish. The script asks for that part alone."""
    game, source, is_part = _game_of(request, asked), asked.source, asked.data["part"]
    template = "board/progress.html" if is_part else "board/play.html"
    own = (word for word in game.played if word not in asked.data["sheet"].words)
    trusted = [word for word in own if not (source.is_official or source.lexicon.word(word))]
    remarks, script_data = trust_notes(source, trusted), None
    try:
        script_data = None if is_part else _script_data(request, asked, trusted)
        whole = game.whole_board if game.solved or not asked.missing else None
        panel: dict[str, Any] = (_hints if asked.missing else _finish)(game, asked) | {
            "whole": whole
        }
    except LIMITS as error:  # the player keeps the hints, and can go on playing
        panel = {"refusal": error, "taken": game.taken}
    return render_board(request, asked, template, script_data=script_data, remarks=remarks, **panel)


def _game_of(request: HttpRequest, asked: Asked) -> Game:
    query, data = asked.query, asked.data
    taken, solved = TakenHints.parse(data["kept"]), parse_solved(data["solved"])
    # Once the pupil has found the sheet's answer, a new game is an ordinary one.
    is_done = asked.missing and answer_id(data["sheet"].words) in solved
    sheet, search = NO_SHEET if is_done else data["sheet"], partial(solve, request, asked)
    return Game(
        asked.board, asked.source, query.played, query.exclude, taken, solved, search, sheet
    )


def _hints(game: Game, asked: Asked) -> dict[str, Any]:
    """Take the hints that the request names, and return what the panel shows."""
    before = Hints(game)
    if before.are_begun and before.target:
        taken = converted(game.taken, before.target.words, len(game.played))
        before = Hints(replace(game, taken=taken))
    # No hint is spent on a game whose words were mistyped.
    names = [] if "played" in asked.faults else asked.data["hints"].split(",")
    hints = reduce(Hints.after, names, before)
    taken, tiles = hints.game.taken, hints.tiles
    said = advice.advice_for(hints) if hints.are_begun else None
    way = hints.unfair_way if hints.are_begun and (said or not hints.offer) else None
    checked = None
    if word := asked.data["check"]:
        fault = broken_rule(game.board, word)
        checked = leads.Verdict(fault) if fault else leads.check(game, word)
        taken = taken if fault else taken.plus(CHECKS, [word])
    return {
        "hints": hints,
        "advice": said,
        "unfair": way and (len(way.words), advice.why_unfair(way, game.source)),
        "drawn": tiles.given_words if tiles else game.played,
        "fresh": tiles and tiles.shown - (before.tiles.shown if before.tiles else set()),
        "checked": checked,
        "grid": taken.has(GRID) and advice.grid_of(game),
        "taken": taken,
        "carried": asked.carrying(kept=str(taken)),
    }


def _finish(game: Game, asked: Asked) -> dict[str, Any]:
    """Return the result. Its count of hints is settled when the finish is first seen."""
    own_id, whole = answer_id(game.played), game.whole_board
    if (hint_count := game.solved.get(own_id)) is None:
        hint_count = game.taken.count(ignoring=game.solved.keys() - {own_id})  # of other finishes
    solved = write_solved({**game.solved, own_id: hint_count})
    game = replace(game, taken=with_better_word(game, asked.data["hints"]))
    return {
        "review": review_of(game, asked.data["tried"]),
        "comparison": compare_finish(game.played, whole, game.source, game.sheet.words),
        "line": line_to_post(game.board, game.source, whole),
        "notation": notation_of(game.played),
        "hint_count": hint_count,
        "taken": game.taken,
        "carried": asked.carrying(solved=solved, kept=str(game.taken)),
    }


@require_safe
def go_to_today(request: HttpRequest) -> HttpResponse:
    """Redirect to playing today's board, or else the latest, or else one that is made now."""
    puzzle = latest_puzzle()
    return redirect(puzzle.play_url if puzzle else reverse("make", query={"play": 1}))


def _script_data(request: HttpRequest, asked: Asked, trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request, and for the history."""
    board, source, puzzle = asked.board, asked.source, asked.source.puzzle
    playable = source.dictionary.split() or metered(request, ListWords(source, board))
    checksums = sorted(map(checksum, {*playable, *asked.data["sheet"].words}))
    return {
        "sides": board.sides,
        "identity": board.identity,
        "isOfficial": source.is_official,
        "alphabet": source.language.alphabet,
        "plainForms": PLAIN_FORMS,
        "checksums": base64.b64encode(struct.pack(f">{len(checksums)}I", *checksums)).decode(),
        "trusted": [*trusted, *asked.data["own"]],
        "about": {
            "sides": str(board),
            "list": asked.data["list"],
            "day": puzzle.day.isoformat() if puzzle and puzzle.is_dated else "",
            "isDaily": bool(puzzle and puzzle.kind == Kind.DAILY),
            "sheet": asked.carried.get("sheet", ""),
            "isMade": asked.data["made"],
            "par": source.par or 0,
        },
    }
