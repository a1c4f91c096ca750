"""The fields and parameters that the pages, the API and the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django import forms

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.chain import check_chain
from solver.engine.errors import InputError
from solver.engine.spelling import parse_words
from solver.models import MAX_NAME_LENGTH

MAX_OFFSET = 1_000_000_000
MAX_ONE_MORE_OFFSET = 2000
OFF = ("", "0", "false", "no", "off")


@contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(str(error)) from None


class WordsField(forms.Field):
    def to_python(self, value: Any) -> tuple[str, ...]:
        with as_validation_error():
            return parse_words(value or "")


class OneWordField(WordsField):
    def clean(self, value: Any) -> str:
        words = super().clean(value)
        if len(words) > 1:
            raise forms.ValidationError("Enter one word.")
        return "".join(words)


class OptionField(forms.ChoiceField):
    """One of a few names, in any letter case; the first unless another is given."""

    def __init__(self, options: dict[str, str]) -> None:
        invalid = f"Choose from {', '.join(options)}."
        super().__init__(
            choices=options, required=False, error_messages={"invalid_choice": invalid}
        )
        self.default = next(iter(options))

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower() or self.default


class SwitchField(forms.Field):
    """Django's own BooleanField takes 0 for on, as a checkbox never sends it."""

    def clean(self, value: Any) -> bool:
        return str(value or "").strip().lower() not in OFF


class StrictForm(forms.Form):
    def checked(self) -> dict[str, Any]:
        """The cleaned data, or an `InputError` that names each faulty parameter."""
        if not self.is_valid():
            faults = (
                f"{name}: {fault}" for name, faults in self.errors.items() for fault in faults
            )
            raise InputError(" ".join(faults))
        return self.cleaned_data


class SearchForm(StrictForm):
    """What every way of solving takes."""

    list = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)
    order = OptionField({order.value: order.value for order in Order})
    played = WordsField(required=False)
    exclude = WordsField(required=False)

    def query(self) -> Query:
        """Its played words have yet to be checked against a board."""
        data = self.checked()
        exclude = tuple(dict.fromkeys(data["exclude"]))
        return Query(Order(data["order"]), played=data["played"], exclude=exclude)


class NarrowingForm(SearchForm):
    word = OneWordField(required=False)
    more = SwitchField()

    def query(self) -> Query:
        data = self.checked()
        return replace(super().query(), containing=data["word"], one_more=data["more"])


def checked_for(board: Board, query: Query) -> Query:
    try:
        check_chain(board, query.played)
    except InputError as error:
        raise InputError(f"played: {error}") from None
    return query
