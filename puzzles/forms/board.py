"""The forms that name a board: for the home page, the board's pages, the API and `solve`."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from django import forms
from django.urls import reverse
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
from puzzles.models import Kind, Puzzle
from puzzles.play.hints import FIRST_HINT
from puzzles.sheet_links import NO_SHEET, SheetKey, read_sheet_token
from puzzles.word_sources import Source, find_source, fold_to_suit
from solver.engine.answers import PAGE_SIZE, Order, Query
from solver.engine.board import Board, broken_rule, check_chain
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.shapes import shapes_in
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
            self.cleaned_data["list"] = self.word_lists.default().name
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
        data = self.cleaned_data
        # Enter spoils nothing for a player who has typed some words.
        wants_hints = "hints" in self.data or ("enter" in self.data and bool(data["played"]))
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
                # A whole pattern says itself how many words there are.
                one_more=data.get("more", False) and len(shapes_in(data["word"])) < 2,
                only_safe=data.get("safe", False),
            )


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
        super().clean()


class PageForm(SearchForm):
    """The parameters of one of a board's pages.

    What a player types does not refuse the page: its `faults` are shown beside their fields.
    `carried` has the parameters that follow the player to the board's other pages.
    """

    TYPED = {"played", "word", "check", *WORD_FILTERS}
    CARRIED = {"list", "order", "exclude", "more", "safe", "trust", "own", "kept", "solved"}
    CARRIED |= TYPED - {"check"} | {"made", "sheet"}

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
            source.has_odd_shape = bool(self.board.notes())

    def _stop_at_a_wrong_word(self) -> None:
        played = self.query.played
        for place, (before, word) in enumerate(pairwise(("", *played))):
            if fault := broken_rule(self.board, word, before) or self.why_not(word):
                self.faults["played"] = fault
                self.query = replace(self.query, played=played[:place])
                self.carry("played", ",".join(self.query.played))
                return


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
        super().clean()

    def every_answer(self, most: int) -> Query:
        return replace(self.query, order=Order.SHORTEST, offset=0, limit=most, one_more=False)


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

    doubted = ""  # a played word that our list lacks, and that the page asks about

    @as_field_error()
    def clean_sheet(self) -> SheetKey:
        token = "" if self.has_error("sides") else self.cleaned_data["sheet"]
        return read_sheet_token(token, self.board) if token else NO_SHEET

    def clean_own(self) -> tuple[str, ...]:
        with suppress(ValueError):
            return tuple(urlsafe_base64_decode(self.cleaned_data["own"]).decode().split())
        return ()

    def why_not(self, word: str) -> str:
        data = self.cleaned_data
        if self.source.is_official or word in (*data["trust"], *data["own"], *data["sheet"].words):
            return super().why_not(word)
        self.doubted = "" if self.source.lexicon.word(word) else word
        return self.doubted and f"{in_capitals(word)} is not in our word list."


class WordsForm(PageForm):
    starts = WordsField(required=False)
    ends = WordsField(required=False)
    contains = WordsField(required=False)
    define = OneWordField(required=False)  # the word whose meaning is open
    page = number_field(1, MAX_OFFSET // PAGE_SIZE)


class DefineForm(StrictForm):
    word = OneWordField()
