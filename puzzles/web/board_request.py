"""Reading a request for one of a board's pages."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from puzzles.dates import parse_date
from puzzles.forms.search import ListForm, NarrowingForm, SearchForm
from puzzles.services.lookup import open_board
from puzzles.solving.sources import Source
from puzzles.web.refusals import MovedError
from solver.engine.answers import Query
from solver.engine.board import Board, broken_rule
from solver.engine.languages import in_capitals

# A fault in one of these fields is shown beside it, and does not refuse the page.
TYPED = {"played", "word", "check", "starts", "ends", "contains"}
# These parameters follow a player from one page of a board to another.
CARRIED = {*NarrowingForm.base_fields, "trust", "kept", "solved", "starts", "ends", "contains"}


@dataclass
class BoardRequest:
    board: Board
    source: Source
    query: Query
    data: dict[str, Any]  # the form's cleaned data
    faults: dict[str, str]  # by the name of the mistyped field
    carried: QueryDict

    def carry(self, name: str, value: str) -> None:
        """Set a parameter for the page's links, or with an empty value take it out."""
        if value:
            self.carried[name] = value
        elif name in self.carried:
            del self.carried[name]

    def stop_at(self, place: int, fault: str) -> None:
        """Drop a wrong played word and those after it, and keep those before it."""
        self.query = replace(self.query, played=self.query.played[:place])
        self.faults["played"] = fault
        self.carry("played", ",".join(self.query.played))


def read_board_request(
    request: HttpRequest, sides: str, form_class: type[SearchForm]
) -> BoardRequest:
    """Check the board and the parameters. An odd spelling of the board raises `MovedError`."""
    board, source = open_board(sides, ListForm(request.GET).name())
    if str(board) != sides and request.method != "POST" and request.resolver_match:
        address = reverse(request.resolver_match.view_name, args=[board], query=request.GET)
        raise MovedError(address, permanent=parse_date(sides) is None)
    form = form_class(request.GET, source.language)
    faults = {name: str(form.errors[name][0]) for name in TYPED & form.errors.keys()}
    sound = {name: value for name, value in request.GET.dict().items() if name not in faults}
    form = form_class(sound, source.language) if faults else form
    query, data = form.query(), form.cleaned_data
    wanted = BoardRequest(board, source, query, data, faults, QueryDict(mutable=True))
    wanted.carried.update({name: sound[name] for name in sound if name in CARRIED and sound[name]})
    for place, (before, word) in enumerate(pairwise(("", *query.played))):
        if fault := broken_rule(board, word, before) or _rejection(source, word):
            wanted.stop_at(place, fault)
            break
    return wanted


def _rejection(source: Source, word: str) -> str:
    if source.is_official and f" {word} " not in f" {source.dictionary} ":
        return f"{in_capitals(word)} is not in the game\u2019s dictionary for this puzzle."
    return ""
