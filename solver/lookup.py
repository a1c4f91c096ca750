"""Looking up what the lists, the rulings, the evidence and WordNet say of a word, for staff."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from solver.engine.board import Board
from solver.lexicons import lexicon_of
from solver.meanings.definitions import define
from solver.meanings.senses import Meaning
from solver.models import Evidence, Ruling, WordList
from solver.offensive import offensive_words
from solver.wording import counted


@dataclass(frozen=True)
class WordEvidence:
    accepted_on: int  # official boards
    playable_on: int

    def __str__(self) -> str:
        if count := self.accepted_on:
            return f"Accepted, in {counted(count, 'official puzzle')}."
        if count := self.playable_on:
            puzzles = counted(count, "official puzzle")
            return f"Rejected: it is playable in {puzzles}, and in no dictionary."
        return "Nothing: it is playable in no imported puzzle."


@dataclass(frozen=True)
class ListStatus:
    word_list: WordList
    uploaded: str  # a tier's label, or empty if the word is not there
    offered: str


@dataclass(frozen=True)
class Lookup:
    word: str
    statuses: list[ListStatus]
    rulings: list[Ruling]
    evidence: WordEvidence
    meanings: Sequence[Meaning]
    is_offensive: bool


def look_up(word: str) -> Lookup:
    return Lookup(
        word,
        [_status_in(word, word_list) for word_list in WordList.objects.all()],
        list(Ruling.objects.filter(word=word).select_related("word_list")),
        evidence_for([word])[word],
        define([word])[0].meanings,
        word in offensive_words(),
    )


def evidence_for(words: Collection[str]) -> dict[str, WordEvidence]:
    """Return what the game has said of each word, from one pass over the evidence."""
    accepted: Counter[str] = Counter()
    playable: Counter[str] = Counter()
    for slug, dictionary in Evidence.objects.values_list("board", "words").iterator(100):
        here = list(filter(Board.from_slug(slug).can_play, words))
        playable.update(here)
        accepted.update(word for word in here if f" {word} " in f" {dictionary} ")
    return {word: WordEvidence(accepted[word], playable[word]) for word in words}


def _status_in(word: str, word_list: WordList) -> ListStatus:
    uploaded = next((tier for text, tier in word_list.read_words() if text == word), None)
    offered = lexicon_of(word_list).word(word)
    return ListStatus(
        word_list,
        uploaded="" if uploaded is None else uploaded.label,
        offered=offered.tier.label if offered else "",
    )
