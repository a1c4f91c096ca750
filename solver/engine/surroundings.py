"""Finding a board like the game's among other words, as in a sentence or a line of JSON."""

import re

from solver.engine.board import GAME_LETTERS, GAME_SIDE_LENGTH
from solver.engine.side_positions import RUN

BEFORE_THE_LAST = re.compile(r"\b(\w{3})(\W+)(\w{3})(?:,? and|,? &) (?=\w{3}\b)", re.IGNORECASE)
INTRODUCTIONS = ("sides", "board")


def board_among_words(text: str) -> str | None:
    """Return the twelve letters, or None if there is no one such board, or nothing around it."""
    listed = BEFORE_THE_LAST.sub(r"\1\2\3\2", text)
    runs, gaps = RUN.findall(listed), RUN.split(listed)[1:-1]
    if listed == text and _may_all_be_sides(text, runs, gaps):
        return None
    boards = {
        start: "".join(window).lower()
        for size in (1, GAME_SIDE_LENGTH, GAME_LETTERS)
        for start in range(len(runs))
        if _is_a_board(
            window := runs[start : start + GAME_LETTERS // size],
            gaps[start : start + len(window) - 1],
            size,
        )
    }
    introduced = [boards[n] for n in boards if n and runs[n - 1].lower() in INTRODUCTIONS]
    found = introduced or list(boards.values())
    return found[0] if len(found) == 1 else None


def _may_all_be_sides(text: str, runs: list[str], gaps: list[str]) -> bool:
    """Return whether it reads as a board of some shape: an address, or runs that are all alike."""
    letters = "".join(runs)
    if text.replace("-", "").isalpha() or len(letters) <= GAME_LETTERS:
        return not re.search(r"\d\d", text)
    are_alike = len(set(gaps)) == 1 and (letters.islower() or letters.isupper())
    are_short = max(map(len, runs)) <= GAME_SIDE_LENGTH
    is_spelled_out = len(runs) == len(letters)
    return is_spelled_out or (are_alike and (are_short or len(set(letters)) == len(letters)))


def _is_a_board(runs: list[str], gaps: list[str], size: int) -> bool:
    letters = "".join(runs)
    is_even = size == 1 or len(set(gaps)) <= 1
    is_one_case = len({(run.islower(), run.isupper()) for run in runs}) == 1
    is_whole = {*map(len, runs)} == {size} and len(set(letters.lower())) == GAME_LETTERS
    return is_whole and is_even and is_one_case
