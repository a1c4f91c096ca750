"""A board, and the rules for a chain of words on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import eq

from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.words import MIN_WORD_LENGTH

MIN_SIDES = 2
MAX_SIDES = 8
MAX_SIDE_LENGTH = 8
MAX_LETTERS = 16
GAME_SIDES = 4
GAME_SIDE_LENGTH = 3
GAME_LETTERS = GAME_SIDES * GAME_SIDE_LENGTH


@dataclass(frozen=True)
class Board:
    """Sides of lower-case letters, in the order they are drawn. `parse_board` checks them."""

    sides: tuple[str, ...]

    @classmethod
    def from_slug(cls, slug: str) -> "Board":
        """Undo `str`. The text is not checked, so it must have come from a board."""
        return cls(tuple(slug.split("-")))

    def __str__(self) -> str:
        return "-".join(self.sides)

    @property
    def title(self) -> str:
        return in_capitals(" ".join(self.sides))

    @property
    def identity(self) -> str:
        """A slug that is the same for every order of the sides and of their letters."""
        return "-".join(sorted("".join(sorted(side)) for side in self.sides))

    @cached_property
    def letters(self) -> str:
        """The distinct letters, in alphabetical order."""
        return "".join(sorted(set("".join(self.sides))))

    @cached_property
    def shared_letters(self) -> str:
        """The letters that stand on more than one side."""
        spots = "".join(self.sides)
        return "".join(letter for letter in self.letters if spots.count(letter) > 1)

    @cached_property
    def _side_of(self) -> dict[str, int]:
        return {letter: number for number, side in enumerate(self.sides) for letter in side}

    def sides_of(self, letter: str) -> set[int]:
        return {number for number, side in enumerate(self.sides) if letter in side}

    def route(self, word: str) -> list[int] | None:
        """Return a side for each letter, never one twice in a row, or None if there is no way."""
        if not self.shared_letters:  # then each letter has one side, and there is nothing to choose
            route = [self._side_of.get(letter, -1) for letter in word]
            return None if -1 in route or any(map(eq, route, route[1:])) else route
        # Going backwards leaves each letter only the sides from which the rest can be played.
        options: list[set[int]] = []
        for letter in reversed(word):
            needed_next = options[-1] if options and len(options[-1]) == 1 else set()
            options.append(self.sides_of(letter) - needed_next)
            if not options[-1]:
                return None
        route = [min(options.pop())]
        for sides in reversed(options):
            route.append(min(sides - {route[-1]}))
        return route

    def routes(self, chain: Sequence[str]) -> list[list[int]]:
        """Return a route for each word. Each starts where the last one ended, if it can."""
        routes: list[list[int]] = []
        while len(routes) < len(chain):
            words = list(chain[len(routes) :])
            # The longest run of words that can be played as if it were one word.
            while not (route := self.route(words[0] + "".join(word[1:] for word in words[1:]))):
                words.pop()
            for word in words:
                routes.append(route[: len(word)])
                route = route[len(word) - 1 :]
        return routes

    def can_play(self, word: str) -> bool:
        return self.route(word) is not None

    def playable(self, words: Iterable[str]) -> list[str]:
        letters = self.letters
        return [word for word in words if not word.strip(letters) and self.can_play(word)]

    def notes(self) -> list[str]:
        """Say how the board differs from the game's, in case that was a slip of the finger."""
        notes = []
        odd = [side for side in self.sides if len(side) != GAME_SIDE_LENGTH]
        differences = [f"{in_capitals(side)} has {len(side)}" for side in odd]
        if len(self.sides) != GAME_SIDES:
            differences = [f"this board has {len(self.sides)} sides"]
        if differences:
            notes.append(f"The game has four sides of three letters, but {', '.join(differences)}.")
        notes += [
            f"{in_capitals(letter)} stands on {len(self.sides_of(letter))} sides, "
            "which the game never does."
            for letter in self.shared_letters
        ]
        return notes


def check_chain(board: Board, chain: Sequence[str]) -> None:
    """Refuse the first word that breaks a rule, and name the rule."""
    for before, word in pairwise(("", *chain)):
        if fault := broken_rule(board, word, before):
            raise InputError(fault)


def broken_rule(board: Board, word: str, before: str = "") -> str:
    """Return a sentence that names the rule, or nothing if the word may follow `before`."""
    shown, link = in_capitals(word), in_capitals(before[-1:])
    if len(word) < MIN_WORD_LENGTH:
        fault = "a word has three letters or more"
    elif absent := [letter for letter in word if letter not in board.letters]:
        fault = f"{in_capitals(absent[0])} is not on the board"
    elif not board.can_play(word):
        last = next(n for n in range(len(word)) if not board.can_play(word[: n + 1]))
        fault = f"{shown[last - 1]} and {shown[last]} come in a row from the same side"
    elif not shown.startswith(link):
        fault = f"it must start with {link}, the last letter of {in_capitals(before)}"
    else:
        return ""
    return f"{shown} breaks a rule: {fault}."


def missing_letters(board: Board, chain: Sequence[str]) -> str:
    used = set("".join(chain))
    return "".join(letter for letter in board.letters if letter not in used)
