"""Everything that is known of a word."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from solver.engine.board import Board
from solver.lexicons import lexicon_of
from solver.models import Evidence, Ruling, WordList


@dataclass(frozen=True)
class GamesSay:
    accepted_on: int  # official boards
    playable_on: int

    def __str__(self) -> str:
        if count := self.accepted_on:
            return f"Accepted, in {count} official puzzle{'s' * (count > 1)}."
        if count := self.playable_on:
            puzzles = f"{count} official puzzle{'s' * (count > 1)}"
            return f"Rejected: it is playable in {puzzles}, and in no dictionary."
        return "Nothing: it is playable in no imported puzzle."


@dataclass(frozen=True)
class Standing:
    word_list: WordList
    uploaded: str  # a tier's label, or empty if the word is not there
    offered: str


@dataclass(frozen=True)
class Lookup:
    word: str
    standings: list[Standing]
    rulings: list[Ruling]
    games_say: GamesSay


def look_up(word: str) -> Lookup:
    return Lookup(
        word,
        [_standing(word, word_list) for word_list in WordList.objects.all()],
        list(Ruling.objects.filter(word=word).select_related("word_list")),
        games_say([word])[word],
    )


def games_say(words: Collection[str]) -> dict[str, GamesSay]:
    """In one pass over the evidence, however many words there are."""
    accepted: Counter[str] = Counter()
    playable: Counter[str] = Counter()
    for slug, dictionary in Evidence.objects.values_list("board", "words").iterator(100):
        here = list(filter(Board.from_slug(slug).can_play, words))
        playable.update(here)
        accepted.update(word for word in here if f" {word} " in f" {dictionary} ")
    return {word: GamesSay(accepted[word], playable[word]) for word in words}


def _standing(word: str, word_list: WordList) -> Standing:
    uploaded = next((tier for text, tier in word_list.read_words() if text == word), None)
    offered = lexicon_of(word_list).word(word)
    return Standing(
        word_list,
        uploaded="" if uploaded is None else uploaded.label,
        offered=offered.tier.label if offered else "",
    )
