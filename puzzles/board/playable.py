"""A board's playable words, by first letter and then length."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from django.core.paginator import Page, Paginator

from solver.engine.board import Board
from solver.engine.lexicon import CODE, Lexicon
from solver.engine.words import Word

WORDS_PER_PAGE = 6000  # enough for any of the game's boards


@dataclass(frozen=True)
class Playable:
    counts: dict[str, int]  # by first letter
    page: Page[int]
    groups: dict[str, dict[int, list[Word]]]  # this page's words, by first letter and length

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def playable_words(
    lexicon: Lexicon, board: Board, exclude: Collection[str], letter: str, page_number: int | None
) -> Playable:
    """With `letter`, the page has only the words that start with it."""
    numbers = lexicon.playable(board, exclude)
    firsts, lengths = lexicon.facts["first"], lexicon.facts["length"]
    sizes = np.bincount(firsts[numbers], minlength=len(CODE)).tolist()
    if letter:
        numbers = numbers[firsts[numbers] == CODE[letter]]
    numbers = numbers[np.lexsort((lengths[numbers], firsts[numbers]))]
    page = Paginator(numbers.tolist(), WORDS_PER_PAGE).get_page(page_number)
    groups: dict[str, dict[int, list[Word]]] = {}
    for word in lexicon.words(np.array(page.object_list, np.intp)):
        groups.setdefault(word.text[0], {}).setdefault(len(word.text), []).append(word)
    return Playable({first: sizes[CODE[first]] for first in board.letters}, page, groups)
