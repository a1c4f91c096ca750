"""The box as SVG. A template took most of the archive's time to do the same.

Boards and words are of a to z alone, so nothing here needs escaping.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from puzzles.board.geometry import Place, chevron, shape_of
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES, MAX_SIDE_LENGTH, MAX_SIDES, Board
from solver.engine.errors import InputError
from solver.engine.placing import RUN
from solver.engine.spelling import GAME_LETTERS, MAX_BOARD_TEXT, in_threes, split_sides

COLOURS = 6
BLANK = " "


@lru_cache(maxsize=1024)
def draw(board: Board, chain: tuple[str, ...] = (), *, arrows: bool = True) -> SafeString:
    shape = shape_of(tuple(map(len, board.sides)))
    classes: dict[Place, str] = {}  # by the first word to touch the letter
    paths = []
    for number, (word, route) in enumerate(zip(chain, board.routes(chain), strict=True)):
        colour = f"c{number % COLOURS}"
        steps = zip(route, word, strict=True)
        touched = [shape.places[side][board.sides[side].index(letter)] for side, letter in steps]
        for place in touched:
            classes.setdefault(place, f" used {colour}" if classes else f" used {colour} start")
        paths.append(_path([place.at for place in touched], colour, arrows))
    spots = [
        f'<g class="spot{classes.get(place, "")}">{_dot(place)}{letter.strip()}</text></g>'
        for side, places in zip(board.sides, shape.places, strict=True)
        for letter, place in zip(side.upper(), places, strict=True)
    ]
    description = f"The box {board.title}" if board.title.strip() else "An empty box"
    if chain:
        description += f", with the path of {', '.join(chain).upper()}"
    return mark_safe(
        f'<svg class="box{" crowded" * shape.is_crowded}" viewBox="0 0 400 400" role="img" '
        f'aria-label="{description}"><polygon points="{_points(shape.corners)}"/>'
        f'<g class="paths">{"".join(paths)}</g>{"".join(spots)}</svg>'
    )


def sketch(text: str) -> SafeString:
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


def _path(dots: Sequence[complex], colour: str, arrows: bool) -> str:
    line = f'<polyline class="{colour}" points="{_points(dots)}" pathLength="1"/>'
    if not arrows:
        return line
    heads = "".join(_arrowhead(*ends) for ends in pairwise(dots))
    return f'{line}<path class="{colour}" d="{heads}"/>'


@lru_cache(maxsize=1024)
def _arrowhead(start: complex, end: complex) -> str:
    return f"M{_points(chevron(start, end))}"


@lru_cache(maxsize=1024)
def _dot(place: Place) -> str:
    """With the opening of its label."""
    at, label = place
    return (
        f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="10"/>'
        f'<text x="{label.real:.0f}" y="{label.imag:.0f}">'
    )


def _points(points: Iterable[complex]) -> str:
    return " ".join(map(_point, points))


@lru_cache(maxsize=1024)
def _point(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"
