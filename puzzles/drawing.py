"""What the templates' `box` draws: a board's letters, and the path of a chain.

A point is a complex number, whose y axis points down.
"""

import cmath
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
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

    dot: complex
    point: str  # the dot again, as a path has it
    figures: tuple[str, ...]  # x and y of the dot, then of the letter


class Drawing(NamedTuple):
    corners: str
    paths: list[tuple[str, str, str]]  # each word's colour, its points and its arrowheads
    spots: list[tuple[str, tuple[str, ...], str]]  # each letter, its figures and its classes
    is_crowded: bool


def draw(board: Board, chain: Sequence[str], arrows: bool) -> Drawing:
    corners, places, is_crowded = _shape_of(tuple(map(len, board.sides)))
    letters, paths = in_capitals("".join(board.sides)), []
    classes: dict[int, str] = {}  # a letter has the colour of the first word to touch it
    for number, touched in enumerate(_spots_touched(board, chain)):
        colour, path = colour_of(number), [places[spot] for spot in touched]
        classes = dict.fromkeys(touched, f" used {colour}") | classes
        if not number:
            classes[touched[0]] += " start"
        heads = "".join(starmap(_arrowhead, pairwise(path))) if arrows else ""
        paths.append((colour, " ".join([place.point for place in path]), heads))
    spots = [(a.strip(), places[n].figures, classes.get(n, "")) for n, a in enumerate(letters)]
    return Drawing(corners, paths, spots, is_crowded)


def _spots_touched(board: Board, chain: Sequence[str]) -> list[list[int]]:
    """Return each word as the places of its letters among all those of the sides."""
    letters = "".join(board.sides)
    if len(set(letters)) == len(letters):
        return [list(map(letters.index, word)) for word in chain]
    # A letter stands on two sides, and only one of them may do.
    starts = [0, *accumulate(map(len, board.sides))]
    return [
        [letters.index(letter, starts[side]) for letter, side in zip(word, route, strict=True)]
        for word, route in zip(chain, board.routes(chain), strict=True)
    ]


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


def _arrowhead(first: Place, second: Place) -> str:
    """Return an arrowhead's path. It is off the middle, so a line drawn both ways shows two."""
    start, end = first.dot, second.dot
    tip, back = start + 0.62 * (end - start), 11 * (start - end) / abs(start - end)
    return f"M{_points([tip + back * (1 + 0.6j), tip, tip + back * (1 - 0.6j)])}"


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
    return [
        Place(dot, _points([dot]), tuple(re.split("[ ,]", _points([dot, dot + outwards]))))
        for dot in dots
    ]
