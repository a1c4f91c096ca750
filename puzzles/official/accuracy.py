"""Measuring the top answers against official puzzles, without the database."""

from collections import Counter
from collections.abc import Callable, Sequence

from puzzles.official.reading import OfficialPuzzle
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from solver.lexicons import build_lexicon, lexicon_of_dictionary
from solver.wordlists import built_in_words


def own_dictionary(puzzle: OfficialPuzzle) -> Lexicon:
    return lexicon_of_dictionary(puzzle.board, puzzle.dictionary, rulings={})


def built_in_list(earlier: Sequence[OfficialPuzzle]) -> Callable[[OfficialPuzzle], Lexicon]:
    evidence = ((puzzle.board, puzzle.dictionary) for puzzle in earlier)
    lexicon = build_lexicon(
        built_in_words().items(), evidence, {}, hides_offensive=True, uses_costs=True
    )
    return lambda puzzle: lexicon


def measure(
    tested: Sequence[OfficialPuzzle], lexicon_for: Callable[[OfficialPuzzle], Lexicon]
) -> dict[Order, Counter[str]]:
    """Count, for each order, the puzzles on which each statement about its top is true."""
    counts: dict[Order, Counter[str]] = {Order.LIKELY: Counter(), Order.FAMILIAR: Counter()}
    for puzzle in tested:
        result = solve(lexicon_for(puzzle), puzzle.board, Query(Order.LIKELY, limit=1), Budget())
        counts[Order.LIKELY].update(_judge_likeliest(result, puzzle))
        counts[Order.FAMILIAR].update(_judge_best(result, puzzle))
    return counts


def _judge_likeliest(result: Result, puzzle: OfficialPuzzle) -> dict[str, bool]:
    top = next(iter(result.answers), None)
    accepted = _is_accepted(top, puzzle)
    return {
        "top answer accepted": accepted,
        "top or safe answer accepted": accepted or _is_accepted(result.safe, puzzle),
        "top answer accepted, and no accepted answer shorter": accepted
        and _is_shortest(top, puzzle),
    }


def _is_shortest(answer: Answer | None, puzzle: OfficialPuzzle) -> bool:
    shortest = solve(own_dictionary(puzzle), puzzle.board, Query(limit=0), Budget()).shortest
    return answer is not None and shortest is not None and answer.size == shortest.size


def _judge_best(result: Result, puzzle: OfficialPuzzle) -> dict[str, bool]:
    best = result.familiar
    return {
        "is the editor's": best is not None and best.words == puzzle.editor_answer,
        "has a rare or unlisted word": best is not None and best.familiarity is Tier.RARE,
        "is accepted": _is_accepted(best, puzzle),
    }


def _is_accepted(answer: Answer | None, puzzle: OfficialPuzzle) -> bool:
    return answer is not None and set(answer.words) <= set(puzzle.dictionary)
