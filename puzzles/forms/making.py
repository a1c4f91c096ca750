"""The parameters for making a board, on the page, in the API and in the `make` command."""

import secrets

from django import forms

from puzzles.forms.fields import OptionField, StrictForm, SwitchField, WordsField
from puzzles.services.making import BoardSpec
from puzzles.solving import find_source
from solver.engine.making import Difficulty
from solver.models import MAX_NAME_LENGTH

MAX_CHAIN = 3
MAX_SEED = 10**18
RANDOM_SEEDS = 10**9
ANY = "any"


class MakeForm(StrictForm):
    words = WordsField(required=False)
    difficulty = OptionField([ANY, *Difficulty])
    seed = forms.IntegerField(required=False, min_value=0, max_value=MAX_SEED)
    list = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)

    def clean_words(self) -> tuple[str, ...]:
        words: tuple[str, ...] = self.cleaned_data["words"]
        if len(words) > MAX_CHAIN:
            raise forms.ValidationError(
                f"That is {len(words)} words, and the limit is {MAX_CHAIN}."
            )
        return words

    def spec(self, *, hidden_too: bool = False) -> BoardSpec:
        data = self.valid_data()
        return BoardSpec(
            find_source(None, data["list"], hidden_too=hidden_too),
            data["words"],
            None if data["difficulty"] == ANY else Difficulty(data["difficulty"]),
            secrets.randbelow(RANDOM_SEEDS) if data["seed"] is None else data["seed"],
        )


class MakePageForm(MakeForm):
    clues = SwitchField()  # whether the worksheet has clues, and its key the meanings
