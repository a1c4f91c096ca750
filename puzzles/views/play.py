"""The page to play on, with its hints. Without its script, it is a form for the words played."""

import base64
import struct
from dataclasses import replace
from functools import reduce
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.answers import trust_notes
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
from puzzles.sheet_links import NO_SHEET
from puzzles.views.board import BoardPage
from solver.engine.board import broken_rule
from solver.engine.languages import PLAIN_FORMS
from solver.engine.shapes import notation_of


class PlayPage(BoardPage[PlayForm]):
    form_class = PlayForm
    template_name = "board/play.html"
    optional_names = (
        *BoardPage.optional_names,
        "game",
        "whole",
        "advice",
        "unfair",
        "checked",
        "grid",
    )

    def fill(self, context: dict[str, Any], form: PlayForm) -> None:
        source, query, data = form.source, form.query, form.cleaned_data
        taken = context["taken"] = TakenHints.parse(data["kept"])  # stands if a search is refused
        solved = parse_solved(data["solved"])
        # Once the pupil has found the sheet's answer, a new game is an ordinary one.
        is_done = context["missing"] and answer_id(data["sheet"].words) in solved
        sheet = NO_SHEET if is_done else data["sheet"]
        game = Game(
            form.board, source, query.played, query.exclude, taken, solved, self.solve, sheet
        )
        own = (word for word in query.played if word not in data["sheet"].words)
        trusted = [word for word in own if not (source.is_official or source.lexicon.word(word))]
        context |= {
            "is_a_sheet": bool(data["sheet"].words),
            "doubted": form.doubted,
            "remarks": trust_notes(source, trusted),
        }
        if data["part"]:
            self.template_name = "board/progress.html"
        else:
            playable = source.dictionary.split() or self.playable_words()
            context["game"] = _game_data(form, playable, trusted)
        if solved or not context["missing"]:
            context["whole"] = game.whole_board
        context |= _hints(game, form) if context["missing"] else _finish(game, form)
        form.carry("kept", str(context["taken"]))


def _hints(game: Game, form: PlayForm) -> dict[str, Any]:
    """Take the hints that the request names, and return what the panel shows."""
    before = Hints(game)
    if before.are_begun and before.target:
        taken = converted(game.taken, before.target.words, len(game.played))
        before = Hints(replace(game, taken=taken))
    # No hint is spent on a game whose words were mistyped.
    names = [] if "played" in form.faults else form.cleaned_data["hints"].split(",")
    hints = reduce(Hints.after, names, before)
    taken = hints.game.taken
    shown: dict[str, Any] = {"hints": hints, "grid": taken.has(GRID) and advice.grid_of(game)}
    if hints.are_begun:
        shown["advice"] = advice.advice_for(hints)
        if (shown["advice"] or not hints.offer) and (way := hints.unfair_way):
            shown["unfair"] = len(way.words), advice.why_unfair(way, game.source)
    if tiles := hints.tiles:
        shown["drawn"] = tiles.given_words
        shown["fresh"] = tiles.shown - (before.tiles.shown if before.tiles else set())
    if word := form.cleaned_data["check"]:
        fault = broken_rule(game.board, word)
        shown["checked"] = leads.Verdict(fault) if fault else leads.check(game, word)
        taken = taken if fault else taken.plus(CHECKS, [word])
    return shown | {"taken": taken}


def _finish(game: Game, form: PlayForm) -> dict[str, Any]:
    """Return the result. Its count of hints is settled when the finish is first seen."""
    own_id, whole = answer_id(game.played), game.whole_board
    if (hint_count := game.solved.get(own_id)) is None:
        hint_count = game.taken.count(ignoring=game.solved.keys() - {own_id})  # of other finishes
    form.carry("solved", write_solved({**game.solved, own_id: hint_count}))
    game = replace(game, taken=with_better_word(game, form.cleaned_data["hints"]))
    return {
        "review": review_of(game, form.cleaned_data["tried"]),
        "comparison": compare_finish(game.played, whole, game.source, game.sheet.words),
        "line": line_to_post(game.board, game.source, whole),
        "notation": notation_of(game.played),
        "hint_count": hint_count,
        "taken": game.taken,
    }


@require_safe
def go_to_today(request: HttpRequest) -> HttpResponse:
    """Redirect to playing today's board, or else the latest, or else one that is made now."""
    puzzle = latest_puzzle()
    return redirect(puzzle.play_url if puzzle else reverse("make", query={"play": 1}))


def _game_data(form: PlayForm, playable: list[str], trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request, and for the history."""
    board, source, puzzle = form.board, form.source, form.source.puzzle
    checksums = sorted(map(checksum, {*playable, *form.cleaned_data["sheet"].words}))
    return {
        "sides": board.sides,
        "identity": board.identity,
        "isOfficial": source.is_official,
        "alphabet": source.language.alphabet,
        "plainForms": PLAIN_FORMS,
        "checksums": base64.b64encode(struct.pack(f">{len(checksums)}I", *checksums)).decode(),
        "trusted": [*trusted, *form.cleaned_data["own"]],
        "about": {
            "sides": str(board),
            "list": form.cleaned_data["list"],
            "day": puzzle.day.isoformat() if puzzle and puzzle.is_dated else "",
            "isDaily": bool(puzzle and puzzle.kind == Kind.DAILY),
            "sheet": form.data.get("sheet", ""),
            "isMade": form.cleaned_data["made"],
            "par": source.par or 0,
        },
    }
