"""What the templates' `box` draws: a board's letters, and the path of a chain.

A point is a complex number, whose y axis points down.
"""

import cmath
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import pi
from typing import NamedTuple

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

CENTRE = 200 + 200j
SQUARE_RADIUS = 195
POLYGON_RADIUS = 152
LABEL_DISTANCE = 35
MOST_UNCROWDED = 28  # letters, were every side as long as the longest


class Place(NamedTuple):
    """Where a letter's dot is, and where the letter is printed."""

    x: int
    y: int
    label_x: int
    label_y: int


class Drawing(NamedTuple):
    corners: str
    paths: list[tuple[str, str, str]]  # each word's colour, its points and its arrowheads
    spots: list[tuple[str, Place, str]]  # each letter, its place and its classes
    is_crowded: bool


def draw(board: Board, chain: Sequence[str], arrows: bool) -> Drawing:
    corners, places, is_crowded = _shape_of(tuple(map(len, board.sides)))
    classes: dict[Place, str] = {}  # a letter has the colour of the first word to touch it
    paths = []
    letters = "".join(board.sides)
    for number, word in enumerate(chain):
        colour = colour_of(number)
        if len(set(letters)) == len(letters):
            touched = [places[letters.index(letter)] for letter in word]
        else:  # a letter stands on two sides, and only one of them may do
            steps = zip(board.routes(chain)[number], word, strict=True)
            touched = [places[letters.index(a, len("".join(board.sides[:n])))] for n, a in steps]
        for place in touched:
            classes.setdefault(place, f" used {colour}" if classes else f" used {colour} start")
        heads = (f"M{_points(_arrowhead(*ends))}" for ends in pairwise(touched) if arrows)
        paths.append((colour, " ".join(f"{p.x},{p.y}" for p in touched), "".join(heads)))
    shown = zip(in_capitals(letters), places, strict=True)
    spots = [(letter.strip(), place, classes.get(place, "")) for letter, place in shown]
    return Drawing(corners, paths, spots, is_crowded)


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


@lru_cache(maxsize=64)
def _shape_of(sizes: tuple[int, ...]) -> tuple[str, list[Place], bool]:
    """Return the corners, the letters' places and the crowding of a box with sides so long."""
    corners = _corners(len(sizes))
    edges = (number * len(corners) // len(sizes) for number in range(len(sizes)))
    places = [
        p for edge, size in zip(edges, sizes, strict=True) for p in _places(corners, edge, size)
    ]
    return _points(corners), places, max(sizes) * len(corners) > MOST_UNCROWDED


def _arrowhead(first: Place, second: Place) -> Iterable[complex]:
    """Return an arrowhead's points. It is off the middle, so a line drawn both ways shows two."""
    start, end = complex(first.x, first.y), complex(second.x, second.y)
    tip, back = start + 0.62 * (end - start), 11 * (start - end) / abs(start - end)
    return tip + back * (1 + 0.6j), tip, tip + back * (1 - 0.6j)


def _corners(side_count: int) -> list[complex]:
    """Return them clockwise from the top left. A board of two sides is drawn on a square."""
    count = GAME_SIDES if side_count == 2 else side_count
    radius = SQUARE_RADIUS if count == GAME_SIDES else POLYGON_RADIUS
    turns = (-pi / 2 + (2 * number - 1) * pi / count for number in range(count))
    return [CENTRE + cmath.rect(radius, turn) for turn in turns]


def _places(corners: list[complex], edge: int, size: int) -> list[Place]:
    first, last = corners[edge], corners[(edge + 1) % len(corners)]
    outwards = (first + last) / 2 - CENTRE
    outwards *= LABEL_DISTANCE / abs(outwards)
    # As in the game, a side reads from left to right, or downwards if it is steep.
    along = last - first
    if (along.real if abs(along.real) + 1 > abs(along.imag) else along.imag) < 0:
        first, along = last, -along
    dots = (first + along * (position + 0.5) / size for position in range(size))
    return [Place(*_rounded(dot), *_rounded(dot + outwards)) for dot in dots]


def _rounded(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
