"""Hints about all of a board's answers, whatever words have been played."""

from collections import Counter
from typing import NamedTuple

from puzzles.services.hint_targets import Solve, choose_targets
from puzzles.solving.sources import Source
from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.wording import counted


class Grid(NamedTuple):
    """How many different words the answers have, by first letter and by length."""

    lengths: list[int]
    rows: dict[str, list[int]]


def grid_of(query: Query, solve: Solve) -> Grid:
    words = solve(Query(Order.FAMILIAR, exclude=query.exclude, with_words=True)).words_used
    counts = Counter((word[0], len(word)) for word in words)
    lengths = sorted({length for _, length in counts})
    return Grid(
        lengths, {first: [counts[first, n] for n in lengths] for first, _ in sorted(counts)}
    )


def line_to_post(board: Board, source: Source, query: Query, solve: Solve) -> str:
    """Return the date, the number of answers and the lengths of the usual one, with no letter."""
    choice = choose_targets(source, Query(exclude=query.exclude), solve, solved=())
    puzzle, result = source.puzzle, choice.result
    name = (
        f"{puzzle.day:%b} {puzzle.day.day}, {puzzle.day.year}"
        if puzzle and puzzle.is_official
        else board.title
    )
    answers = f"{'about ' * source.is_estimate}{counted(result.total or 0, 'answer')}"
    lengths = " + ".join(str(len(word)) for word in choice.usual)
    return (
        f"Letter Boxed, {name}: {answers} of {counted(result.word_count or 0, 'word')}. "
        f"One has {lengths} letters."
    )
