"""The forms for making boards and worksheets."""

import secrets

from django import forms

from puzzles.forms.fields import (
    ListForm,
    OptionField,
    SwitchField,
    WordsField,
    as_field_error,
    number_field,
)
from puzzles.making import Recipe
from puzzles.sources import find_source
from puzzles.worksheets import MAX_BOARDS, Vocabulary
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.making import Difficulty
from solver.pastes import Paste, read_paste

MAX_CHAIN = 3
MAX_SEED = 10**18
RANDOM_SEEDS = 10**9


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
    count = _named_number_field("The number of boards", 1, MAX_BOARDS)
    clues = SwitchField()  # whether the worksheet has clues, and its key the meanings
    bank = SwitchField()  # whether it has a bank of words to choose from
    swap = number_field(1, MAX_BOARDS)  # the board of a set to make again
    another = SwitchField()  # whether to make the whole set again


class MadeSetForm(MakePageForm):
    """The values that a set's address keeps. Its vocabulary has been read already."""

    def read(self, pasted: str) -> Paste:
        return Paste.from_text(pasted, self.data.get("passed_over", ""))
