"""The fields and the base class that the other forms are made of."""

from collections.abc import Iterable
from typing import Any

from django import forms

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language
from solver.engine.spelling import parse_words

OFF = ("", "0", "false", "no", "off")


class WordsField(forms.Field):
    language = ENGLISH

    def to_python(self, value: Any) -> tuple[str, ...]:
        try:
            return parse_words(value or "", self.language)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class OneWordField(WordsField):
    def clean(self, value: Any) -> str:
        words = super().clean(value)
        if len(words) > 1:
            raise forms.ValidationError("Enter one word.")
        return "".join(words)


class OptionField(forms.ChoiceField):
    """One of a few names, in any letter case. The first is the default."""

    def __init__(self, names: Iterable[str], labels: Iterable[str] = ()) -> None:
        choices = dict(zip(names, labels or map(str.title, names), strict=True))
        messages = {"invalid_choice": f"Choose from {', '.join(choices)}."}
        super().__init__(choices=choices, required=False, error_messages=messages)
        self.default = next(iter(choices))

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower() or self.default


class SwitchField(forms.Field):
    """On or off. Django's own BooleanField would take 0 for on, as a checkbox never sends it."""

    def clean(self, value: Any) -> bool:
        return str(value or "").strip().lower() not in OFF


class StrictForm(forms.Form):
    names_the_parameter = True  # at the start of each of its errors

    def __init__(self, data: Any = None, language: Language = ENGLISH) -> None:
        """Bind the form. Its words will be folded as a list of that language is."""
        super().__init__(data)
        self.language = language
        for field in self.fields.values():
            if isinstance(field, WordsField):
                field.language = language

    def valid_data(self) -> dict[str, Any]:
        """Return the cleaned data, or raise an `InputError` with every fault."""
        if not self.is_valid():
            pattern = "{0}: {1}" if self.names_the_parameter else "{1}"
            faults = (pattern.format(n, fault) for n in self.errors for fault in self.errors[n])
            raise InputError(" ".join(faults))
        return self.cleaned_data
