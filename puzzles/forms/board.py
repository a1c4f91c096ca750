"""The forms that name a board: for the home page, the board's pages, the API and `solve`."""

from contextlib import suppress

from django import forms
from django.utils.http import urlsafe_base64_decode

from puzzles.answers import MAX_ONE_MORE_PAGE
from puzzles.forms.fields import (
    MAX_LIMIT,
    BoardField,
    ListForm,
    OneWordField,
    OptionField,
    StrictForm,
    SwitchField,
    WordOrPatternField,
    WordsField,
    as_field_error,
    number_field,
)
from puzzles.models import Puzzle
from puzzles.sheet_links import NO_SHEET, SheetKey, read_sheet_token
from puzzles.word_sources import Source, find_source, fold_to_suit
from solver.engine.answers import PAGE_SIZE, Order
from solver.engine.board import Board, check_chain
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_WORDS_TEXT

MAX_OFFSET = 1_000_000_000
MAX_ONE_MORE_OFFSET = MAX_ONE_MORE_PAGE * PAGE_SIZE
WORD_FILTERS = {"starts": "Starts with", "ends": "Ends with", "contains": "Contains"}


class BoardForm(ListForm):
    sides = BoardField()
    played = WordsField(required=False)
    exclude = WordsField(required=False)

    @as_field_error()
    def clean_sides(self) -> Board:
        typed = self.cleaned_data["sides"]
        source = self.source_for(typed)
        self.board = fold_to_suit(typed, source, self.word_lists)
        self.use(source if self.board == typed else self.source_for(self.board))
        return self.board

    @as_field_error()
    def clean_played(self) -> tuple[str, ...]:
        if not self.has_error("sides"):
            check_chain(self.board, self.cleaned_data["played"])
        return tuple(self.cleaned_data["played"])

    def source_for(self, board: Board) -> Source:
        name = self.cleaned_data.get("list", "")
        return find_source(Puzzle.find(board), self.word_lists, name, self.hidden_too)


class HomeForm(BoardForm):
    error_pattern = "{error}"

    confirmed = forms.CharField(required=False)  # the odd board that the page has asked about

    def source_for(self, board: Board) -> Source:
        source = super().source_for(board)
        # The player chose the default list, though the archive has the board in another language.
        is_entered = source.puzzle and not source.puzzle.is_dated
        is_other = source.word_list and not source.word_list.is_default
        if is_entered and is_other and self.data.get("list") == "":
            return Source(source.puzzle, self.word_lists.default())
        return source

    @as_field_error()
    def clean_played(self) -> tuple[str, ...]:
        played: tuple[str, ...] = super().clean_played()
        for word in () if self.has_error("sides") else played:
            if fault := self.source.why_rejected(word):
                raise InputError(fault)
        return played


class SearchForm(BoardForm):
    order = OptionField(Order)


class SolveForm(SearchForm):
    """The parameters of `/api/solve` and of the `solve` command."""

    word = WordOrPatternField(required=False)
    more = SwitchField()
    limit = number_field(0, MAX_LIMIT)
    offset = number_field(0, MAX_OFFSET)

    def clean(self) -> None:
        data = self.cleaned_data
        if data["more"] and (data.get("offset") or 0) > MAX_ONE_MORE_OFFSET:
            self.add_error("offset", f"With more, it is {MAX_ONE_MORE_OFFSET:,} at most.")


class PageForm(SearchForm):
    """The parameters of one of a board's pages."""

    made = SwitchField()  # whether the link came from Make

    def clean_played(self) -> tuple[str, ...]:
        return tuple(self.cleaned_data["played"])  # a wrong word costs none of those before it


class AnswersForm(PageForm):
    word = WordOrPatternField(required=False)
    more = SwitchField()
    page = number_field(1, MAX_OFFSET // PAGE_SIZE)
    show = WordsField(required=False)
    safe = SwitchField()

    def clean(self) -> None:
        data = self.cleaned_data
        if data["more"] and (data.get("page") or 1) > MAX_ONE_MORE_PAGE:
            self.add_error("page", f"Answers of one word more stop at page {MAX_ONE_MORE_PAGE}.")


class RejectionForm(AnswersForm):
    rejected = OneWordField()


class PlayForm(PageForm):
    trust = WordsField(required=False)  # words that the list lacks and the game took
    sheet = forms.CharField(required=False)  # the key and the clues of a pupil's worksheet
    own = forms.CharField(required=False)  # the key's unlisted words, on sheets of data format 6
    hints = forms.CharField(required=False, max_length=MAX_WORDS_TEXT)  # those asked for now
    kept = forms.CharField(required=False)  # those taken before, as `TakenHints` writes them
    solved = forms.CharField(required=False)  # the answers found, as `parse_solved` reads them
    check = OneWordField(required=False)
    tried = WordsField(required=False)  # words that were played and taken back, for the review
    part = SwitchField()  # whether only the parts that the script replaces are wanted

    @as_field_error()
    def clean_sheet(self) -> SheetKey:
        token = "" if self.has_error("sides") else self.cleaned_data["sheet"]
        return read_sheet_token(token, self.board) if token else NO_SHEET

    def clean_own(self) -> tuple[str, ...]:
        with suppress(ValueError):
            return tuple(urlsafe_base64_decode(self.cleaned_data["own"]).decode().split())
        return ()


class WordsForm(PageForm):
    starts = WordsField(required=False)
    ends = WordsField(required=False)
    contains = WordsField(required=False)
    define = OneWordField(required=False)  # the word whose meaning is open
    page = number_field(1, MAX_OFFSET // PAGE_SIZE)


class DefineForm(StrictForm):
    word = OneWordField()
