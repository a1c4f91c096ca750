"""The parameters of a board's pages."""

from dataclasses import replace
from typing import Any

from django import forms

from puzzles.forms.fields import OneWordField, StrictForm, SwitchField, WordsField
from puzzles.forms.search import MAX_OFFSET, MAX_ONE_MORE_OFFSET, NarrowingForm, SearchForm
from puzzles.services.hint_panel import HintRequest
from puzzles.services.hint_record import HintRecord
from solver.engine.answers import PAGE_SIZE, Query
from solver.engine.spelling import MAX_WORDS_TEXT

MAX_PAGE = MAX_OFFSET // PAGE_SIZE
MAX_ONE_MORE_PAGE = MAX_ONE_MORE_OFFSET // PAGE_SIZE


class AnswersForm(NarrowingForm):
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)
    show = WordsField(required=False)
    at = forms.CharField(required=False)  # "head" if the answer was chosen there

    def clean(self) -> None:
        data = self.cleaned_data
        if data["more"] and (data.get("page") or 1) > MAX_ONE_MORE_PAGE:
            self.add_error("page", f"Answers of one word more stop at page {MAX_ONE_MORE_PAGE}.")

    def query(self) -> Query:
        return replace(super().query(), offset=((self.valid_data()["page"] or 1) - 1) * PAGE_SIZE)


class PlayForm(SearchForm):
    trust = WordsField(required=False)  # words that the list lacks and the game took
    hints = forms.CharField(required=False, max_length=MAX_WORDS_TEXT)  # those asked for now
    kept = forms.CharField(required=False)  # the record of those taken before
    solved = forms.CharField(required=False)  # the ids of the answers found, with commas between
    check = OneWordField(required=False)
    found = SwitchField()  # whether the browser has a collection to count
    part = SwitchField()  # whether only the parts that the script replaces are wanted


def read_hint_request(data: dict[str, Any]) -> HintRequest:
    """Return what the cleaned data of a `PlayForm` asks for."""
    # A browser may have stored hints with no token. They are about the present target.
    record = HintRecord.parse(f"{data['kept']};:{data['hints']}")
    names = record.entries.get("", ())
    solved = frozenset(filter(None, data["solved"].split(",")))
    return HintRequest(record.without(""), names, solved)


class WordsForm(SearchForm):
    starts = WordsField(required=False)
    ends = WordsField(required=False)
    contains = WordsField(required=False)
    define = OneWordField(required=False)  # the word whose meaning is open
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)


class RejectionForm(StrictForm):
    rejected = OneWordField()
