"""Clues. A word's clue is its first meaning, whole, if that is short and gives nothing away."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from solver.engine.languages import ENGLISH, Language
from solver.meanings.definitions import Meaning, define, is_sexual, meanings_of
from solver.meanings.wordnet import WordNet, closed_up, look_up
from solver.offensive import unsuitable_words

MOST_WORDS = 12
TOKEN = re.compile("[a-z]+")
ENDING = re.compile("(?:ness|ment|ful|ies|ied|ier|ily|ing|es|ed|er|ly|[esy])$")
# These tell nothing of a word that they happen to resemble, as THE does not of OTHER.
EMPTY_WORDS = frozenset(
    """a an the of or and to in on at by for with from into as is are be being been it its that
    which who whom not no one ones someone somebody something person people thing act action
    process state quality condition property manner way degree extent relating related pertaining
    characteristic characterized marked resembling having has have make makes making made cause
    causes causing become becomes becoming capable able can like involving given full showing
    especially usually etc more very some any again lacking without used use s""".split()  # noqa: SIM905
)


class Clue(NamedTuple):
    text: str
    meaning: Meaning | None  # from which the clue was made, unless a teacher wrote it


def clues_for(answer: Sequence[str], language: Language = ENGLISH) -> list[Clue | None]:
    """Return a clue for each word, or None. No clue holds a form of any word of the answer."""

    def find(wordnet: WordNet) -> list[Clue | None]:
        firsts = [next(iter(meanings_of(word, wordnet)), None) for word in answer]
        forms = [_forms(word, first, wordnet) for word, first in zip(answer, firsts, strict=True)]
        every = {_stem(form) for each in forms for form in each}
        return [
            first and _clue(first, own, every) for first, own in zip(firsts, forms, strict=True)
        ]

    return look_up(find) if language.is_english else [None for _ in answer]


def _forms(word: str, meaning: Meaning | None, wordnet: WordNet) -> set[str]:
    headword = meaning.headword if meaning else word
    spellings = {word, closed_up(headword.replace(" ", "")), *re.split("[ -]", headword)}
    return spellings | wordnet.irregular_forms(spellings)


def _clue(meaning: Meaning, own_forms: set[str], answers_stems: set[str]) -> Clue | None:
    text, tokens = meaning.text, TOKEN.findall(meaning.text.lower())
    if not answers_stems.isdisjoint(map(_stem, tokens)):
        return None
    if not meaning.is_ours:  # the tests hold each of ours to the same rules
        is_unsuitable = is_sexual(text) or not unsuitable_words().isdisjoint(tokens)
        if is_unsuitable or len(text.split()) > MOST_WORDS or gives_away(text, own_forms):
            return None
    return Clue(f"{text} ({meaning.form})" if meaning.form else text, meaning)


def gives_away(text: str, forms: set[str]) -> bool:
    """Return whether a text has a word that tells much of one of these, such as its root."""
    telling = (_stem(token) for token in TOKEN.findall(text.lower()) if token not in EMPTY_WORDS)
    hidden = forms | set(map(_stem, forms))
    return any(_are_alike(stem, word) for stem in telling for word in hidden)


def definition_reply(word: str) -> dict[str, Any]:
    """Return the object that the API and the command give for a word."""
    (definition,), (clue,) = define([word]), clues_for([word])
    meanings = []
    for meaning in definition.meanings:
        # SAW is first a form of SEE, so its meaning as a tool must say that it is not.
        aside = "" if meaning.headword == definition.headword else f"(as {meaning.headword}) "
        text, source = aside + meaning.text, "model" if meaning.is_ours else "wordnet"
        meanings.append({"part": meaning.part.label, "text": text, "source": source})
    reply = {"word": word, "headword": definition.headword, "meanings": meanings}
    return reply | {"clue": clue and clue.text}


def _stem(word: str) -> str:
    stem = ENDING.sub("", word)
    if len(stem) < 3:
        return word
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem != word else stem


def _are_alike(first: str, second: str) -> bool:
    """Return whether a reader who sees one of these words is told much of the other."""
    short, long = sorted((first, second), key=len)
    if len(short) < 4:
        return len(short) == 3 and (long.startswith(short) or long.endswith(short))
    return (
        short in long
        or long.startswith(short[: min(5, max(4, len(short) - 2))])  # THALAMUS, THALAMIC
        or any(long[:n] == short[-n:] or short[:n] == long[-n:] for n in range(4, len(short)))
        or _are_variants(short, long)
    )


def _are_variants(short: str, long: str) -> bool:
    """Return whether these may be two spellings of one word, as ENQUIRE and INQUIRE are."""
    is_near = len(short) > 5 and len(long) - len(short) < 3
    return is_near and SequenceMatcher(None, short, long).ratio() >= 0.75
