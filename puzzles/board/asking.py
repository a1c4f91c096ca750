"""From a request for one of a board's pages to what it asks for, checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from puzzles.dates import parse_date
from puzzles.finding import board_named, neighbours
from puzzles.forms import SearchForm
from puzzles.limits.refusals import MovedError
from puzzles.models import Puzzle
from puzzles.solving import Source, find_source
from solver.engine.answers import Query
from solver.engine.board import Board
from solver.engine.chain import broken_rule

# The parameters that follow a player from one page of a board to another.
CARRIED = (
    "list",
    "order",
    "played",
    "exclude",
    "word",
    "more",
    "starts",
    "ends",
    "contains",
    "trust",
)
# A fault in one of these is shown beside what was typed.
TYPED = {"played", "word", "check", "starts", "ends", "contains"}


@dataclass(frozen=True)
class Asked:
    board: Board
    source: Source
    query: Query  # of its played words, those before the first that is at fault
    data: dict[str, Any]  # the form's cleaned data
    faults: dict[str, str]  # by the name of the mistyped field
    carried: dict[str, str]

    @cached_property
    def neighbours(self) -> tuple[Puzzle | None, Puzzle | None]:
        puzzle = self.source.puzzle
        return neighbours(puzzle.day, puzzle.day) if puzzle and puzzle.is_dated else (None, None)

    def address(self, path: str, **changes: object) -> str:
        """With the parameters that are carried. An empty change takes one out."""
        return with_query(path, self.carried | changes)

    def up_to(self, place: int, fault: str) -> "Asked":
        """With the played words cut short at a wrong one, which costs none of those before it."""
        played = self.query.played[:place]
        return replace(
            self,
            query=replace(self.query, played=played),
            faults=self.faults | {"played": fault},
            carried=_given(self.carried | {"played": ",".join(played)}),
        )


def read_request(request: HttpRequest, sides: str, form_class: type[SearchForm]) -> Asked:
    board = board_named(sides)
    if str(board) != sides and request.method != "POST" and request.resolver_match:
        address = reverse(request.resolver_match.view_name, args=[board], query=request.GET)
        raise MovedError(address, permanent=parse_date(sides) is None)
    parameters = request.GET.dict()
    form = form_class(parameters)
    faults = {name: str(form.errors[name][0]) for name in TYPED & form.errors.keys()}
    if faults:
        # The page is still drawn around a mistyped field, as if that field were empty.
        parameters |= dict.fromkeys(faults, "")
        form = form_class(parameters)
    query = form.query()
    source = find_source(Puzzle.objects.find(board), form.cleaned_data["list"])
    carried = _given({name: parameters.get(name, "") for name in CARRIED})
    asked = Asked(board, source, query, form.cleaned_data, faults, carried)
    for place, (before, word) in enumerate(pairwise(("", *query.played))):
        if fault := broken_rule(board, word, before) or _rejection(source, word):
            return asked.up_to(place, fault)
    return asked


def with_query(path: str, parameters: Mapping[str, object]) -> str:
    query = urlencode(_given(parameters), safe=",")
    return f"{path}?{query}" if query else path


def _given(parameters: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in parameters.items() if value}


def _rejection(source: Source, word: str) -> str:
    if source.word_list or f" {word} " in f" {source.dictionary} ":
        return ""
    return f"{word.upper()} is not in the game\u2019s dictionary for this puzzle."
