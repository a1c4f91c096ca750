"""Sentences that explain a result to a player."""

from collections.abc import Iterable

from puzzles.models import Kind
from puzzles.solving.sources import Source
from solver.engine.answers import Query, Result
from solver.engine.board import Board, broken_rule
from solver.engine.languages import in_capitals

GAME_WORDS = 2


def trust_notes(source: Source, unlisted: Iterable[str]) -> list[str]:
    return [
        f"{in_capitals(word)} is not in the word list “{source.name}”, so it is taken on trust."
        for word in unlisted
    ]


def typo_warning(board: Board, source: Source, query: Query, result: Result) -> str:
    """Return a warning if a board like the game's takes more words here than the game's do."""
    is_whole_board = not (query.played or query.exclude or query.one_more)
    takes_more = result.word_count is None or result.word_count > GAME_WORDS
    is_ours = board.notes() or (source.puzzle and source.puzzle.kind == Kind.DAILY)
    if is_ours or not (source.is_estimate and is_whole_board and takes_more):
        return ""
    return (
        "The game\u2019s boards have a two-word answer. If this is one of them, "
        "a letter may be mistyped, or our list may lack a word."
    )


def explain_empty_list(board: Board, source: Source, query: Query) -> str:
    """Say why a board that has answers has none of the kind that was asked for."""
    word = query.containing
    if word and (fault := broken_rule(board, word)):
        return fault
    if word in query.exclude:
        return f"You have left {in_capitals(word)} out. Put it back to see its answers."
    if word and word not in query.played and source.lexicon.find(word) is None:
        return f"{in_capitals(word)} is not in the word list “{source.name}”. Is it misspelt?"
    if query.one_more:
        return "There are none in which every word is needed."
    return f"{in_capitals(word)} is playable, but in no answer so short. Try one word more."
