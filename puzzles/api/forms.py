from dataclasses import replace

from django import forms

from puzzles.forms import MAX_OFFSET, SearchForm
from solver.engine.answers import PAGE_SIZE, Query

MAX_LIMIT = 1000


class ApiForm(SearchForm):
    limit = forms.IntegerField(required=False, min_value=0, max_value=MAX_LIMIT)
    offset = forms.IntegerField(required=False, min_value=0, max_value=MAX_OFFSET)

    def query(self) -> Query:
        data = self.checked()
        limit = PAGE_SIZE if data["limit"] is None else data["limit"]
        return replace(super().query(), offset=data["offset"] or 0, limit=limit)
