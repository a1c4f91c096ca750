"""The forms of the word lists' admin."""

from collections.abc import Mapping
from typing import Any

from django import forms

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, LANGUAGES, Language, in_lower_case
from solver.engine.words import MAX_WORD_LENGTH
from solver.models import (
    MAX_NAME_LENGTH,
    Draft,
    Ruling,
    WordList,
    language_choices,
    pack_words,
    validate_list_name,
    validate_word,
)
from solver.readers.files import MAX_PACKED_BYTES, in_megabytes, read_at_most
from solver.readers.layouts import STYLE_NAMES, Style
from solver.readers.tables import MAX_COLUMNS, MAX_ENTRIES
from solver.readers.wordfiles import (
    ENCODINGS,
    Frequency,
    Options,
    Reading,
    UnsureError,
    read_word_file,
)
from solver.wordlists import checksum_of, waiting_drafts


class WordField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return in_lower_case(super().to_python(value) or "")


class LayoutForm(forms.Form):
    """The options for reading a word file. A valid form has a `reading`, or else a `doubt`."""

    language = forms.TypedChoiceField(
        required=False,
        choices=language_choices,
        coerce=LANGUAGES.__getitem__,
        help_text="It gives the alphabet. Any other letter is folded to its base, as É is to E.",
    )
    frequency = forms.TypedChoiceField(
        required=False,
        label="Tiers from",
        choices={
            "": "A tier column, if there is one",
            Frequency.COUNTS.value: "A count of each word\u2019s uses",
            Frequency.RANKS.value: "A rank for each word",
            Frequency.ORDER.value: "The order of the file, commonest first",
        },
        coerce=Frequency,
        empty_value=None,
        help_text="Answers of the commonest words come first.",
    )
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
    encoding = forms.ChoiceField(
        required=False,
        choices=[("", "The language\u2019s usual one"), *ENCODINGS.items()],
        help_text="For a file that is not Unicode.",
    )

    upload = b""
    reading: Reading | None = None
    doubt: UnsureError | None = None

    def clean(self) -> None:
        if not self.errors:
            self.cleaned_data["language"] = self.cleaned_data["language"] or ENGLISH
            options = Options._make(self.cleaned_data[name] for name in Options._fields)
            try:
                self.reading = read_word_file(self._read(), options)
            except UnsureError as error:
                self.doubt = error.with_traceback(None)
            except InputError as error:
                self.add_error(None, str(error))  # raised, its traceback would keep the file

    def save_to(self, draft: Draft) -> Draft:
        """Keep the upload and this reading of it, in place of any earlier one."""
        Draft.objects.filter(is_saved=False).exclude(pk__in=waiting_drafts()).delete()
        draft.text = pack_words(self.reading.words) if self.reading else ""
        draft.upload, draft.options = self.upload, options_in(self.data)
        draft.language_code = self.cleaned_data["language"].code
        draft.replaces_checksum = checksum_of(draft.replaces) if draft.replaces else None
        draft.save()
        return draft

    def _read(self) -> bytes:
        return self.upload


def options_in(data: Mapping[str, Any]) -> dict[str, str]:
    """Return the options for reading a file that differ from the defaults."""
    given = {name: str(data.get(name, "")).strip() for name in LayoutForm.base_fields}
    return {name: value for name, value in given.items() if value not in ("", ENGLISH.code)}


class ReplaceForm(LayoutForm):
    file = forms.FileField(
        help_text=f"Text, a spreadsheet, CSV or JSON, up to {in_megabytes(MAX_PACKED_BYTES)}. "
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
    word = WordField(max_length=MAX_WORD_LENGTH, validators=[validate_word])


class RulingForm(forms.ModelForm):
    language_code = forms.ChoiceField(
        label="Language",
        required=False,
        choices=lambda: {"": "That of the list, or of the default list", **language_choices()},
    )

    class Meta:
        model = Ruling
        fields = ["word", "verdict", "word_list", "language_code"]
        field_classes = {"word": WordField}

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        word = data.get("word", "")
        language = ruling_language(word, data.get("word_list"), data.get("language_code", ""))
        self.instance.language_code = data["language_code"] = language.code
        try:
            data |= {"word": language.spell(word)} if word else {}
        except InputError as error:
            self.add_error("word", str(error))


def ruling_language(word: str, word_list: WordList | None, code: str) -> Language:
    """Return the list's language, or the one chosen, or else the first that has the letters."""
    if word_list:
        return word_list.language
    return LANGUAGES.get(code) or WordList.objects.language_of(word)
