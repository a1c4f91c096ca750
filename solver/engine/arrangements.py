"""The ways to share out a chain's twelve letters among four sides, so that it can be played."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver.engine.board import GAME_LETTERS, GAME_SIDE_LENGTH, GAME_SIDES, Board
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.words import MIN_WORD_LENGTH

Splits = NDArray[np.uint8]  # a side for each letter. Axes: letter, split

SHUFFLES = 20


@cache
def every_split() -> Splits:
    """Return all 15,400 splits. The first letter left opens each side, so none comes twice."""
    splits = np.zeros((1, 0), np.uint8)  # until the end, the axes are split, letter
    for side in reversed(range(GAME_SIDES)):
        size = splits.shape[1] + GAME_SIDE_LENGTH
        grown = []
        for others in combinations(range(1, size), GAME_SIDE_LENGTH - 1):
            block = np.full((len(splits), size), side, np.uint8)
            block[:, [n for n in range(1, size) if n not in others]] = splits
            grown.append(block)
        splits = np.concatenate(grown)
    return splits.T.copy()


def splits_for(chain: Sequence[str]) -> Splits:
    """Return the splits of the chain's twelve letters that keep all its neighbours apart."""
    splits, place = every_split(), _letters_of(chain).index
    suits = np.ones(splits.shape[1], np.bool_)
    for first, second in {pair for word in chain for pair in pairwise(word)}:
        suits &= splits[place(first)] != splits[place(second)]
    return splits[:, suits]


def arrangements(
    chain: Sequence[str], chance: Random, banned_sides: Container[str]
) -> Iterator[Board]:
    """Yield every board on which the chain is an answer, in a random order."""
    letters, splits = _letters_of(chain), splits_for(chain)
    left = list(range(splits.shape[1]))
    while left:
        split = splits[:, left.pop(chance.randrange(len(left)))].tolist()
        sides = [
            [a for a, n in zip(letters, split, strict=True) if n == s] for s in range(GAME_SIDES)
        ]
        chance.shuffle(sides)
        yield Board(tuple(_shuffle_side(side, chance, banned_sides) for side in sides))


def check_arrangeable(chain: Sequence[str]) -> None:
    """Raise an `InputError` that says why, if the words can make no board."""
    for word in chain:
        if len(word) < MIN_WORD_LENGTH:
            raise InputError(f"{in_capitals(word)} is too short: a word has three letters or more.")
        if double := next((a for a, b in pairwise(in_capitals(word)) if a == b), None):
            raise InputError(
                f"{in_capitals(word)} has a double letter, {double * 2}, which no board allows."
            )
    for before, word in pairwise(map(in_capitals, chain)):
        if before[-1] != word[0]:
            raise InputError(
                f"The words do not link: {before} ends with {before[-1]}, "
                f"but {word} starts with {word[0]}."
            )
    if (count := len(_letters_of(chain))) != GAME_LETTERS:
        raise InputError(f"That is {count} distinct letters, and a board has {GAME_LETTERS}.")
    if not splits_for(chain).size:
        raise InputError(
            "There is no way to share out the sides: too many of these letters are neighbours, "
            "and neighbours must stand on different sides."
        )


def _letters_of(chain: Sequence[str]) -> list[str]:
    return sorted(set("".join(chain)))


def _shuffle_side(side: list[str], chance: Random, banned_sides: Container[str]) -> str:
    for _ in range(SHUFFLES):
        chance.shuffle(side)
        if "".join(side) not in banned_sides:
            break
    return "".join(side)
