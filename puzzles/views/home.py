"""The home page: the form for a board's sides, and today's puzzle."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.drawing import half_typed_board
from puzzles.forms.board import HomeForm
from puzzles.gameday import parse_span
from puzzles.models import Puzzle
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.play.hints import FIRST_HINT
from puzzles.puzzle_of_the_day import latest_puzzle, neighbours, puzzle_within
from puzzles.rate_limits import Rate, charge, charging_work, take_daily_share
from puzzles.refusals import REFUSALS, with_status_of
from puzzles.solving import Solve, archive_board
from puzzles.word_sources import Source
from solver.engine.answers import Query
from solver.engine.board import GAME_SIDES, Board
from solver.engine.spelling import chain_in
from solver.models import WordList
from solver.offensive import spells_an_offence


@require_http_methods(["GET", "HEAD", "POST"])
def home_page(request: HttpRequest) -> HttpResponse:
    """Show the form for a board's sides, or archive the board and go to one of its pages."""
    if request.method != "POST":
        return _render_home(request, request.GET.get("sides", ""))
    form = HomeForm(request.POST)
    try:
        data, sides = form.valid_data(), str(form.board)
        # An odd board is asked about first, but only if it came from the page's own form.
        if form.board.notes() and request.POST.get("confirmed", sides) != sides:
            return _render_home(request, form.board.title, doubted=form.board)
        span = parse_span(form.data["sides"])
        if span and not (puzzle := puzzle_within(span, form.data["sides"])).is_official:
            return _render_home(request, form.data["sides"], ours=puzzle)
        if form.source.language == form.word_lists.usual_language():
            _submit(request, form.board, Source(None, form.word_lists.default()))
    except REFUSALS as error:
        typed, is_played_wrong = form["sides"].data or "", form.errors.keys() == {"played"}
        page = _render_home(request, typed, error=error, is_played_wrong=is_played_wrong)
        return with_status_of(error, page)
    return redirect(_destination(request, form.board, form.source, data))


@require_safe
def today_page(request: HttpRequest) -> HttpResponse:
    """Show the home page under today's heading, for a bookmark or a search engine."""
    return _render_home(request, "", "board/today.html")


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """Draw the box for the form's script, so that spelling and geometry are written only once."""
    board = half_typed_board(request.GET.get("sides", ""))
    return render(request, "board/box.html", {"board": board})


def _destination(
    request: HttpRequest, board: Board, source: Source, data: Mapping[str, Any]
) -> str:
    """Return the address of the page that the pressed button leads to."""
    # Enter spoils nothing for a player who has typed some words.
    wants_hints = "hints" in request.POST or ("enter" in request.POST and bool(data["played"]))
    page = "play" if wants_hints else "puzzle"
    is_trusted = wants_hints and not source.is_official  # the game took those words
    puzzle = source.puzzle
    is_list_named = data["list"] or (puzzle and puzzle.language_code != source.language.code)
    query = {
        "list": is_list_named and source.name,
        "played": ",".join(data["played"]),
        "exclude": ",".join(board.playable(data["exclude"])),
        "trust": is_trusted and ",".join(data["played"]),
        "hints": wants_hints and FIRST_HINT,
    }
    # An empty field says that no word is played, and so it too replaces a stored game's words.
    always = {"played"} if wants_hints else set()
    given = {name: value for name, value in query.items() if value or name in always}
    fragment = "hints" if wants_hints else None
    return reverse(page, args=[board], query=given, fragment=fragment)


def _render_home(
    request: HttpRequest,
    typed: str,
    template: str = "board/home.html",
    *,
    error: Exception | None = None,
    is_played_wrong: bool = False,
    doubted: Board | None = None,  # an odd board, to ask about
    ours: Puzzle | None = None,  # the site's own board of a day that was typed
) -> HttpResponse:
    lines, lists = typed.splitlines(), WordList.objects.visible()
    asked = request.POST or request.GET
    context = {
        "error": error,
        "is_played_wrong": is_played_wrong,
        "doubted": doubted,
        "ours": ours,
        "lists": lists if len({each.language for each in lists}) > 1 else [],
        "archives": settings.MAX_ENTERED,
        "asked": {name: asked.get(name, "") for name in ("played", "exclude", "list")},
        # A text field would drop line breaks, and so join the sides or the rows of a square.
        "typed": (" / " if len(lines) > GAME_SIDES else " ").join(lines),
        "chain": chain_in(request.POST.get("sides", "")),
        "sketch": half_typed_board(typed),
        **_todays_card(),
    }
    return render(request, template, context)


def _todays_card() -> dict[str, Any]:
    """Return the game's puzzle of `today` if the site has it, and `another` board to play."""
    latest = latest_puzzle()
    if latest and latest.is_official and not latest.is_past:
        return {"today": latest, "another": neighbours(latest.day, latest.day)["previous"]}
    return {"today": None, "another": latest}


def _submit(request: HttpRequest, board: Board, source: Source) -> None:
    """Archive a new board that has an answer and offends nobody, within the client's share."""
    charge(request, Rate.SUBMISSIONS)
    if Puzzle.objects.of(board).exists() or spells_an_offence(board, source.language):
        return
    result = charging_work(request, Rate.SUBMISSIONS, Solve(source, board, Query()))
    if result.best:
        with ignore_database_errors("store a board"), impatient_transaction():
            if take_daily_share(request):
                archive_board(source, board, result)
