"""A board that was made, and how hard it is."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.listing import Listing, Search
from solver.engine.words import Grade

Chain = tuple[str, ...]


class Difficulty(StrEnum):
    """By how many of the answers of the fewest words use common words alone."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


COMMON_ANSWERS = {Difficulty.EASY: (10, np.inf), Difficulty.MEDIUM: (2, 9), Difficulty.HARD: (0, 1)}


class MadeBoard(NamedTuple):
    board: Board
    words: Chain  # an answer
    best: Chain
    common_answers: int
    has_flagged: bool  # among its answers of the fewest words

    @property
    def difficulty(self) -> Difficulty:
        return next(each for each in Difficulty if not self.distance_from(each))

    def distance_from(self, difficulty: Difficulty | None) -> float:
        least, most = COMMON_ANSWERS[difficulty] if difficulty else (0, np.inf)
        return max(least - self.common_answers, self.common_answers - most, 0)


def assess(board: Board, words: Chain, lexicon: Lexicon, budget: Budget) -> MadeBoard:
    """Solve a board that was made from these words, which the list may since have lost."""
    search = Search.of(lexicon, board, Query(), budget)
    if not (fewest := search.fewest_words()):
        return MadeBoard(board, words, words, 0, has_flagged=False)
    listing = Listing(search, fewest)
    (best,) = listing.page(Order.FAMILIAR, 0, 1)
    has_flagged = listing.count_up_to(Grade.RARE) < listing.total
    return MadeBoard(board, words, best.words, listing.count_up_to(Grade.COMMON), has_flagged)
