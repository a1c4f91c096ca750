"""What a card of the archive shows besides the best answer."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from puzzles.models import Puzzle
from solver.lexicons import is_flagged, rulings_for


class Card(NamedTuple):
    puzzle: Puzzle
    others: dict[str, str]  # further answers, by label


def cards_of(
    puzzles: Sequence[Puzzle], searched: Collection[str], *, with_shortest: bool
) -> Iterator[Card]:
    """Add any answer by which a puzzle was found or sorted, unless it has a flagged word."""
    rulings = rulings_for(None) if searched else {}
    for puzzle in puzzles:
        others = {}
        if with_shortest and puzzle.shortest_answer and not puzzle.shortest_is_flagged:
            is_best_as_short = len(puzzle.best_answer) == len(puzzle.shortest_answer)
            shortest = puzzle.best_answer if is_best_as_short else puzzle.shortest_answer
            others[f"Shortest, {puzzle.shortest_letters} letters"] = shortest
        is_by_editor = {*searched} & {*puzzle.editor_words} - {*puzzle.best_words}
        if is_by_editor and not any(is_flagged(word, rulings) for word in puzzle.editor_words):
            others["Editor\u2019s"] = puzzle.editor_answer
        yield Card(puzzle, others)
