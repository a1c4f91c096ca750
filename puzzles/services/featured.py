"""The answers at the head of a board's answers."""

from typing import NamedTuple

from puzzles.solving.sources import Source
from solver.engine.answers import Answer, Query, Result
from solver.lexicons import accepted_word, is_flagged


class Featured(NamedTuple):
    answer: Answer
    labels: list[str]


def featured_answers(source: Source, query: Query, result: Result) -> list[Featured]:
    """Return each answer once, with every label that it has earned."""
    best, sure, editor = result.best, result.shortest_safe, editors_answer(source, query)
    candidates = {
        "Best answer": best,
        "Shortest that the game will take": sure
        if best and sure and sure.size < best.size
        else None,
        "Editor\u2019s answer": _as_answer(editor, query.played) if editor else None,
        "Safe answer": result.safe if best and not best.is_safe else None,
    }
    merged: dict[tuple[str, ...], Featured] = {}
    for label, answer in candidates.items():
        if answer and not answer.is_flagged:
            merged.setdefault(answer.words, Featured(answer, [])).labels.append(label)
    return list(merged.values())


def editors_answer(source: Source, query: Query) -> tuple[str, ...]:
    """Return the editor's words, unless one is flagged or the player can no longer reach them."""
    words = source.puzzle.editor_words if source.puzzle and source.language.is_english else ()
    if not words or words[: len(query.played)] != query.played or set(words) & set(query.exclude):
        return ()
    return () if any(is_flagged(word, source.rulings) for word in words) else words


def _as_answer(words: tuple[str, ...], played: tuple[str, ...]) -> Answer:
    return Answer(tuple(map(accepted_word, words[len(played) :])), played)
