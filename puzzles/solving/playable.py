"""A board's playable words."""

from collections.abc import Callable

from puzzles.solving import recent
from puzzles.solving.sources import Source
from solver.engine.board import Board
from solver.engine.playable import Playable


def playable_on(board: Board, source: Source, before_search: Callable[[], None]) -> Playable:
    key = recent.key_of("playable", board.identity, source.stamp, source.dictionary)
    return recent.remembered(key, lambda: source.lexicon().playable_words(board), before_search)
