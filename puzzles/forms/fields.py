"""The fields and the base classes that the site's forms share."""

import datetime
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from puzzles.gameday import is_meant_as_a_date, parse_date, parse_span, why_no_date
from puzzles.puzzle_of_the_day import puzzle_within
from puzzles.word_sources import Source
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.shapes import tidy_pattern
from solver.engine.spelling import MAX_WORDS_TEXT, check_length, parse_board, parse_words
from solver.models import MAX_NAME_LENGTH, WordList

MAX_LIMIT = 1000
OFF = ("", "0", "false", "no", "off")


@contextmanager
def as_field_error() -> Iterator[None]:
    """Turn a refusal into a field's error, whose cause it then is."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(str(error)) from error


def read_board(text: str) -> Board:
    """Read a board's sides in any spelling, or its day: today, yesterday or a date."""
    if span := parse_span(text):
        return puzzle_within(span, text).board
    if is_meant_as_a_date(text):
        raise InputError(why_no_date(text))
    return parse_board(text)


class BoardField(forms.Field):
    @as_field_error()
    def to_python(self, value: Any) -> Board:
        return read_board(value or "")


class WordsField(forms.Field):
    language = ENGLISH

    @as_field_error()
    def to_python(self, value: Any) -> tuple[str, ...]:
        return parse_words(value or "", self.language)


class OneWordField(WordsField):
    def clean(self, value: Any) -> str:
        if len(words := super().clean(value)) > 1:
            raise forms.ValidationError("Enter one word.")
        return "".join(words)


class WordOrPatternField(OneWordField):
    @as_field_error()
    def clean(self, value: Any) -> str:
        text = check_length(value or "", MAX_WORDS_TEXT)
        return tidy_pattern(text, self.language) or super().clean(text)


class DayField(forms.Field):
    widget = forms.DateInput({"type": "date"})

    def to_python(self, value: Any) -> datetime.date | None:
        if (day := parse_date(value or "")) or not (value or "").strip():
            return day
        raise forms.ValidationError(why_no_date(value))


class OptionField(forms.ChoiceField):
    """One of a few names, in any letter case. The first is the default."""

    def __init__(self, names: Iterable[str], labels: Iterable[str] = (), error: str = "") -> None:
        choices = dict(zip(names, labels or map(str.title, names), strict=True))
        messages = {"invalid_choice": error or f"Choose from {', '.join(choices)}."}
        super().__init__(choices=choices, required=False, error_messages=messages)
        self.default = next(iter(choices))

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower() or self.default


class SwitchField(forms.Field):
    """On or off. Django's own BooleanField would take 0 for on, as a checkbox never sends it."""

    def clean(self, value: Any) -> bool:
        return str(value or "").strip().lower() not in OFF


def number_field(least: int, most: int, label: str = "", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        required=False, min_value=least, max_value=most, label=label, **options
    )


class StrictForm(forms.Form):
    error_pattern = "{name}: {error}"

    def valid_data(self, ignoring: Container[str] = ()) -> dict[str, Any]:
        """Return the cleaned data, or raise an `InputError` with every fault not ignored."""
        by_field = self.errors.as_data().items()
        errors = [(name, error) for name, own in by_field if name not in ignoring for error in own]
        if not errors:
            return self.cleaned_data
        for name, error in errors:
            # An error of these fields is raised alone, as its page offers a way out of it.
            if name in ("list", "sides", "vocabulary") and error.__cause__:
                raise error.__cause__
        faults = (self.error_pattern.format(name=n, error=e.messages[0]) for n, e in errors)
        raise InputError(" ".join(faults))


class ListForm(StrictForm):
    """A form that chooses a source, whose language says how the words in later fields are read."""

    list = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)

    def __init__(self, data: Any, *, hidden_too: bool = False) -> None:
        super().__init__(data)
        self.hidden_too = hidden_too
        self.word_lists = WordList.objects.all()  # read once, when they are first needed

    def use(self, source: Source) -> None:
        self.source = source
        for field in self.fields.values():
            if isinstance(field, WordsField):
                field.language = source.language
