"""The headwords that a word may be a form of. Prefixes are never guessed at."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from solver.meanings.wordnet import Part, WordNet

# WordNet has many more of two letters, which are symbols or would make HIS the plural of HI.
SHORT_HEADWORDS = {
    Part.NOUN: ("ad", "ax", "em", "en", "ex", "id", "ma", "no", "pa"),
    Part.VERB: ("ax", "be", "do", "go", "up"),
}
TAKES_ES = re.compile("(?:[sxzo]|[cs]h)$")
MUST_DOUBLE = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")  # HOP makes HOPPING, not HOPING
HAS_DOUBLED = re.compile(r"(?:qu|[^aeiou])[aeiou]([^aeiou])\1$")


class Form(StrEnum):
    HEADWORD = ""
    PLURAL = "plural"
    PRESENT = "present tense"
    PAST = "past tense"
    PAST_OR_PARTICIPLE = "past tense or participle"
    ING = "-ing form"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


class Reading(NamedTuple):
    """One way to take a word, such as GEESE as the plural of the noun GOOSE."""

    spelling: str  # of the headword
    part: Part
    form: Form


ENDINGS = [
    ("s", Part.NOUN, Form.PLURAL),
    ("s", Part.VERB, Form.PRESENT),
    ("ed", Part.VERB, Form.PAST),
    ("ing", Part.VERB, Form.ING),
    ("er", Part.ADJECTIVE, Form.COMPARATIVE),
    ("est", Part.ADJECTIVE, Form.SUPERLATIVE),
]


def readings_of(word: str, wordnet: WordNet) -> Iterator[Reading]:
    """Yield every reading that the spelling allows, whether or not there is such a headword."""
    yield from (Reading(word, part, Form.HEADWORD) for part in Part)
    irregular = wordnet.irregular_headwords(word)
    for headword, part in irregular:
        if headword != word:  # such a line only says that the rules do not apply
            yield Reading(headword, part, _irregular_form(word, part))
    irregular_parts = {part for _, part in irregular}
    for ending, part, form in ENDINGS:
        # An irregular plural may be a regular one too, as AXES and BASES are.
        if word.endswith(ending) and (part not in irregular_parts or word.endswith("es")):
            for stem in _stems(word, ending):
                if len(stem) > 2 or stem in SHORT_HEADWORDS.get(part, ()):
                    yield Reading(stem, part, form)
    if word.endswith("men"):
        yield Reading(word.removesuffix("men") + "man", Part.NOUN, Form.PLURAL)


def _stems(word: str, ending: str) -> Iterator[str]:
    """Yield each word that would become `word` if `ending` were added to it."""
    stem = word.removesuffix(ending)
    if ending == "s":
        if not stem.endswith("s"):
            yield stem
        if stem.endswith("e") and TAKES_ES.search(stem[:-1]):
            yield stem[:-1]
        if stem.endswith("ie"):
            yield stem[:-2] + "y"
        return
    yield stem + "e"
    if not MUST_DOUBLE.fullmatch(stem) and (ending == "ing" or not stem.endswith("e")):
        yield stem
    if HAS_DOUBLED.search(stem):
        yield stem[:-1]
    if stem.endswith("i") and ending != "ing":
        yield stem[:-1] + "y"


def _irregular_form(word: str, part: Part) -> Form:
    if part is Part.NOUN:
        return Form.PLURAL
    if part is not Part.VERB:
        return Form.SUPERLATIVE if word.endswith("st") else Form.COMPARATIVE
    if word.endswith("ing"):
        return Form.ING
    if word in ("am", "are") or (word.endswith("s") and word != "was"):
        return Form.PRESENT
    return Form.PAST if word.endswith("ed") else Form.PAST_OR_PARTICIPLE
