"""The forms for the archive, its calendar and its records, and for one day's puzzle."""

import datetime

from django import forms
from django.db.models import Q

from puzzles.archive import (
    OF_THE_ANSWERS,
    SORTS,
    Cursor,
    Sort,
    language_of,
    matching,
    narrowed,
    with_letters,
)
from puzzles.forms.fields import (
    MAX_LIMIT,
    DayField,
    OptionField,
    StrictForm,
    SwitchField,
    as_field_error,
    number_field,
)
from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from solver.engine.languages import in_capitals
from solver.engine.spelling import MAX_BOARD_TEXT, parse_words

MAX_ID = 2**63 - 1
TYPED_FILTERS = ("letters", "since", "until", "words", "total", "length")


class ArchiveForm(StrictForm):
    """The listing, the download and the API all choose their rows by these."""

    q = forms.CharField(required=False, max_length=MAX_BOARD_TEXT)
    kind = OptionField(
        ["all", *Kind.values], ["All puzzles", "Official", "Our daily boards", "Entered by players"]
    )
    sort = OptionField(SORTS, [sort.label for sort in SORTS.values()])
    letters = forms.CharField(required=False, max_length=MAX_BOARD_TEXT, label="With the letters")
    since = DayField(required=False, label="From")
    until = DayField(required=False, label="To")
    words = number_field(1, 99, "Fewest words")
    total = number_field(1, MAX_ID, "Answers")
    length = number_field(1, 9999, "Letters in the shortest")
    counted = OptionField(
        ["any", "exactly", "estimated"],
        ["Either way", "By the game\u2019s dictionary", "By our word list"],
    )
    perfect = SwitchField()
    answers = OptionField(["remembered", "shown", "hidden"])
    remember = SwitchField()
    after = number_field(1, MAX_ID)
    before = number_field(1, MAX_ID)
    at = number_field(-MAX_ID, MAX_ID)  # the value by which that row was sorted, as it may go
    limit = number_field(1, MAX_LIMIT)  # for the API

    @as_field_error()
    def clean_q(self) -> str:
        self._search = matching(text := str(self.cleaned_data["q"]))
        return text

    @as_field_error()
    def clean_letters(self) -> str:
        return "".join(parse_words(text := self.cleaned_data["letters"], language_of(text)))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("since") and data.get("until") and data["since"] > data["until"]:
            self.add_error("until", "The last date is before the first.")

    def filters_in_use(self) -> list[str]:
        """Return the name of each filter that folds away and is set, such as "Fewest words: 2"."""
        data, names = self.cleaned_data, []
        for name, default in {"kind": "all", "counted": "any"}.items():
            if data.get(name, default) != default:
                names.append(dict(self.fields[name].choices)[data[name]])  # type: ignore[attr-defined]
        typed = (name for name in TYPED_FILTERS if data.get(name))
        names += [f"{self.fields[name].label}: {in_capitals(str(data[name]))}" for name in typed]
        return names + ["Has a perfect answer"] * bool(data.get("perfect"))

    def puzzles(self) -> PuzzleQuerySet:
        data = self.valid_data()
        lookups = {"since": "day__gte", "until": "day__lte", **OF_THE_ANSWERS}
        found = self._search & with_letters(data["letters"])
        found &= Q(**{lookups[name]: data[name] for name in lookups if data[name]})
        if data["counted"] != "any":
            found &= Q(evidence__isnull=data["counted"] == "estimated")
        if data["kind"] != "all":
            found &= Q(kind=data["kind"])
        puzzles = Puzzle.objects.filter(found).visible()
        if self.sorting().is_by_answers or any(data[name] for name in OF_THE_ANSWERS):
            puzzles = puzzles.past()  # whether and where today's is listed would be a hint
        return narrowed(puzzles) if found else puzzles

    def sorting(self) -> Sort:
        return SORTS[self.valid_data()["sort"]]

    def cursor(self) -> Cursor | None:
        data = self.valid_data()
        row_id = data["before"] or data["after"]
        return self.sorting().cursor_from(row_id, data["at"]) if row_id else None


class RecordsForm(StrictForm):
    kind = OptionField(["any", Kind.OFFICIAL.value, Kind.DAILY.value])


class MonthForm(StrictForm):
    year = number_field(datetime.MINYEAR, datetime.MAXYEAR)
    month = number_field(1, 12)


class DayForm(StrictForm):
    date = DayField(required=False)
    spoil = SwitchField()
