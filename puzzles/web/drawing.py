"""What `templates/board/box.html` draws: a board's letters, and the path of a chain."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzles.web.geometry import Place, arrowhead, shape_of
from solver.engine.board import (
    GAME_LETTERS,
    GAME_SIDE_LENGTH,
    GAME_SIDES,
    MAX_SIDE_LENGTH,
    MAX_SIDES,
    Board,
)
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.spelling import MAX_BOARD_TEXT, RUN, in_threes, split_sides

COLOURS = 6
BLANK = " "


class Drawing(NamedTuple):
    corners: str
    is_crowded: bool
    paths: list[tuple[str, str, str]]  # for each word: its colour, its points, its arrowheads
    spots: Sequence[tuple[object, ...]]  # for each letter: its classes, its place, and the letter


def draw(board: Board, chain: Sequence[str], *, arrows: bool) -> Drawing:
    shape = shape_of(tuple(map(len, board.sides)))
    classes: dict[Place, str] = {}  # a letter has the colour of the first word to touch it
    paths = []
    for number, (word, route) in enumerate(zip(chain, board.routes(chain), strict=True)):
        colour = colour_of(number)
        steps = zip(route, word, strict=True)
        touched = [shape.places[side][board.sides[side].index(letter)] for side, letter in steps]
        for place in touched:
            classes.setdefault(place, f" used {colour}" if classes else f" used {colour} start")
        dots = [complex(place.x, place.y) for place in touched]
        heads = (f"M{_points(arrowhead(*ends))}" for ends in pairwise(dots) if arrows)
        paths.append((colour, _points(dots), "".join(heads)))
    spots = [
        (classes.get(place, ""), *place, letter.strip())
        for side, places in zip(board.sides, shape.places, strict=True)
        for letter, place in zip(in_capitals(side), places, strict=True)
    ]
    return Drawing(_points(shape.corners), shape.is_crowded, paths, spots)


def colour_of(word_number: int) -> str:
    return f"c{word_number % COLOURS}"


def half_typed_board(text: str) -> Board:
    """Return a board that is still being typed, with blanks for the letters to come."""
    try:
        sides = split_sides(text)
    except InputError:
        sides = RUN.findall(text[:MAX_BOARD_TEXT].lower())
    letters = "".join(sides)
    if len(sides) == 1 or (len(sides) == len(letters) and len(letters) != MAX_SIDES):
        sides = in_threes(letters[:GAME_LETTERS])
    if len(sides) <= GAME_SIDES and all(len(side) == GAME_SIDE_LENGTH for side in sides[:-1]):
        sides += [""] * (GAME_SIDES - len(sides))
        sides = [side.ljust(GAME_SIDE_LENGTH, BLANK) for side in sides]
    return Board(tuple(side[:MAX_SIDE_LENGTH] for side in sides[:MAX_SIDES]))


def _points(points: Iterable[complex]) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)
