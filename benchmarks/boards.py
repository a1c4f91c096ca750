"""Boards to measure on."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from solver.engine.board import GAME_SIDES, Board
from solver.engine.spelling import parse_board

VOWELS = "aeiou"
ALWAYS_RICH, OFTEN_RICH = "aeionrst", "cdghlmpu"
COMMON_CONSONANTS = "bcdfghklmnprstwy"


def random_boards(seed: int, letter_count: int | None = None) -> Iterator[Board]:
    """Yield boards of any `letter_count` letters, or else of twelve that the game might choose."""
    chance = random.Random(seed)
    while True:
        if letter_count:
            letters = chance.sample(ascii_lowercase, letter_count)
        else:
            letters = chance.sample(VOWELS, 4) + chance.sample(COMMON_CONSONANTS, 8)
            chance.shuffle(letters)
        yield _board_of(letters)


def rich_boards(seed: int) -> Iterator[Board]:
    """Yield boards of the most frequent letters, which have thousands of two-word answers."""
    chance = random.Random(seed)
    while True:
        letters = [*ALWAYS_RICH, *chance.sample(OFTEN_RICH, 12 - len(ALWAYS_RICH))]
        yield _board_of(chance.sample(letters, len(letters)))


def _board_of(letters: list[str]) -> Board:
    return Board(tuple("".join(letters[n::GAME_SIDES]) for n in range(GAME_SIDES)))


def boards_in(path: Path) -> Iterator[Board]:
    """Read a folder of the game's JSON, or a file with a board or a JSON `board` a line."""
    if path.is_dir():
        for file in sorted(path.glob("*.json")):
            yield parse_board(" ".join(json.loads(file.read_bytes())["sides"]))
        return
    for line in filter(str.strip, path.read_text().splitlines()):
        yield parse_board(json.loads(line)["board"] if line.startswith('{"') else line)
