"""The geometry of the box, for `templates/puzzles/box.svg`. The y axis points down."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi

from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES, MAX_SIDE_LENGTH, MAX_SIDES, Board
from solver.engine.errors import InputError
from solver.engine.spelling import GAME_LETTERS, MAX_BOARD_TEXT, RUN, in_threes, split_sides

CENTRE = 200 + 200j
SQUARE_RADIUS = 195
POLYGON_RADIUS = 152
LABEL_DISTANCE = 35
COLOURS = 6
BLANK = " "


@dataclass(frozen=True)
class Spot:
    letter: str
    at: complex
    label_at: complex
    colour: int | None  # that of the first word to touch it
    is_start: bool


@dataclass(frozen=True)
class Stroke:
    points: str
    colour: int


@dataclass(frozen=True)
class Drawing:
    outline: str
    spots: list[Spot]
    strokes: list[Stroke]
    is_crowded: bool
    description: str


def draw(board: Board, chain: Sequence[str] = ()) -> Drawing:
    corners = _corners(len(board.sides))
    places = {
        (number, position): place
        for number, side in enumerate(board.sides)
        for position, place in enumerate(_places(corners, number, board))
    }
    colours: dict[tuple[int, int], int] = {}
    strokes = []
    side = 0
    for number, word in enumerate(chain):
        route = board.route(word, start=side) or []
        touched = [(n, board.sides[n].index(letter)) for n, letter in zip(route, word, strict=True)]
        strokes.append(Stroke(_points([places[key][0] for key in touched]), number % COLOURS))
        for key in touched:
            colours.setdefault(key, number % COLOURS)
        side = route[-1]
    start = next(iter(colours), None)
    spots = [
        Spot(board.sides[key[0]][key[1]].strip().upper(), *place, colours.get(key), key == start)
        for key, place in places.items()
    ]
    description = f"The box {board.title}" if board.title.strip() else "An empty box"
    if chain:
        description += f", with the path of {', '.join(chain).upper()}"
    is_crowded = max(map(len, board.sides)) * len(corners) > 28
    return Drawing(_points(corners), spots, strokes, is_crowded, description)


def sketch(text: str) -> Drawing:
    """A board that is still being typed, with blanks for the letters to come."""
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
    return draw(Board(tuple(side[:MAX_SIDE_LENGTH] for side in sides[:MAX_SIDES])))


def _corners(side_count: int) -> list[complex]:
    """Clockwise, from the left end of a level top side. Two sides face each other on a square."""
    count = GAME_SIDES if side_count == 2 else side_count
    radius = SQUARE_RADIUS if count == GAME_SIDES else POLYGON_RADIUS
    turns = (-pi / 2 + (2 * number - 1) * pi / count for number in range(count))
    return [CENTRE + cmath.rect(radius, turn) for turn in turns]


def _places(corners: list[complex], number: int, board: Board) -> list[tuple[complex, complex]]:
    """The dot and the label of each letter of one side."""
    edge = number * len(corners) // len(board.sides)
    first, last = corners[edge], corners[(edge + 1) % len(corners)]
    outwards = (first + last) / 2 - CENTRE
    outwards *= LABEL_DISTANCE / abs(outwards)
    # As in the game, a side reads from left to right, or downwards if it is steep.
    along = last - first
    if (along.real if abs(along.real) + 1 > abs(along.imag) else along.imag) < 0:
        first, along = last, -along
    size = len(board.sides[number])
    dots = (first + along * (position + 0.5) / size for position in range(size))
    return [(dot, dot + outwards) for dot in dots]


def _points(points: Sequence[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
