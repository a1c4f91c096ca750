"""The parameters of a search, which the pages, the API and the `solve` command share."""

from dataclasses import replace

from django import forms

from puzzles.forms.fields import OneWordField, OptionField, StrictForm, SwitchField, WordsField
from solver.engine.answers import Order, Query
from solver.engine.board import Board, check_chain
from solver.engine.errors import InputError
from solver.models import MAX_NAME_LENGTH

MAX_OFFSET = 1_000_000_000
MAX_ONE_MORE_OFFSET = 2000


class ListForm(StrictForm):
    """The list is read before the other parameters, as its language says how to read them."""

    list = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)

    def name(self) -> str:
        return str(self.valid_data()["list"])


class SearchForm(ListForm):
    order = OptionField(Order)
    played = WordsField(required=False)
    exclude = WordsField(required=False)

    def query(self) -> Query:
        """Return the query. Its played words have yet to be checked against a board."""
        data = self.valid_data()
        exclude = tuple(dict.fromkeys(data["exclude"]))
        return Query(Order(data["order"]), played=data["played"], exclude=exclude)


class NarrowingForm(SearchForm):
    word = OneWordField(required=False)
    more = SwitchField()

    def query(self) -> Query:
        data = self.valid_data()
        return replace(super().query(), containing=data["word"], one_more=data["more"])


def validate_played(board: Board, query: Query) -> Query:
    """Return the query, or refuse it if one of its played words breaks a rule."""
    try:
        check_chain(board, query.played)
    except InputError as error:
        raise InputError(f"played: {error}") from None
    return query
