"""The forms of the word lists' admin."""

from typing import Any

from django import forms

from solver.engine.errors import InputError
from solver.engine.words import MAX_WORD_LENGTH
from solver.files.archives import MAX_PACKED_BYTES, in_megabytes, read_at_most
from solver.files.cells import MAX_COLUMNS
from solver.files.entries import MAX_ENTRIES
from solver.files.layout import STYLE_NAMES, LayoutChoice, Style
from solver.files.wordfile import Reading, fold, read_word_file
from solver.models import MAX_NAME_LENGTH, Ruling, WordList, validate_list_name


class WordField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return fold(super().to_python(value) or "")


class LayoutForm(forms.Form):
    """The options for reading a word file. Once the form is valid, `reading` has its words."""

    keep_capitalised = forms.BooleanField(
        required=False,
        label="Keep capitalised words",
        help_text="In a file of mostly lower-case words, they otherwise count as proper nouns.",
    )
    layout = forms.TypedChoiceField(
        required=False,
        choices=[("", "Detect it"), *STYLE_NAMES.items()],
        coerce=Style,
        empty_value=None,
    )
    column = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_COLUMNS,
        help_text="In a table, the column of the words. Empty means detect it.",
    )
    skip = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_ENTRIES,
        label="Lines to skip",
        help_text="Those of the title and the header. Empty means detect them.",
    )

    upload = b""
    reading: Reading

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors:
            choice = LayoutChoice(data["layout"], data["column"], data["skip"])
            try:
                self.reading = read_word_file(self._read(), data["keep_capitalised"], choice=choice)
            except InputError as error:
                self.add_error(None, str(error))  # raised, its traceback would keep the file

    def _read(self) -> bytes:
        return self.upload


class ReplaceForm(LayoutForm):
    file = forms.FileField(
        help_text=f"Text, CSV or JSON, zipped or not, up to {in_megabytes(MAX_PACKED_BYTES)}. "
        "A column named “tier” may say common, uncommon or rare."
    )
    field_order = ["file"]

    def _read(self) -> bytes:
        self.upload = read_at_most(self.cleaned_data["file"], MAX_PACKED_BYTES)
        return self.upload


class NewListForm(ReplaceForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_list_name])
    field_order = ["name", "file"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if WordList.objects.named(name).exists():
            raise forms.ValidationError("A list has this name. Open it to replace its words.")
        return name


class LookupForm(forms.Form):
    word = WordField(max_length=MAX_WORD_LENGTH, validators=Ruling.word.field.validators)


class RulingForm(forms.ModelForm):
    class Meta:
        model = Ruling
        fields = ["word", "verdict", "word_list"]
        field_classes = {"word": WordField}
