"""The object that the API returns and `solve --json` prints. Scripts rely on its keys."""

from collections.abc import Callable, Mapping
from typing import Any

from puzzles.api.forms import ApiForm
from puzzles.models import Puzzle
from puzzles.solving.results import solve
from puzzles.solving.sources import Source, find_source
from solver.engine.answers import Answer, Result
from solver.engine.board import Board
from solver.engine.spelling import parse_board


def answer_request(
    sides: str,
    parameters: Mapping[str, Any],
    *,
    hidden_too: bool = False,
    before_search: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    board = parse_board(sides)
    form = ApiForm(board, parameters)
    query = form.query()
    source = find_source(
        Puzzle.objects.find(board), form.cleaned_data["list"], hidden_too=hidden_too
    )
    result = solve(board, source, query, before_search)
    body = {
        "board": str(board),
        "list": source.name,
        "word_count": result.word_count,
        "total": result.total,
        "answers": [_answer(answer) for answer in result.answers],
        "safe": _answer(result.safe) if result.safe else None,
    }
    optional = {"reason": result.reason, "notes": notes(board, source, result)}
    return body | {key: value for key, value in optional.items() if value}


def notes(board: Board, source: Source, result: Result) -> list[str]:
    return board.notes() + [
        f"{word.upper()} is not in the word list “{source.name}”, so it is taken on trust."
        for word in result.unlisted
    ]


def _answer(answer: Answer) -> dict[str, Any]:
    return {"words": list(answer.words), "letters": answer.letters, "tier": answer.tier.label}
