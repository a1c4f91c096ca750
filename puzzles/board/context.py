"""What every page of a board shows."""

from typing import Any

from django.urls import reverse

from puzzles.api.replies import notes
from puzzles.archive.months import neighbours
from puzzles.board.asking import Asked
from puzzles.board.drawing import draw
from solver.engine.answers import Result
from solver.engine.chain import missing_letters

TABS = {"hints": "Hints", "puzzle": "Answers", "words": "All words"}


def board_context(asked: Asked, result: Result, drawn: tuple[str, ...]) -> dict[str, Any]:
    board, puzzle = asked.board, asked.source.puzzle
    official = puzzle if puzzle and puzzle.is_official else None
    return {
        "board": board,
        "query": asked.query,
        "source": asked.source,
        "faults": asked.faults,
        "carried": asked.carried,
        "missing": missing_letters(board, asked.query.played),
        "tabs": [
            (reverse(name, args=[board]), reverse(name, args=[board], query=asked.carried), label)
            for name, label in TABS.items()
        ],
        "result": result,
        "drawing": draw(board, drawn),
        "drawn": drawn,
        "rejectable": drawn[len(asked.query.played) :],
        "notes": notes(board, asked.source, result),
        "official": official,
        "neighbours": neighbours(official.day, official.day) if official else None,
    }
