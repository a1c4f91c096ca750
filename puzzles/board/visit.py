"""What the pages of one board have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from puzzles import solving
from puzzles.api.replies import notes
from puzzles.archive.months import neighbours
from puzzles.board.comparison import compare
from puzzles.board.drawing import draw
from puzzles.forms import SearchForm
from puzzles.limits.rates import Rate, charge
from puzzles.models import Puzzle
from puzzles.solving.sources import find_source
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board
from solver.engine.chain import missing_letters
from solver.engine.spelling import parse_board

# The parameters that follow a player from one page of a board to another.
CARRIED = ("list", "order", "played", "exclude")
# A fault in one of these is shown beside what was typed.
TYPED = {"played", "word"}
TABS = {"hints": "Hints", "puzzle": "Answers", "words": "All words"}


class Visit:
    """One request for one board: what the address asks for, checked."""

    def __init__(self, request: HttpRequest, board: Board, form_class: type[SearchForm]) -> None:
        self.request = request
        self.board = board
        self.puzzle = Puzzle.objects.find(board)
        self.typed = form = form_class(board, request.GET)
        if mistyped := TYPED & form.errors.keys():
            # The page is still drawn around a mistyped field, as if that field were empty.
            form = form_class(board, request.GET.dict() | dict.fromkeys(mistyped, ""))
        self.query = form.query()
        self.data = form.cleaned_data
        self.source = find_source(self.puzzle, self.data["list"])

    @property
    def carried(self) -> dict[str, str]:
        return {name: value for name in CARRIED if (value := self.request.GET.get(name))}

    @property
    def carried_query(self) -> str:
        return f"?{urlencode(self.carried)}" if self.carried else ""

    @property
    def tabs(self) -> list[tuple[str, str]]:
        return [(reverse(name, args=[self.board]), label) for name, label in TABS.items()]

    @property
    def editor(self) -> tuple[str, ...]:
        return self.puzzle.editor_words if self.puzzle else ()

    @property
    def missing(self) -> str:
        return missing_letters(self.board, self.query.played)

    def charge(self) -> None:
        charge(self.request, Rate.SOLVES)

    def solve(self, query: Query) -> Result:
        return solving.solve(self.board, self.source, query, self.charge)

    def comparison(self) -> list[str]:
        """Empty unless the played words are an answer."""
        if self.missing:
            return []
        best = self.solve(Query(Order.SHORTEST, limit=1, exclude=self.query.exclude)).top
        par = self.puzzle.par if self.puzzle else None
        return compare(Answer((), self.query.played), best, par)

    def render(
        self, template: str, result: Result, drawn: tuple[str, ...], **context: Any
    ) -> HttpResponse:
        official = self.puzzle if self.puzzle and self.puzzle.is_official else None
        shared = {
            "visit": self,
            "board": self.board,
            "query": self.query,
            "result": result,
            "drawing": draw(self.board, drawn),
            "drawn": drawn,
            "refusable": drawn[len(self.query.played) :],
            "notes": notes(self.board, self.source, result),
            "official": official,
            "neighbours": neighbours(official.day, official.day) if official else None,
        }
        status = 400 if self.typed.errors else 200
        return render(self.request, template, shared | context, status=status)


def board_page(
    form_class: type[SearchForm],
) -> Callable[[Callable[[Visit], HttpResponse]], Callable[..., HttpResponse]]:
    """Give a view its `Visit`. An odd spelling of the board redirects to the tidy one."""

    def decorate(view: Callable[[Visit], HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def page(request: HttpRequest, sides: str) -> HttpResponse:
            board = parse_board(sides)
            if str(board) != sides and request.method != "POST" and request.resolver_match:
                name = request.resolver_match.view_name
                return redirect(reverse(name, args=[board], query=request.GET), permanent=True)
            return view(Visit(request, board, form_class))

        return page

    return decorate
