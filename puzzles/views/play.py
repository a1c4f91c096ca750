"""The page to play on, with its hints. Without its script, it is a form for the words played."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.answers import compare_finish, trust_notes
from puzzles.days import latest_puzzle
from puzzles.forms import PlayForm
from puzzles.hints import (
    CHECKS,
    HintPanel,
    HintRequest,
    answer_id,
    check_word,
    give_hints,
    pack_checksums,
)
from puzzles.views.board import BoardPage
from solver.engine.answers import Query
from solver.engine.board import broken_rule
from solver.engine.languages import PLAIN_FORMS
from solver.engine.making import Difficulty


class PlayPage(BoardPage[PlayForm]):
    form_class = PlayForm
    template_name = "board/play.html"

    def fill(self, context: dict[str, Any], form: PlayForm) -> None:
        source, data, asked = form.source, form.cleaned_data, form.hint_request()
        trusted = [
            w for w in form.query.played if not (source.is_official or source.lexicon.word(w))
        ]
        if data["part"]:
            self.template_name = "board/progress.html"
        else:
            context["game"] = _game_data(form, trusted)
        context |= {
            "doubted": form.doubted,
            "difficulties": list(Difficulty),
            "remarks": trust_notes(source, trusted),
            "hints": HintPanel(asked.record),
        }
        context |= self._hints(form, asked) if context["missing"] else self._finish(form, asked)
        form.carry("kept", str(context["record"]))
        if data["found"] or not context["missing"]:
            context["collection"] = self.solve(Query(exclude=form.query.exclude))

    def _hints(self, form: PlayForm, asked: HintRequest) -> dict[str, Any]:
        board, source, query, word = form.board, form.source, form.query, form.cleaned_data["check"]
        hints = give_hints(board, source, query, self.solve, asked)
        checked = [check_word(board, source, query, self.solve, word)] if word else []
        is_counted = word and not broken_rule(board, word)
        return {
            "record": hints.record.plus(CHECKS, [word]) if is_counted else hints.record,
            "hints": hints,
            "given": [*hints.given, *checked],
            "is_tile_newest": hints.names and hints.names[-1].startswith("tile") and not checked,
            "drawn": query.played + hints.given_words,
        }

    def _finish(self, form: PlayForm, asked: HintRequest) -> dict[str, Any]:
        played, result = form.query.played, self.solve(Query(exclude=form.query.exclude))
        form.carry("solved", ",".join(sorted(asked.solved | {answer_id(played)})))
        return {
            "record": asked.record,
            "comparison": compare_finish(played, result, form.source.puzzle),
            # Hints that led to an earlier finish belong to that one.
            "hints_taken": asked.record.count(ignoring=asked.solved - {answer_id(played)}),
        }


@require_safe
def go_to_today(request: HttpRequest) -> HttpResponse:
    """Redirect to playing today's board, or else the latest, or else one that is made now."""
    puzzle = latest_puzzle()
    return redirect(puzzle.play_url if puzzle else reverse("make", query={"play": 1}))


def _game_data(form: PlayForm, trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request, and for the history."""
    board, source, puzzle = form.board, form.source, form.source.puzzle
    return {
        "sides": board.sides,
        "identity": board.identity,
        "isOfficial": source.is_official,
        "alphabet": source.language.alphabet,
        "plainForms": PLAIN_FORMS,
        "checksums": pack_checksums(
            source.dictionary.split() or source.lexicon.playable_words(board)
        ),
        "trusted": trusted,
        "played": form.cleaned_data["played"],
        "about": {
            "sides": str(board),
            "list": form.cleaned_data["list"],
            "day": puzzle.day.isoformat() if puzzle and puzzle.is_dated else "",
            "par": (puzzle and puzzle.par) or 0,
        },
    }
