"""Data to measure on, where none is given."""

import csv
import gzip
import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

from solver.engine.board import Board
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier
from solver.readers.wordfiles import read_word_file

BUILT_IN = Path(__file__).parent.parent / "solver/data/english.csv.gz"
LAST_DAY = date(2025, 12, 31)


def built_in_lexicon() -> Lexicon:
    with gzip.open(BUILT_IN, "rt") as lines:
        rows = list(csv.DictReader(lines))
    costs = {row["word"]: int(row["cost"]) for row in rows}
    return Lexicon(((row["word"], TIER_BY_LABEL[row["tier"]]) for row in rows), costs.__getitem__)


def everyday_lexicon() -> Lexicon:
    words = read_word_file(BUILT_IN.with_name("everyday.csv.gz").read_bytes()).words
    return Lexicon((word, Tier.COMMON) for word in words)


def write_puzzles(folder: Path, boards: Iterable[Board]) -> Path:
    """Write boards in the game's format, with the built-in list for their dictionaries."""
    lexicon = built_in_lexicon()
    folder.mkdir()
    for age, board in enumerate(boards):
        day, dictionary = str(LAST_DAY - timedelta(age)), lexicon.playable_words(board)
        puzzle = {"sides": board.sides, "printDate": day, "dictionary": dictionary}
        (folder / f"{day}.json").write_text(json.dumps(puzzle))
    return folder
