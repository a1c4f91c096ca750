"""The parameters of the API."""

import datetime
from dataclasses import replace

from django import forms

from puzzles.dates import parse_date
from puzzles.forms.fields import OneWordField, StrictForm, SwitchField
from puzzles.forms.search import MAX_OFFSET, MAX_ONE_MORE_OFFSET, NarrowingForm
from solver.engine.answers import PAGE_SIZE, Query
from solver.engine.spelling import MAX_BOARD_TEXT

MAX_LIMIT = 1000


class SolveForm(NarrowingForm):
    limit = forms.IntegerField(required=False, min_value=0, max_value=MAX_LIMIT)
    offset = forms.IntegerField(required=False, min_value=0, max_value=MAX_OFFSET)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("more") and (data.get("offset") or 0) > MAX_ONE_MORE_OFFSET:
            self.add_error("offset", f"With more, it is {MAX_ONE_MORE_OFFSET:,} at most.")

    def query(self) -> Query:
        data = self.valid_data()
        limit = PAGE_SIZE if data["limit"] is None else data["limit"]
        return replace(super().query(), offset=data["offset"] or 0, limit=limit)


class DayForm(StrictForm):
    date = forms.CharField(required=False, max_length=MAX_BOARD_TEXT)
    spoil = SwitchField()

    def clean_date(self) -> datetime.date:
        if day := parse_date(self.cleaned_data["date"] or "today"):
            return day
        raise forms.ValidationError("Write today, yesterday or a date like 2025-01-31.")


class DefineForm(StrictForm):
    word = OneWordField()
