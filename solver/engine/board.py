from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq

MIN_SIDES = 2
MAX_SIDES = 8
MAX_SIDE_LENGTH = 8
MAX_LETTERS = 16
GAME_SIDES = 4
GAME_SIDE_LENGTH = 3


@dataclass(frozen=True)
class Board:
    """Sides of lower-case letters, in the order they are drawn. `parse_board` checks them."""

    sides: tuple[str, ...]

    @classmethod
    def from_slug(cls, slug: str) -> "Board":
        """The inverse of `str`, for text that was checked before it was stored."""
        return cls(tuple(slug.split("-")))

    def __str__(self) -> str:
        return "-".join(self.sides)

    @property
    def title(self) -> str:
        return " ".join(self.sides).upper()

    @property
    def identity(self) -> str:
        """The same for every order of the sides and of the letters within them."""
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

    def route(self, word: str, start: int = 0) -> list[int] | None:
        """A side for each letter, never one twice in a row, from side `start` if that works."""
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
        firsts = options.pop()
        route = [start if start in firsts else min(firsts)]
        for sides in reversed(options):
            route.append(min(sides - {route[-1]}))
        return route

    def routes(self, chain: Sequence[str]) -> list[list[int]]:
        """A route for each playable word. Each starts where the last one ended, if it can."""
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

    def notes(self) -> list[str]:
        """How the board differs from the game's, in case that was a slip of the finger."""
        notes = []
        odd = [side for side in self.sides if len(side) != GAME_SIDE_LENGTH]
        differences = [f"{side.upper()} has {len(side)}" for side in odd]
        if len(self.sides) != GAME_SIDES:
            differences = [f"this board has {len(self.sides)} sides"]
        if differences:
            notes.append(f"The game has four sides of three letters, but {', '.join(differences)}.")
        notes += [
            f"{letter.upper()} stands on {len(self.sides_of(letter))} sides, "
            "which the game never does."
            for letter in self.shared_letters
        ]
        return notes
