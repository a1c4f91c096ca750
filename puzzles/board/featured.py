"""The answers at the head of a board's answers."""

from typing import NamedTuple

from puzzles.board.asking import Asked
from solver.engine.answers import Answer, Result
from solver.lexicons import is_flagged


class Featured(NamedTuple):
    answer: Answer
    labels: list[str]


def featured_answers(asked: Asked, result: Result) -> list[Featured]:
    """Each once, with every label that it has earned."""
    best, sure, editor = result.best, result.sure, editors_answer(asked)
    if best and sure and best.size == sure.size:  # a stranger one would be no shorter
        sure = best
    candidates = {
        "Best answer": best,
        "Shortest sure answer": sure,
        "Editor\u2019s answer": Answer((), editor) if editor else None,
        "Safe answer": result.safe if best and not best.is_sure else None,
    }
    merged: dict[tuple[str, ...], Featured] = {}
    for label, answer in candidates.items():
        if answer and not answer.is_flagged:
            merged.setdefault(answer.words, Featured(answer, [])).labels.append(label)
    return list(merged.values())


def editors_answer(asked: Asked) -> tuple[str, ...]:
    """While the player can still reach it, and if it may be put forward."""
    source, query = asked.source, asked.query
    words = source.puzzle.editor_words if source.puzzle else ()
    if not words or words[: len(query.played)] != query.played or set(words) & set(query.exclude):
        return ()
    return () if any(is_flagged(word, source.rulings) for word in words) else words
