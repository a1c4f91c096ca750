"""The forms of the word lists' admin."""

from typing import Any

from django import forms

from solver.engine.errors import InputError
from solver.engine.words import MAX_WORD_LENGTH
from solver.files.unpacking import MAX_PACKED_BYTES, in_megabytes, read_at_most
from solver.files.wordfile import fold, read_word_file
from solver.models import MAX_NAME_LENGTH, Ruling, WordList, validate_list_name


class WordField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return fold(super().to_python(value) or "")


class ReplaceForm(forms.Form):
    """Once valid, `cleaned_data["reading"]` is what the file holds."""

    file = forms.FileField(
        help_text=f"Text, CSV or JSON, zipped or not, up to {in_megabytes(MAX_PACKED_BYTES)}. "
        "A column named “tier” may say common, uncommon or rare."
    )
    keep_capitalised = forms.BooleanField(
        required=False,
        label="Keep capitalised words",
        help_text="In a file of mostly lower-case words, they otherwise count as proper nouns.",
    )

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            try:
                data = read_at_most(upload, MAX_PACKED_BYTES)
                keep = self.cleaned_data["keep_capitalised"]
                self.cleaned_data["reading"] = read_word_file(data, keep)
            except InputError as error:
                self.add_error("file", str(error))


class NewListForm(ReplaceForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_list_name])
    field_order = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if WordList.objects.named(name).exists():
            raise forms.ValidationError("A list has this name. Open it to replace its words.")
        return name


class LookupForm(forms.Form):
    word = WordField(max_length=MAX_WORD_LENGTH, validators=Ruling.word.field.validators)


class RulingForm(forms.ModelForm[Ruling]):
    class Meta:
        model = Ruling
        fields = ["word", "verdict", "word_list"]
        field_classes = {"word": WordField}
