"""What a player or a program has asked of a board, read from a form that has been validated."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from puzzles.forms.board import WORD_FILTERS, PageForm
from puzzles.models import Kind
from puzzles.word_sources import Source, source_names
from solver.engine.answers import PAGE_SIZE, Order, Query
from solver.engine.board import Board, broken_rule, missing_letters
from solver.engine.languages import in_capitals
from solver.engine.shapes import is_whole_pattern

# A player types these. A fault in one is shown beside its field, and does not refuse the page.
TYPED = {"played", "word", "check", *WORD_FILTERS}
# These follow the player from one of a board's pages to the next.
CARRIED = {"list", "order", "exclude", "more", "safe", "trust", "own", "kept", "solved"}
CARRIED |= TYPED - {"check"} | {"made", "sheet"}


@dataclass(frozen=True)
class Asked:
    """What the address of one of a board's pages asks for."""

    board: Board
    source: Source
    query: Query  # its played words stop before the first one that is wrong
    data: Mapping[str, Any]  # the value of each field, which is empty if the field has a fault
    faults: Mapping[str, str]  # by the name of the field
    carried: Mapping[str, str]  # the parameters for the page's links
    doubted: str  # a played word that our list lacks, and that the page asks about
    list_names: list[str]  # of the sources that the player can choose from

    @property
    def missing(self) -> str:
        """The letters that the played words have yet to use."""
        return missing_letters(self.board, self.query.played)

    def carrying(self, **changes: str) -> dict[str, str]:
        """Return the carried parameters with these changes. An empty value takes one out."""
        return _without_empty({**self.carried, **changes})


def what_was_asked(form: PageForm) -> Asked:
    """Read a page's form, or raise an `InputError` for a fault in a field that is not typed."""
    data = form.valid_data(ignoring=TYPED)
    faults = {name: str(errors[0]) for name, errors in form.errors.items()}
    data = data | {name: form.fields[name].clean("") for name in faults}
    carried = {name: value for name, value in form.data.items() if name in CARRIED - faults.keys()}
    board, source = form.board, _source_for_a_page(form.board, form.source, data["made"])
    played, fault, doubted = _up_to_a_wrong_word(board, source, data)
    if fault:
        faults["played"], carried["played"] = fault, ",".join(played)
    query = replace(query_of(data), played=played)
    names = source_names(board, source.puzzle, form.word_lists)
    return Asked(board, source, query, data, faults, _without_empty(carried), doubted, names)


def query_of(data: Mapping[str, Any]) -> Query:
    """Return the query that the cleaned data of a `SearchForm` asks for."""
    return Query(
        Order(data["order"]),
        offset=data.get("offset") or ((data.get("page") or 1) - 1) * PAGE_SIZE,
        limit=max(data.get("limit") or 0, PAGE_SIZE),  # a whole page may be a stored one
        played=data["played"],
        exclude=tuple(dict.fromkeys(data["exclude"])),
        containing=data.get("word", ""),
        one_more=data.get("more", False) and not is_whole_pattern(data["word"]),
        only_safe=data.get("safe", False),
    )


def _source_for_a_page(board: Board, source: Source, came_from_make: bool) -> Source:
    """Return the source, with what a page knows of whether the game could have the board."""
    if (kind := source.puzzle and source.puzzle.kind) == Kind.OFFICIAL:
        return source
    is_made_here = came_from_make or kind == Kind.DAILY
    return replace(source, is_made_here=is_made_here, has_odd_shape=bool(board.notes()))


class Chain(NamedTuple):
    words: tuple[str, ...]
    fault: str = ""  # of the word that came next
    doubted: str = ""  # that word, if its only fault is that our list lacks it


def _up_to_a_wrong_word(board: Board, source: Source, data: Mapping[str, Any]) -> Chain:
    played = data["played"]
    for place, (before, word) in enumerate(pairwise(("", *played))):
        if fault := broken_rule(board, word, before) or source.why_rejected(word):
            return Chain(played[:place], fault)
        if _is_doubted(word, source, data):
            return Chain(played[:place], f"{in_capitals(word)} is not in our word list.", word)
    return Chain(played)


def _is_doubted(word: str, source: Source, data: Mapping[str, Any]) -> bool:
    """Return whether to ask about a word. Only the play page asks: the others trust every word."""
    if source.is_official or "trust" not in data:
        return False
    is_trusted = word in (*data["trust"], *data["own"], *data["sheet"].words)
    return not (is_trusted or source.lexicon.word(word))


def _without_empty(parameters: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in parameters.items() if value}
