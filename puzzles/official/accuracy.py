"""How often the game accepts the built-in list's answers. It reads no database."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzles.official.reading import OfficialPuzzle
from solver import builtin
from solver.engine.answers import Answer, Order, Query
from solver.engine.budget import Budget
from solver.engine.search import solve
from solver.lexicons import compose, lexicon_of_dictionary
from solver.offensive import offensive_words


@dataclass
class Accuracy:
    """Each field counts puzzles."""

    top_accepted: int = 0
    top_or_safe_accepted: int = 0
    none_shorter: int = 0  # the top answer is accepted, and no accepted answer is shorter


def measure(tested: Sequence[OfficialPuzzle], taught: Sequence[OfficialPuzzle]) -> Accuracy:
    evidence = ((puzzle.board, puzzle.dictionary) for puzzle in taught)
    lexicon = compose(builtin.read_words().items(), evidence, offensive_words(), rulings={})
    accuracy = Accuracy()
    for puzzle in tested:
        result = solve(lexicon, puzzle.board, Query(limit=1), Budget())
        top = result.top
        if top and _is_accepted(top, puzzle):
            accuracy.top_accepted += 1
            accuracy.none_shorter += _is_shortest(top, puzzle)
        candidates = filter(None, (top, result.safe))
        accuracy.top_or_safe_accepted += any(_is_accepted(a, puzzle) for a in candidates)
    return accuracy


def _is_accepted(answer: Answer, puzzle: OfficialPuzzle) -> bool:
    return all(word in puzzle.dictionary for word in answer.words)


def _is_shortest(answer: Answer, puzzle: OfficialPuzzle) -> bool:
    own = lexicon_of_dictionary(puzzle.dictionary)
    best = solve(own, puzzle.board, Query(Order.SHORTEST, limit=1), Budget()).answers[0]
    return answer.size == best.size
