"""The forms for making boards and worksheets."""

import secrets
from collections.abc import Iterator
from typing import cast

from django import forms
from django.http import QueryDict

from puzzles.forms.fields import (
    ListForm,
    OptionField,
    SwitchField,
    WordsField,
    as_field_error,
    number_field,
)
from puzzles.making import Recipe
from puzzles.sheet_links import MAX_BOARDS, paste_from
from puzzles.word_sources import find_source
from puzzles.worksheets import Vocabulary
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.making import Difficulty
from solver.readers.pastes import MOST_COLUMNS, Paste, Row, read_paste

MAX_CHAIN = 3
MAX_SEED = 10**18
RANDOM_SEEDS = 10**9


class ListInDoubtError(InputError):
    """A pasted list has lines or columns that only the teacher can settle."""

    def __str__(self) -> str:
        return f"{self.args[0]} Write one word a line, with any clue after a colon."


def _named_number_field(name: str, least: int, most: int) -> forms.IntegerField:
    """Return a field whose every error is one whole sentence about the number of that name."""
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
    seed = _named_number_field("The seed", 0, MAX_SEED)

    class_words = Vocabulary()

    @as_field_error()
    def clean_list(self) -> str:
        self.use(find_source(None, self.word_lists, self.cleaned_data["list"], self.hidden_too))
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
        if self.has_error("list") or not (paste := self.read(self.cleaned_data["vocabulary"])):
            return ()
        self.class_words = Vocabulary.of(paste, self.source)
        if self.cleaned_data.get("words"):
            raise forms.ValidationError("Give the answer\u2019s words or a vocabulary, not both.")
        if paste.doubt:
            raise ListInDoubtError(paste.doubt)
        if not paste.clues:
            raise InputError("No word is ticked.")
        return tuple(self.class_words.clues)

    def read(self, pasted: str) -> Paste | None:
        return read_paste(pasted, self.source.language) if pasted.strip() else None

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
    """The page's own fields. Its list may also come as edited rows, or with its columns chosen."""

    word_column = number_field(0, MOST_COLUMNS)
    clue_column = number_field(0, MOST_COLUMNS)
    count = _named_number_field("The number of boards", 1, MAX_BOARDS)
    clues = SwitchField()  # whether the worksheet has clues
    bank = SwitchField()  # whether it has a bank of words to choose from
    large = SwitchField()  # whether each board has a page to itself
    swap = number_field(1, MAX_BOARDS)  # the board of a set to make again
    another = SwitchField()  # whether to make the whole set again

    field_order = ["list", "words", "word_column", "clue_column"]

    def read(self, pasted: str) -> Paste | None:
        if "word" in self.data:
            return Paste.of(self.edited_rows())
        words, clues = (self.cleaned_data.get(name) for name in ("word_column", "clue_column"))
        columns = None if words is None else (words, clues or 0)
        return read_paste(pasted, self.source.language, columns) if pasted.strip() else None

    def edited_rows(self) -> Iterator[Row]:
        data = cast(QueryDict, self.data)
        ticked = set(data.getlist("ticked"))
        for n, row in enumerate(zip(data.getlist("word"), data.getlist("clue"), strict=False)):
            yield Row(*row, is_ticked=str(n) in ticked)


class MadeSetForm(MakePageForm):
    """The values that a set's address keeps. Its vocabulary has been read already."""

    def read(self, pasted: str) -> Paste | None:
        return paste_from(pasted, self.data.get("unticked", "")) if pasted else None
