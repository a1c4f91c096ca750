"""The parameters of the archive and of the calendar."""

from datetime import date

from django import forms

from puzzles.forms.fields import OptionField, StrictForm, SwitchField
from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from puzzles.services.archive_search import search_archive
from puzzles.services.paging import SORTS, Cursor, Sort
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT

MAX_ID = 2**63 - 1
KIND_LABELS = ("All puzzles", "Official", "Our daily boards", "Entered by players")


class ArchiveForm(StrictForm):
    q = forms.CharField(required=False, max_length=MAX_BOARD_TEXT)
    kind = OptionField(["all", *Kind.values], KIND_LABELS)
    sort = OptionField(SORTS, [f"{name.title()} first" for name in SORTS])
    answers = OptionField(["remembered", "shown", "hidden"])
    remember = SwitchField()
    after = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    before = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    # Where that row stood in the order of difficulty, which may have changed since.
    at = forms.IntegerField(required=False, min_value=-MAX_ID, max_value=MAX_ID)

    def clean(self) -> None:
        try:
            self._matches = search_archive(Puzzle.objects.visible(), self.cleaned_data.get("q", ""))
        except InputError as error:
            self.add_error("q", str(error))

    def puzzles(self) -> PuzzleQuerySet:
        data, puzzles = self.valid_data(), self._matches
        if data["sort"] == "hardest":  # its place there would give away how many answers it has
            puzzles = puzzles.past()
        kind = data["kind"]
        return puzzles if kind == "all" else puzzles.filter(kind=kind)

    def sorting(self) -> Sort:
        return SORTS[self.valid_data()["sort"]]

    def cursor(self) -> Cursor | None:
        data = self.valid_data()
        row_id = data["before"] or data["after"]
        if row_id and data["sort"] == "hardest" and data["at"] is not None:
            return Cursor(data["at"], row_id)
        row = Puzzle.objects.filter(pk=row_id).first() if row_id else None
        return self.sorting().cursor_at(row) if row else None


class MonthForm(StrictForm):
    year = forms.IntegerField(required=False, min_value=date.min.year, max_value=date.max.year)
    month = forms.IntegerField(required=False, min_value=1, max_value=12)
