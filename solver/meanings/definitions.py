"""What the rest of the site asks about meanings. Only English words have any, from WordNet."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solver.engine.languages import ENGLISH, Language
from solver.meanings.clues import clue_for
from solver.meanings.index import WordNet, closed_up, open_wordnet
from solver.meanings.senses import Meaning, meanings_of
from solver.meanings.wordnet_files import WordNetError


class Definition(NamedTuple):
    word: str
    meanings: Sequence[Meaning] = ()  # the likeliest first

    @property
    def headword(self) -> str | None:
        return self.meanings[0].headword if self.meanings else None


def define(words: Sequence[str], language: Language = ENGLISH) -> list[Definition]:
    if language.is_english:
        with suppress(WordNetError), open_wordnet() as wordnet:
            return [Definition(word, meanings_of(word, wordnet)) for word in words]
    return [Definition(word) for word in words]


def clues_for(answer: Sequence[str], language: Language = ENGLISH) -> list[str | None]:
    """Return a clue for each word, or None. No clue holds a form of any word of the answer."""
    if language.is_english:
        with suppress(WordNetError), open_wordnet() as wordnet:
            meanings = {word: meanings_of(word, wordnet) for word in answer}
            forms = {form for word in answer for form in _forms(word, meanings[word], wordnet)}
            return [clue_for(word, meanings[word], forms, wordnet) for word in answer]
    return [None for _ in answer]


def wordnet_notice() -> list[str]:
    """Return the paragraphs of the licence of the files in use."""
    with suppress(WordNetError), open_wordnet() as wordnet:
        return wordnet.notice().split("\n\n")
    return []


def why_no_meanings() -> str:
    """Return the reason that WordNet cannot be used, or nothing if it can."""
    try:
        with open_wordnet() as wordnet:
            wordnet.notice()
    except WordNetError as error:
        return str(error)
    return ""


def _forms(word: str, meanings: list[Meaning], wordnet: WordNet) -> set[str]:
    headwords = {word, *(closed_up(meaning.headword) for meaning in meanings)}
    return headwords | wordnet.irregular_forms(headwords)
