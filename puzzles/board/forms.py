from dataclasses import replace

from django import forms

from puzzles.forms import MAX_OFFSET, OneWordField, SearchForm, StrictForm, WordsField
from solver.engine.answers import PAGE_SIZE, Query

MAX_PAGE = MAX_OFFSET // PAGE_SIZE
MAX_ONE_MORE_PAGE = 100


class AnswersForm(SearchForm):
    word = OneWordField(required=False)
    more = forms.BooleanField(required=False)
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)
    show = WordsField(required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("more") and (data.get("page") or 1) > MAX_ONE_MORE_PAGE:
            self.add_error("page", f"Answers of one word more stop at page {MAX_ONE_MORE_PAGE}.")

    def query(self) -> Query:
        data = self.checked()
        offset = ((data["page"] or 1) - 1) * PAGE_SIZE
        return replace(
            super().query(), offset=offset, containing=data["word"], one_more=data["more"]
        )


class HintsForm(SearchForm):
    step = forms.IntegerField(required=False, min_value=0, max_value=100)


class WordsForm(SearchForm):
    letter = forms.RegexField(
        r"\A[A-Za-z]\Z", required=False, error_messages={"invalid": "Enter one letter."}
    )
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)


class RejectionForm(StrictForm):
    refused = OneWordField()
