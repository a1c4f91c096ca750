"""From a request for one of a board's pages to what it asks for, checked."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from puzzles.forms import SearchForm
from puzzles.limits.refusals import MovedError
from puzzles.models import Puzzle
from puzzles.solving import Source, find_source
from solver.engine.answers import Query
from solver.engine.board import Board
from solver.engine.spelling import parse_board

# The parameters that follow a player from one page of a board to another.
CARRIED = ("list", "order", "played", "exclude")
# A fault in one of these is shown beside what was typed.
TYPED = {"played", "word"}


@dataclass(frozen=True)
class Asked:
    board: Board
    source: Source
    query: Query
    data: dict[str, Any]  # the form's cleaned data
    faults: dict[str, str]  # by the name of the mistyped field
    carried: dict[str, str]


def read_request(request: HttpRequest, sides: str, form_class: type[SearchForm]) -> Asked:
    board = parse_board(sides)
    if str(board) != sides and request.method != "POST" and request.resolver_match:
        name = request.resolver_match.view_name
        raise MovedError(reverse(name, args=[board], query=request.GET))
    form = form_class(board, request.GET)
    faults = {name: str(form.errors[name][0]) for name in TYPED & form.errors.keys()}
    if faults:
        # The page is still drawn around a mistyped field, as if that field were empty.
        form = form_class(board, request.GET.dict() | dict.fromkeys(faults, ""))
    query = form.query()
    source = find_source(Puzzle.objects.find(board), form.cleaned_data["list"])
    carried = {name: value for name in CARRIED if (value := request.GET.get(name))}
    return Asked(board, source, query, form.cleaned_data, faults, carried)
