from django import forms

from puzzles.archive.paging import SORTS, Sort
from puzzles.archive.searching import matching
from puzzles.forms import OptionField, StrictForm
from puzzles.models import Puzzle, PuzzleQuerySet
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT

MAX_ID = 2**63 - 1


class ArchiveForm(StrictForm):
    q = forms.CharField(required=False, max_length=MAX_BOARD_TEXT)
    kind = OptionField(
        {"all": "All puzzles", "official": "Official", "entered": "Entered by players"}
    )
    sort = OptionField({name: sort.label for name, sort in SORTS.items()})
    after = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    before = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)

    def clean(self) -> None:
        try:
            self._matches = matching(Puzzle.objects.visible(), self.cleaned_data.get("q", ""))
        except InputError as error:
            self.add_error("q", str(error))

    def puzzles(self) -> PuzzleQuerySet:
        kind = self.checked()["kind"]
        return (
            self._matches if kind == "all" else self._matches.filter(is_official=kind == "official")
        )

    def sorting(self) -> Sort:
        return SORTS[self.checked()["sort"]]
