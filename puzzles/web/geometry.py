"""Where the corners and the letters of a box stand. The y axis points down."""

import cmath
from collections.abc import Iterable
from functools import lru_cache
from math import pi
from typing import NamedTuple

from solver.engine.board import GAME_SIDES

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


class Shape(NamedTuple):
    corners: list[complex]
    places: list[list[Place]]  # by side, then letter
    is_crowded: bool


@lru_cache(maxsize=64)
def shape_of(sizes: tuple[int, ...]) -> Shape:
    """Return the shape of a box whose sides have these numbers of letters."""
    corners = _corners(len(sizes))
    edges = (number * len(corners) // len(sizes) for number in range(len(sizes)))
    places = [_places(corners, edge, size) for edge, size in zip(edges, sizes, strict=True)]
    return Shape(corners, places, max(sizes) * len(corners) > MOST_UNCROWDED)


def arrowhead(start: complex, end: complex) -> Iterable[complex]:
    """Return an arrowhead's points. It is off the middle, so a line drawn both ways shows two."""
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
