"""Choosing the answer that hints lead to."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

from puzzles.services.featured import editors_answer
from puzzles.services.hint_record import answer_id
from puzzles.solving.sources import Source
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.words import Tier
from solver.lexicons import accepted_word

Solve = Callable[[Query], Result]
Words = tuple[str, ...]

MOST_TO_LOOK_THROUGH = 200


class Choice(NamedTuple):
    usual: Words  # none if no answer is left to lead to
    easier: Words  # none unless the usual one is the editor's, and has an unfamiliar word
    result: Result


def is_editors_hard(source: Source, query: Query) -> bool:
    """Return whether a word that is left of the editor's answer is uncommon or rare."""
    words = editors_answer(source, query)[len(query.played) :]
    return any(accepted_word(word).familiarity is not Tier.COMMON for word in words)


def choose_targets(source: Source, query: Query, solve: Solve, solved: Container[str]) -> Choice:
    """Return the editor's answer or else the best, passing over those whose ids are `solved`."""
    query = replace(query, order=Order.FAMILIAR)
    result = solve(query)
    best = _first_new(result, solved)
    if best is None and result.has_more:
        best = _first_new(solve(replace(query, limit=MOST_TO_LOOK_THROUGH)), solved)
    editors = editors_answer(source, query)
    if not editors or not result.best or answer_id(editors) in solved:
        return Choice(best.words if best else (), (), result)
    if best and best.words != editors and best.familiarity is Tier.COMMON:
        return Choice(editors, best.words if is_editors_hard(source, query) else (), result)
    return Choice(editors, (), result)


def _first_new(result: Result, solved: Container[str]) -> Answer | None:
    answers = filter(None, (result.best, *result.answers))
    return next((a for a in answers if not a.is_flagged and answer_id(a.words) not in solved), None)
