"""The parameters for making a board, on the page, in the API and in the `make` command."""

import secrets
from typing import Any

from django import forms

from puzzles.forms.fields import OptionField, StrictForm, SwitchField, WordsField
from puzzles.forms.search import ListForm
from puzzles.services.making import BoardSpec
from puzzles.services.worksheets import MAX_BOARDS
from puzzles.solving.sources import find_source
from solver.engine.errors import InputError
from solver.engine.making import Difficulty
from solver.engine.spelling import parse_vocabulary

MAX_CHAIN = 3
MAX_SEED = 10**18
RANDOM_SEEDS = 10**9
ANY = "any"


def whole_number(name: str, least: int, most: int) -> forms.IntegerField:
    message = f"{name} is a whole number from {least} to {most:,}."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(
        required=False, min_value=least, max_value=most, error_messages=messages
    )


class MakeForm(StrictForm):
    """Its errors are whole sentences, as a teacher reads them."""

    names_the_parameter = False

    words = WordsField(required=False)
    vocabulary = forms.CharField(required=False)
    difficulty = OptionField([ANY, *Difficulty])
    difficulty.error_messages["invalid_choice"] = "The difficulty is easy, medium, hard or any."
    seed = whole_number("The seed", 0, MAX_SEED)

    def __init__(self, data: Any, *, hidden_too: bool = False) -> None:
        self.source = find_source(None, ListForm(data).name(), hidden_too=hidden_too)
        super().__init__(data, self.source.language)

    def clean_words(self) -> tuple[str, ...]:
        words: tuple[str, ...] = self.cleaned_data["words"]
        if len(words) > MAX_CHAIN:
            raise forms.ValidationError(
                f"That is {len(words)} words, and the limit is {MAX_CHAIN}. "
                "A longer list can be a vocabulary."
            )
        return words

    def clean_vocabulary(self) -> tuple[str, ...]:
        try:
            vocabulary = parse_vocabulary(self.cleaned_data["vocabulary"], self.language)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        if vocabulary and self.cleaned_data.get("words"):
            raise forms.ValidationError("Give the answer\u2019s words or a vocabulary, not both.")
        return vocabulary

    def spec(self) -> BoardSpec:
        data = self.valid_data()
        return BoardSpec(
            self.source,
            data["words"],
            None if data["difficulty"] == ANY else Difficulty(data["difficulty"]),
            secrets.randbelow(RANDOM_SEEDS) if data["seed"] is None else data["seed"],
            data["vocabulary"],
        )


class MakePageForm(MakeForm):
    count = whole_number("The number of boards", 1, MAX_BOARDS)
    clues = SwitchField()  # whether the worksheet has clues, and its key the meanings
