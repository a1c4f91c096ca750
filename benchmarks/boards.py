"""Boards to measure on."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from solver.engine.board import GAME_SIDES, Board
from solver.engine.spelling import parse_board

VOWELS = "aeiou"
COMMON_CONSONANTS = "bcdfghklmnprstwy"


def random_boards(seed: int, letter_count: int | None = None) -> Iterator[Board]:
    """Four sides of any `letter_count` letters, or else of twelve that the game might choose."""
    chance = random.Random(seed)
    while True:
        if letter_count:
            letters = chance.sample(ascii_lowercase, letter_count)
        else:
            letters = chance.sample(VOWELS, 4) + chance.sample(COMMON_CONSONANTS, 8)
            chance.shuffle(letters)
        yield Board(tuple("".join(letters[n::GAME_SIDES]) for n in range(GAME_SIDES)))


def boards_in(path: Path) -> Iterator[Board]:
    """From a folder of the game's JSON, or a file with a board or a JSON `board` a line."""
    if path.is_dir():
        for file in sorted(path.glob("*.json")):
            yield parse_board(" ".join(json.loads(file.read_bytes())["sides"]))
        return
    for line in filter(str.strip, path.read_text().splitlines()):
        yield parse_board(json.loads(line)["board"] if line.startswith('{"') else line)
