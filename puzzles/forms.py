"""The parameters that the pages, the API and the commands take."""

import datetime
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode

from puzzles.answers import MAX_ONE_MORE_PAGE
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
from puzzles.days import puzzle_within
from puzzles.gameday import is_meant_as_a_date, parse_date, parse_span, why_no_date
from puzzles.hints import FIRST_HINT
from puzzles.making import Recipe
from puzzles.models import Kind, Puzzle, PuzzleQuerySet
from puzzles.sources import Source, find_source, fold_to_suit
from puzzles.worksheets import MAX_BOARDS, Vocabulary
from solver.engine.answers import PAGE_SIZE, Order, Query
from solver.engine.board import Board, broken_rule, check_chain
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, in_capitals
from solver.engine.making import Difficulty
from solver.engine.spelling import MAX_BOARD_TEXT, MAX_WORDS_TEXT, parse_board, parse_words
from solver.models import MAX_NAME_LENGTH, WordList
from solver.pastes import Paste, read_paste

MAX_LIMIT = 1000
MAX_OFFSET = 1_000_000_000
MAX_ONE_MORE_OFFSET = MAX_ONE_MORE_PAGE * PAGE_SIZE
MAX_CHAIN = 3
MAX_SEED = 10**18
RANDOM_SEEDS = 10**9
MAX_ID = 2**63 - 1
OFF = ("", "0", "false", "no", "off")
WORD_FILTERS = {"starts": "Starts with", "ends": "Ends with", "contains": "Contains"}
TYPED_FILTERS = ("letters", "since", "until", "words", "total", "length")


@contextmanager
def as_field_error() -> Iterator[None]:
    """Turn a refusal into a field's error, whose cause it then is."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(str(error)) from error


class BoardField(forms.Field):
    """A board's sides in any spelling, or its day: today, yesterday or a date."""

    @as_field_error()
    def to_python(self, value: Any) -> Board:
        text = value or ""
        if span := parse_span(text):
            return puzzle_within(span, text).board
        if is_meant_as_a_date(text):
            raise InputError(why_no_date(text))
        return parse_board(text)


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

    def __init__(self, data: Any) -> None:
        """Share the class's fields, as to copy them takes longer than to clean them."""
        fields, self.base_fields = self.base_fields, {}  # type: ignore[misc]
        super().__init__(data)
        self.fields = dict(fields)

    def valid_data(self) -> dict[str, Any]:
        """Return the cleaned data, or raise an `InputError` with every fault."""
        if self.is_valid():
            return self.cleaned_data
        errors = [(name, e) for name, own in self.errors.as_data().items() for e in own]
        for name, error in errors:
            # These stand alone, as pages offer ways out of them, and other fields depend on them.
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

    def use(self, source: Source) -> None:
        self.source = source
        for name, field in self.fields.items():
            if isinstance(field, WordsField) and field.language is not source.language:
                field = self.fields[name] = copy(field)
                field.language = source.language


class BoardForm(ListForm):
    sides = BoardField()
    played = WordsField(required=False)
    exclude = WordsField(required=False)

    @as_field_error()
    def clean_sides(self) -> Board:
        typed = self.cleaned_data["sides"]
        source = self.source_for(typed)
        self.board = fold_to_suit(typed, source)
        self.use(source if self.board == typed else self.source_for(self.board))
        return self.board

    @as_field_error()
    def clean_played(self) -> tuple[str, ...]:
        if not self.has_error("sides"):
            check_chain(self.board, self.cleaned_data["played"])
        return tuple(self.cleaned_data["played"])

    def source_for(self, board: Board) -> Source:
        name = self.cleaned_data.get("list", "")
        return find_source(Puzzle.find(board), name, self.hidden_too)

    def why_not(self, word: str) -> str:
        """Return why a word that keeps the rules cannot be played, or nothing if it can."""
        if self.source.is_official and word not in self.source.dictionary.split():
            return f"{in_capitals(word)} is not in the game\u2019s dictionary for this puzzle."
        return ""


class HomeForm(BoardForm):
    error_pattern = "{error}"

    confirmed = forms.CharField(required=False)  # the odd board that the page has asked about

    def source_for(self, board: Board) -> Source:
        source = super().source_for(board)
        # The player chose the default list, though the archive has the board in another language.
        is_entered = source.puzzle and not source.puzzle.is_dated
        is_other = source.word_list and not source.word_list.is_default
        if is_entered and is_other and self.data.get("list") == "":
            self.cleaned_data["list"] = WordList.objects.default().name
            return super().source_for(board)
        return source

    @as_field_error()
    def clean_played(self) -> tuple[str, ...]:
        played: tuple[str, ...] = super().clean_played()
        for word in () if self.has_error("sides") else played:
            if fault := self.why_not(word):
                raise InputError(fault)
        return played

    def is_in_doubt(self) -> bool:
        """Return whether to ask about an odd board first. Only the page's own form is asked."""
        sides = str(self.board)
        return bool(self.board.notes()) and self.data.get("confirmed", sides) != sides

    def destination(self) -> str:
        """Return the address of the page that the pressed button leads to."""
        data, wants_hints = self.cleaned_data, "hints" in self.data
        page = "play" if wants_hints else "puzzle"
        is_trusted = wants_hints and not self.source.is_official  # the game took those words
        query = {
            "list": data["list"] and self.source.name,
            "played": ",".join(data["played"]),
            "exclude": ",".join(self.board.playable(data["exclude"])),
            "trust": is_trusted and ",".join(data["played"]),
            "hints": wants_hints and FIRST_HINT,
        }
        # An empty field says that no word is played, and so it too replaces a stored game's words.
        always = {"played"} if wants_hints else set()
        given = {name: value for name, value in query.items() if value or name in always}
        fragment = "hints" if wants_hints else None
        return reverse(page, args=[self.board], query=given, fragment=fragment)


class SearchForm(BoardForm):
    """The parameters of a search. Once they are valid, `query` holds them."""

    order = OptionField(Order)

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            self.query = Query(
                Order(data["order"]),
                offset=data.get("offset") or ((data.get("page") or 1) - 1) * PAGE_SIZE,
                limit=max(data.get("limit") or 0, PAGE_SIZE),  # a whole page may be a stored one
                played=data["played"],
                exclude=tuple(dict.fromkeys(data["exclude"])),
                containing=data.get("word", ""),
                one_more=data.get("more", False),
                only_safe=data.get("safe", False),
            )


class SolveForm(SearchForm):
    """The parameters of `/api/solve` and of the `solve` command."""

    word = OneWordField(required=False)
    more = SwitchField()
    limit = number_field(0, MAX_LIMIT)
    offset = number_field(0, MAX_OFFSET)

    def clean(self) -> None:
        data = self.cleaned_data
        if data["more"] and (data.get("offset") or 0) > MAX_ONE_MORE_OFFSET:
            self.add_error("offset", f"With more, it is {MAX_ONE_MORE_OFFSET:,} at most.")
        super().clean()


class PageForm(SearchForm):
    """The parameters of one of a board's pages.

    What a player types does not refuse the page: its `faults` are shown beside their fields.
    `carried` has the parameters that follow the player to the board's other pages.
    """

    TYPED = {"played", "word", "check", *WORD_FILTERS}
    CARRIED = {"list", "order", "exclude", "more", "safe", "trust", "own", "kept", "solved"}
    CARRIED |= TYPED - {"check"} | {"made"}

    made = SwitchField()  # whether the link came from Make

    def clean(self) -> None:
        self.faults = {name: self.errors.pop(name)[0] for name in self.TYPED & self.errors.keys()}
        self.cleaned_data |= {name: self.fields[name].clean("") for name in self.faults}
        kept = self.CARRIED - self.faults.keys()
        self.carried = {name: value for name, value in self.data.items() if value and name in kept}
        super().clean()
        if not self.errors:
            self._note_whose_board_it_is()
            self._stop_at_a_wrong_word()

    def clean_played(self) -> tuple[str, ...]:
        return tuple(self.cleaned_data["played"])  # a wrong word costs none of those before it

    def carry(self, name: str, value: str) -> None:
        """Set a parameter for the page's links, or with an empty value take it out."""
        self.carried[name] = value
        if not value:
            del self.carried[name]

    def _note_whose_board_it_is(self) -> None:
        source = self.source
        if (kind := source.puzzle and source.puzzle.kind) != Kind.OFFICIAL:
            source.is_made_here = kind == Kind.DAILY or self.cleaned_data["made"]
            source.is_outside_the_game = source.is_made_here or bool(self.board.notes())

    def _stop_at_a_wrong_word(self) -> None:
        played = self.query.played
        for place, (before, word) in enumerate(pairwise(("", *played))):
            if fault := broken_rule(self.board, word, before) or self.why_not(word):
                self.faults["played"] = fault
                self.query = replace(self.query, played=played[:place])
                self.carry("played", ",".join(self.query.played))
                return


class AnswersForm(PageForm):
    word = OneWordField(required=False)
    more = SwitchField()
    page = number_field(1, MAX_OFFSET // PAGE_SIZE)
    show = WordsField(required=False)
    safe = SwitchField()

    def clean(self) -> None:
        data = self.cleaned_data
        if data["more"] and (data.get("page") or 1) > MAX_ONE_MORE_PAGE:
            self.add_error("page", f"Answers of one word more stop at page {MAX_ONE_MORE_PAGE}.")
        super().clean()

    def every_answer(self, most: int) -> Query:
        return replace(self.query, order=Order.SHORTEST, offset=0, limit=most, one_more=False)


class RejectionForm(AnswersForm):
    rejected = OneWordField()


class PlayForm(PageForm):
    trust = WordsField(required=False)  # words that the list lacks and the game took
    own = forms.CharField(required=False)  # a class's words that it lacks, hidden from the eye
    hints = forms.CharField(required=False, max_length=MAX_WORDS_TEXT)  # those asked for now
    kept = forms.CharField(required=False)  # the record of those taken before
    solved = forms.CharField(required=False)  # the ids of the answers found, with commas between
    check = OneWordField(required=False)
    tried = WordsField(required=False)  # words that were played and taken back, for the review
    part = SwitchField()  # whether only the parts that the script replaces are wanted

    doubted = ""  # a played word that our list lacks, and that the page asks about

    def clean_own(self) -> tuple[str, ...]:
        with suppress(ValueError):
            return tuple(urlsafe_base64_decode(self.cleaned_data["own"]).decode().split())
        return ()

    def why_not(self, word: str) -> str:
        data = self.cleaned_data
        if self.source.is_official or word in (*data["trust"], *data["own"]):
            return super().why_not(word)
        self.doubted = "" if self.source.lexicon.word(word) else word
        return self.doubted and f"{in_capitals(word)} is not in our word list."


class WordsForm(PageForm):
    starts = WordsField(required=False)
    ends = WordsField(required=False)
    contains = WordsField(required=False)
    define = OneWordField(required=False)  # the word whose meaning is open
    page = number_field(1, MAX_OFFSET // PAGE_SIZE)


class DayForm(StrictForm):
    date = DayField(required=False)
    spoil = SwitchField()


class DefineForm(StrictForm):
    word = OneWordField()


def _said_whole(name: str, least: int, most: int) -> forms.IntegerField:
    message = f"{name} is a whole number from {least} to {most:,}."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return number_field(least, most, error_messages=messages)


class MakeForm(ListForm):
    """What to make. Its errors are whole sentences, as a teacher reads them."""

    error_pattern = "{error}"

    words = WordsField(required=False)
    vocabulary = forms.CharField(required=False, strip=False)  # the first cell may be empty
    difficulty = OptionField(
        ["any", *Difficulty], error="The difficulty is easy, medium, hard or any."
    )
    seed = _said_whole("The seed", 0, MAX_SEED)

    class_words = Vocabulary()

    @as_field_error()
    def clean_list(self) -> str:
        self.use(find_source(None, self.cleaned_data["list"], self.hidden_too))
        return str(self.cleaned_data["list"])

    def clean_words(self) -> tuple[str, ...]:
        if len(words := tuple(self.cleaned_data["words"])) > MAX_CHAIN:
            raise forms.ValidationError(
                f"That is {len(words)} words, and the limit is {MAX_CHAIN}. "
                "A longer list can be a vocabulary."
            )
        return words

    @as_field_error()
    def clean_vocabulary(self) -> tuple[str, ...]:
        pasted = self.cleaned_data["vocabulary"]
        if not pasted.strip() or self.has_error("list"):
            return ()
        if self.cleaned_data.get("words"):
            raise forms.ValidationError("Give the answer\u2019s words or a vocabulary, not both.")
        self.class_words = Vocabulary.of(self.read(pasted), self.source)
        return tuple(self.class_words.clues)

    def read(self, pasted: str) -> Paste:
        return read_paste(pasted, self.source.language)

    def recipe(self, *, to_make: bool = True) -> Recipe:
        """Return what was asked for. A set that is only shown needs no word that is usable now."""
        data = self.valid_data()
        if to_make and self.class_words.left_out and not data["vocabulary"]:
            word, why = next(iter(self.class_words.left_out.items()))
            raise InputError(f"None of these words makes a board. {in_capitals(word)}: {why}.")
        difficulty = None if data["difficulty"] == "any" else Difficulty(data["difficulty"])
        seed = secrets.randbelow(RANDOM_SEEDS) if data["seed"] is None else data["seed"]
        return Recipe(data["words"], difficulty, seed, data["vocabulary"])


class MakePageForm(MakeForm):
    count = _said_whole("The number of boards", 1, MAX_BOARDS)
    clues = SwitchField()  # whether the worksheet has clues, and its key the meanings
    bank = SwitchField()  # whether it has a bank of words to choose from
    swap = number_field(1, MAX_BOARDS)  # the board of a set to make again
    another = SwitchField()  # whether to make the whole set again


class MadeSetForm(MakePageForm):
    """The values that a set's address keeps. Its vocabulary has been read already."""

    def read(self, pasted: str) -> Paste:
        return Paste.from_text(pasted, self.data.get("passed_over", ""))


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
