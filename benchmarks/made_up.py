"""Data to measure on, where none is given."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

from solver.built_in import index_built_in
from solver.engine.board import Board

LAST_DAY = date(2025, 12, 31)


def write_puzzles(folder: Path, boards: Iterable[Board]) -> Path:
    """Write boards in the game's format, with the built-in list for their dictionaries."""
    lexicon = index_built_in()
    folder.mkdir()
    for age, board in enumerate(boards):
        day, dictionary = str(LAST_DAY - timedelta(age)), lexicon.playable_words(board)
        puzzle = {"sides": board.sides, "printDate": day, "dictionary": dictionary}
        (folder / f"{day}.json").write_text(json.dumps(puzzle))
    return folder
