"""The page to play on, with its hints. Without its script, it is a form for the words played."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzles.answers import compare_finish, line_to_post, trust_notes
from puzzles.days import latest_puzzle
from puzzles.forms import PlayForm
from puzzles.hints import HintRecord, Hints, answer_id, pack_checksums
from puzzles.views.board import BoardPage
from solver.engine.answers import Query
from solver.engine.languages import PLAIN_FORMS


class PlayPage(BoardPage[PlayForm]):
    form_class = PlayForm
    template_name = "board/play.html"

    def fill(self, context: dict[str, Any], form: PlayForm) -> None:
        board, source, query, data = form.board, form.source, form.query, form.cleaned_data
        # A browser may have stored hints with no token. They are about the present target.
        asked = HintRecord.parse(f"{data['kept']};:{data['hints']}")
        record, solved = asked.without(""), frozenset(filter(None, data["solved"].split(",")))
        context["record"] = record  # which stands if a search is refused
        trusted = [w for w in query.played if not (source.is_official or source.lexicon.word(w))]
        if data["part"]:
            self.template_name = "board/progress.html"
        else:
            playable = source.dictionary.split() or self.playable_words()
            context["game"] = _game_data(form, playable, trusted)
        context |= {"doubted": form.doubted, "remarks": trust_notes(source, trusted)}
        if data["found"] or not context["missing"]:
            context["whole"] = whole = self.solve(Query(exclude=query.exclude))
        if context["missing"]:
            hints = Hints(board, source, query, self.solve, record, solved)
            hints.take(asked.entries.get("", ()))
            context |= {"checked": data["check"] and hints.check(data["check"]), "grid": hints.grid}
            context |= {"hints": hints, "drawn": hints.drawn}
            record = hints.record
        else:
            own_id = answer_id(query.played)
            form.carry("solved", ",".join(sorted(solved | {own_id})))
            context["comparison"] = compare_finish(query.played, whole, source.puzzle)
            context["line"] = line_to_post(board, source, whole)
            context["hints_taken"] = record.count(ignoring=solved - {own_id})  # of other finishes
        form.carry("kept", str(record))
        context["record"] = record


@require_safe
def go_to_today(request: HttpRequest) -> HttpResponse:
    """Redirect to playing today's board, or else the latest, or else one that is made now."""
    puzzle = latest_puzzle()
    return redirect(puzzle.play_url if puzzle else reverse("make", query={"play": 1}))


def _game_data(form: PlayForm, playable: list[str], trusted: list[str]) -> dict[str, Any]:
    """Return what the script needs to judge a word without a request, and for the history."""
    board, source, puzzle = form.board, form.source, form.source.puzzle
    return {
        "sides": board.sides,
        "identity": board.identity,
        "isOfficial": source.is_official,
        "alphabet": source.language.alphabet,
        "plainForms": PLAIN_FORMS,
        "checksums": pack_checksums(playable),
        "trusted": [*trusted, *form.cleaned_data["own"]],
        "played": form.cleaned_data["played"],
        "about": {
            "sides": str(board),
            "list": form.cleaned_data["list"],
            "day": puzzle.day.isoformat() if puzzle and puzzle.is_dated else "",
            "isMade": form.cleaned_data["made"],
            "par": (puzzle and puzzle.par) or 0,
        },
    }
