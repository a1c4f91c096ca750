"""Many boards with the same parameters, so that each costs little more than its search."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from puzzles.api.forms import ApiForm
from puzzles.api.replies import Reply, answers_reply
from puzzles.finding import board_named
from puzzles.forms import checked_for
from puzzles.models import Puzzle
from puzzles.solving import Source, find_source
from puzzles.solving.results import search_now
from solver.engine.answers import Query
from solver.engine.board import Board
from solver.models import OFFICIAL


class Batch:
    """It may use hidden lists, and stores nothing."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._form = ApiForm(parameters)

    def reply_to(self, text: str) -> Reply:
        board = board_named(text)
        query = checked_for(board, self._query)
        source = self._source_for(board)
        return answers_reply(board, source, search_now(board, source, query))

    @cached_property
    def _query(self) -> Query:
        return self._form.query()

    @cached_property
    def _word_list(self) -> Source:
        return find_source(None, self._form.checked()["list"], hidden_too=True)

    @cached_property
    def _with_dictionary(self) -> set[str]:
        puzzles = Puzzle.objects.visible().exclude(evidence=None).order_by()
        return set(puzzles.values_list("identity", flat=True))

    def _source_for(self, board: Board) -> Source:
        name = self._form.checked()["list"]
        if name.lower() in ("", OFFICIAL) and board.identity in self._with_dictionary:
            return find_source(Puzzle.objects.find(board), name)
        return self._word_list
