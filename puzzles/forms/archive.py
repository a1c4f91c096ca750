"""The parameters of the archive and of its calendar and records."""

from datetime import date
from typing import Any

from django import forms

from puzzles.dates import parse_date
from puzzles.forms.fields import OptionField, StrictForm, SwitchField
from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from puzzles.services.archive_search import (
    OF_THE_ANSWERS,
    language_of,
    search_archive,
    with_letters,
)
from puzzles.services.paging import SORTS, Cursor, Sort
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT, parse_words

MAX_ID = 2**63 - 1
KIND_LABELS = ("All puzzles", "Official", "Our daily boards", "Entered by players")
COUNTED_LABELS = ("Either way", "By the game\u2019s dictionary", "As an estimate")
MAX_ROWS = 1000
TYPED_FILTERS = ("letters", "since", "until", "words", "total", "length")
LOOKUPS = {"since": "day__gte", "until": "day__lte", **OF_THE_ANSWERS}


class DateField(forms.CharField):
    def clean(self, value: Any) -> date | None:
        text = super().clean(value)
        if text and (day := parse_date(text[:MAX_BOARD_TEXT])):
            return day
        if text:
            raise forms.ValidationError("Write a date like 2025-01-31.")
        return None


class ArchiveForm(StrictForm):
    """The listing, the download and the API all choose their rows by these."""

    q = forms.CharField(required=False, max_length=MAX_BOARD_TEXT)
    kind = OptionField(["all", *Kind.values], KIND_LABELS)
    sort = OptionField(SORTS, [sort.label for sort in SORTS.values()])
    letters = forms.CharField(required=False, max_length=MAX_BOARD_TEXT, label="With the letters")
    since = DateField(required=False, label="From", widget=forms.DateInput({"type": "date"}))
    until = DateField(required=False, label="To", widget=forms.DateInput({"type": "date"}))
    words = forms.IntegerField(required=False, min_value=1, max_value=99, label="Fewest words")
    total = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID, label="Answers")
    length = forms.IntegerField(
        required=False, min_value=1, max_value=9999, label="Letters in the shortest"
    )
    counted = OptionField(["any", "exactly", "estimated"], COUNTED_LABELS)
    perfect = SwitchField()
    answers = OptionField(["remembered", "shown", "hidden"])
    remember = SwitchField()
    after = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    before = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    # The figure by which that row was sorted, which may have changed since.
    at = forms.IntegerField(required=False, min_value=-MAX_ID, max_value=MAX_ID)

    def clean_letters(self) -> str:
        try:
            return "".join(parse_words(text := self.cleaned_data["letters"], language_of(text)))
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("since") and data.get("until") and data["since"] > data["until"]:
            self.add_error("until", "The last date is before the first.")
        try:
            self._matches = search_archive(Puzzle.objects.visible(), data.get("q", ""))
        except InputError as error:
            self.add_error("q", str(error))

    def typed_filters(self) -> list[forms.BoundField]:
        return [self[name] for name in TYPED_FILTERS]

    def has_filters(self) -> bool:
        """Return whether any of the filters that fold away is in use."""
        data = self.cleaned_data
        is_typed = any(field.data for field in self.typed_filters())
        return bool(is_typed or data["perfect"] or data.get("counted") != "any")

    def puzzles(self) -> PuzzleQuerySet:
        data = self.valid_data()
        puzzles = self._matches.filter(with_letters(data["letters"]))
        puzzles = puzzles.filter(**{LOOKUPS[name]: data[name] for name in LOOKUPS if data[name]})
        if self.sorting().is_by_answers or any(data[name] for name in OF_THE_ANSWERS):
            puzzles = puzzles.past()  # whether and where today's is listed would be a hint
        if data["counted"] != "any":
            puzzles = puzzles.filter(evidence__isnull=data["counted"] == "estimated")
        return puzzles if data["kind"] == "all" else puzzles.filter(kind=data["kind"])

    def sorting(self) -> Sort:
        return SORTS[self.valid_data()["sort"]]

    def cursor(self) -> Cursor | None:
        data = self.valid_data()
        row_id = data["before"] or data["after"]
        if row_id and self.sorting().is_by_answers and data["at"] is not None:
            return Cursor(data["at"], row_id)
        row = Puzzle.objects.filter(pk=row_id).first() if row_id else None
        return self.sorting().cursor_at(row) if row else None


class ArchiveApiForm(ArchiveForm):
    limit = forms.IntegerField(required=False, min_value=1, max_value=MAX_ROWS)


class RecordsForm(StrictForm):
    kind = OptionField(["any", Kind.OFFICIAL.value, Kind.DAILY.value])


class MonthForm(StrictForm):
    year = forms.IntegerField(required=False, min_value=date.min.year, max_value=date.max.year)
    month = forms.IntegerField(required=False, min_value=1, max_value=12)
