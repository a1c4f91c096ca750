"""Looking up what the lists, the rulings, the evidence and WordNet say of a word, for staff."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from solver.engine.board import Board
from solver.engine.languages import Language
from solver.lexicons import is_whole_dictionary, lexicon_of
from solver.meanings.definitions import define
from solver.meanings.senses import Meaning
from solver.models import Evidence, Ruling, WordList
from solver.offensive import is_offensive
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
    word: str  # folded as that list is
    uploaded: str  # a tier's label, or empty if the word is not there
    offered: str


@dataclass(frozen=True)
class Lookup:
    word: str
    language: Language
    statuses: list[ListStatus]
    rulings: list[Ruling]
    evidence: WordEvidence | None
    meanings: Sequence[Meaning]
    is_offensive: bool


def look_up(typed: str) -> Lookup:
    """Look up a word in lower case. The game and WordNet are asked only if it may be English."""
    language = WordList.objects.language_of(typed)
    word = language.fold(typed)
    folded = {word_list: word_list.language.fold(typed) for word_list in WordList.objects.all()}
    statuses = [
        _status_in(text, each) for each, text in folded.items() if each.language.spells(text)
    ]
    rulings = Ruling.objects.filter(word__in=[word, *(status.word for status in statuses)])
    return Lookup(
        word,
        language,
        statuses,
        list(rulings.select_related("word_list")),
        evidence_for([word])[word] if language.is_english else None,
        define([word], language)[0].meanings,
        is_offensive(word, language),
    )


def evidence_for(words: Collection[str]) -> dict[str, WordEvidence]:
    """Return what the game has said of each word, from one pass over the evidence."""
    accepted: Counter[str] = Counter()
    playable: Counter[str] = Counter()
    for slug, dictionary in Evidence.objects.values_list("board", "words").iterator(100):
        board = Board.from_slug(slug)
        if (here := set(filter(board.can_play, words))) and is_whole_dictionary(
            board, dictionary.split()
        ):
            playable.update(here)
            accepted.update(here.intersection(dictionary.split()))
    return {word: WordEvidence(accepted[word], playable[word]) for word in words}


def _status_in(word: str, word_list: WordList) -> ListStatus:
    tiers = (tier for text, tier in word_list.read_words() if text == word)
    uploaded = next(("with no tier" if tier is None else tier.label for tier in tiers), "")
    offered = lexicon_of(word_list).word(word)
    return ListStatus(
        word_list,
        word,
        uploaded=uploaded,
        offered=offered.tier.label if offered else "",
    )
