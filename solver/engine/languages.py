"""The languages that a word list can have, each with its alphabet, and wording for messages."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from solver.engine.errors import InputError
from solver.engine.words import MAX_WORD_LENGTH

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_FORMS = {"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ς": "σ"}
# Accents, and the invisible characters that pasted text carries, such as zero-width spaces.
NOT_SPELLING = ("Mn", "Cf")
SAMPLE = 2000


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    own_letters: str = ""  # besides A to Z, or in place of them
    accented: str = ""  # letters that its words often have, and that are folded
    is_latin: bool = True
    capitals_mark_names: bool = True
    encodings: tuple[str, ...] = ("cp1252",)  # of one byte a letter; an index uses the first
    articles: str = ""  # which a list may put before a noun

    def __str__(self) -> str:
        return self.name

    @cached_property
    def alphabet(self) -> str:
        """Its letters in Unicode's order, which is that of an index."""
        return "".join(sorted(ascii_lowercase * self.is_latin + self.own_letters))

    @property
    def alphabet_name(self) -> str:
        """Its letters in a phrase, such as "A to Z or Ñ"."""
        own = in_capitals(self.own_letters)
        if not self.is_latin:
            return f"{own[0]} to {own[-1]}"
        return f"A to Z or {', '.join(own)}" if own else "A to Z"

    @property
    def is_english(self) -> bool:
        return self.code == "en"

    def dictionary_url(self, word: str) -> str:
        if self.is_english:
            return f"https://en.wiktionary.org/wiki/{word}#English"
        # A search finds the word with the accents and the capital that the list took off.
        return f"https://{self.code}.wiktionary.org/wiki/Special:Search/{word}"

    def sort_key(self, word: str) -> str:
        """Return what a word sorts by, so that Ñ follows N, and Ä ends the Swedish alphabet."""
        if word.isascii():
            return word
        if self.code == "sv":
            return word.replace("ä", "æ")  # which in Unicode stands between Å and Ö
        if self.code == "de":
            return "".join(map(_base_of, word))
        return word.translate(self._after_their_bases)

    @cached_property
    def _after_their_bases(self) -> dict[int, str]:
        return {
            ord(letter): _base_of(letter) + letter for letter in self.own_letters * self.is_latin
        }

    def spells(self, text: str) -> bool:
        """Return whether every character is a letter of the alphabet."""
        return not text.strip(self.alphabet)

    def writes(self, text: str) -> bool:
        """Return whether its speakers write all these lower-case letters, folded or not."""
        return not text.strip(self.alphabet + self.accented)

    def lacking(self, letters: str) -> str:
        return "".join(letter for letter in letters if letter not in self.alphabet)

    def fold(self, text: str) -> str:
        """Return the text in lower case, with a base letter for each that the alphabet lacks."""
        if text.isascii() or self.spells(text.lower()):
            return text.lower()
        return "".join(c if c in self.alphabet else _base_of(c) for c in in_lower_case(text))

    def spell(self, word: str) -> str:
        """Fold a word, or refuse it by the letter that has no base in the alphabet."""
        for letter in word:
            if not self.spells(self.fold(letter)):
                shown = in_capitals(letter)
                raise InputError(f"“{shown}” is not a letter from {self.alphabet_name}.")
        return self.fold(word)


ENGLISH = Language("en", "English")
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("es", "Spanish", "ñ", "áéíóúü", articles="el la los las un una unos unas"),
        Language(
            *("de", "German", "äöüß", "é"),
            capitals_mark_names=False,
            articles="der die das ein eine",
        ),
        Language("fr", "French", "", "àâæçéèêëîïôœùûüÿ", articles="le la les l un une des"),
        Language("it", "Italian", "", "àèéìòóù", articles="il lo la l i gli le un uno una"),
        Language("pt", "Portuguese", "", "áâãàçéêíóôõúü", articles="o a os as um uma"),
        Language("nl", "Dutch", "", "éèêëïöü", articles="de het een"),
        Language("sv", "Swedish", "åäö", "é", articles="en ett"),
        Language("pl", "Polish", "ąćęłńóśźż", "é", encodings=("cp1250", "iso8859-2")),
        Language(
            *("ru", "Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя", "ё"),
            is_latin=False,
            encodings=("cp1251", "koi8-r"),
        ),
        Language(
            *("el", "Greek", "αβγδεζηθικλμνξοπρστυφχψω", "άέήίόύώϊϋΐΰς"),
            is_latin=False,
            encodings=("cp1253", "iso8859-7"),
            articles="ο η το οι τα",
        ),
    )
}
OLDER_ENCODINGS = {
    **{"cp1252": "Windows-1252", "cp1250": "Windows-1250", "iso8859-2": "ISO 8859-2"},
    **{"cp1251": "Windows-1251", "koi8-r": "KOI8-R"},
    **{"cp1253": "Windows-1253", "iso8859-7": "ISO 8859-7"},
}


def in_capitals(text: str) -> str:
    """Return one capital for each letter. `str.upper` would make SS of ß."""
    text = text.replace("ß", "ẞ")
    capitals = text.upper()
    return capitals if len(capitals) == len(text) else "".join(c.upper()[0] for c in text)


def in_lower_case(text: str) -> str:
    """Return the text in lower case, with each accent joined to its letter or else dropped."""
    joined = unicodedata.normalize("NFKC", text).lower()
    return "".join(char for char in joined if unicodedata.category(char) not in NOT_SPELLING)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def likeliest_language(words: Iterable[str]) -> Language:
    """Return the language that writes most of the words. The one of fewer letters wins a tie."""
    texts = list(map(in_lower_case, words))
    by_size = sorted(LANGUAGES.values(), key=lambda each: len(each.alphabet + each.accented))
    return max(by_size, key=lambda language: sum(map(language.writes, texts)))


def other_language(words: Sequence[str], language: Language) -> Language | None:
    """Return the language of the words, if one in a hundred has a letter that this one lacks.

    One word is too few to go by, and so is É, which every language has borrowed.
    """
    sample = [in_lower_case(word[:MAX_WORD_LENGTH]) for word in words[:: len(words) // SAMPLE + 1]]
    foreign = [w for w in sample if w.isalpha() and not language.writes(w.replace("é", ""))]
    other = likeliest_language(foreign)
    return other if sum(map(other.writes, foreign)) >= max(2, len(sample) / 100) else None


def _base_of(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0] if char.isalpha() else char
    return PLAIN_FORMS.get(base, base)
