"""Everything that is known of one word."""

from dataclasses import dataclass

from django.db.models import TextField, Value
from django.db.models.functions import Concat

from solver.engine.board import Board
from solver.lexicons import lexicon_of
from solver.models import Evidence, Ruling, WordList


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
    accepted_on: int  # official boards
    playable_on: int


def look_up(word: str) -> Lookup:
    boards = map(Board.from_slug, Evidence.objects.values_list("board", flat=True))
    spaced = Concat(Value(" "), "words", Value(" "), output_field=TextField())
    return Lookup(
        word,
        [_standing(word, word_list) for word_list in WordList.objects.all()],
        list(Ruling.objects.filter(word=word).select_related("word_list")),
        accepted_on=Evidence.objects.alias(all=spaced).filter(all__contains=f" {word} ").count(),
        playable_on=sum(board.can_play(word) for board in boards),
    )


def _standing(word: str, word_list: WordList) -> Standing:
    uploaded = next((tier for text, tier in word_list.read_words() if text == word), None)
    offered = lexicon_of(word_list).word(word)
    return Standing(
        word_list,
        uploaded="" if uploaded is None else uploaded.label,
        offered=offered.tier.label if offered else "",
    )
