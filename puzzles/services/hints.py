"""Hints towards one answer. Each has a short name, by which the address asks for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from puzzles.services.checksums import checksum
from solver.engine.answers import Result
from solver.wording import counted, listed

# Besides those of the ladder: a tile, the words that hold a letter, and a link that may not exist.
OTHER_NAME = re.compile(r"tile\d{1,4}|has[a-z]|link")
OF_THE_NEXT_WORD = {"first", "word"}
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Hint(NamedTuple):
    topic: str  # safe to show before the hint is asked for
    text: str


NO_LINK = Hint("The linking letter", "One word finishes, so there is none.")


class Tile(NamedTuple):
    name: str
    letter: str  # empty until it is revealed


@dataclass(frozen=True)
class Target:
    """The answer that the hints lead to."""

    played: tuple[str, ...]
    rest: tuple[str, ...]
    result: Result  # of the search from the played words
    is_estimate: bool

    @cached_property
    def token(self) -> str:
        """A checksum that travels with hints, to tell whether they were about this answer."""
        return f"{checksum(' '.join(self.played + self.rest)):x}.{len(self.played)}"

    def still_asked(self, names: Iterable[str], token: str) -> list[str]:
        """Return the names, less those asked about another answer or an earlier word."""
        names = [n for n in dict.fromkeys(names) if n in self.ladder or OTHER_NAME.fullmatch(n)]
        if token in ("", self.token):
            return names
        is_same_answer = token.partition(".")[0] == self.token.partition(".")[0]
        return [name for name in names if is_same_answer and name not in OF_THE_NEXT_WORD]

    @cached_property
    def ladder(self) -> dict[str, Hint]:
        """The main hints by name, from the vaguest to the whole answer."""
        rest, which = self.rest, "next" if self.played else "first"
        hints = {
            "count": Hint("How many words", self._count()),
            "lengths": Hint("The lengths", f"{listed(str(len(word)) for word in rest)} letters."),
            "first": Hint(
                "The first letters" if self.played else "The first letter",
                f"The {which} word starts with {rest[0][: self._first_letters].upper()}.",
            ),
        }
        if len(rest) > 1:
            links = listed(word[-1].upper() for word in rest[:-1])
            hints["link"] = Hint(
                f"The linking letter{'s' * (len(rest) > 2)}", f"The words link at {links}."
            )
            hints["word"] = Hint(f"The {which} word", rest[0].upper())
        return hints | {"whole": Hint("The whole answer", " ".join(self.played + rest).upper())}

    def hints(self, names: list[str]) -> list[Hint]:
        ladder = {"link": NO_LINK} | self.ladder
        return [
            ladder[name] if name in ladder else self._holders(name[-1])
            for name in names
            if not name.startswith("tile")
        ]

    def offers(self, names: list[str]) -> dict[str, str]:
        """Return the topics of the hints that are left, from the next above the highest taken."""
        rungs = [] if "whole" in names else list(self.ladder)
        top = max((rungs.index(name) for name in names if name in rungs), default=0)
        return {n: self.ladder[n].topic for n in rungs[top:] + rungs[:top] if n not in names}

    def given_words(self, names: list[str]) -> tuple[str, ...]:
        return self.rest if "whole" in names else self.rest[: "word" in names]

    def tiles(self, names: list[str]) -> list[list[Tile]]:
        """Return a row of tiles for each word, once the lengths have been asked for."""
        if "lengths" not in names:
            return []
        words = self.played + self.rest
        starts = [0, *accumulate(map(len, words))]
        next_start, links = starts[len(self.played)], starts[1:-1]
        shown = set(range(starts[len(self.played) + len(self.given_words(names))]))
        shown |= {int(name[4:]) for name in names if name.startswith("tile")}
        if "first" in names:
            shown |= set(range(next_start, next_start + self._first_letters))
        for link in links:  # one letter, on two tiles
            if "link" in names or shown & {link - 1, link}:
                shown |= {link - 1, link}
        return [
            [
                Tile(f"tile{n}", letter.upper() * (n in shown))
                for n, letter in enumerate(word, start)
            ]
            for word, start in zip(words, starts, strict=False)
        ]

    @property
    def _first_letters(self) -> int:
        """How many first letters a hint gives: two if the rules have given one away."""
        return 2 if self.played else 1

    def _count(self) -> str:
        fewest, more = (self.result.word_count or 0) - len(self.played), "more " * bool(self.played)
        answers = counted(self.result.total or 0, "such answer")
        if self.is_estimate:
            text = f"our list has {answers}: an estimate of the game\u2019s count"
        else:
            text = f"the game has {answers}"
        text = f"It takes {counted(fewest, f'{more}word')}, and {text}."
        if len(self.rest) != fewest:
            text += f" These hints lead to one that takes {counted(len(self.rest), f'{more}word')}."
        return text

    def _holders(self, letter: str) -> Hint:
        words = self.played + self.rest
        places = [_place_name(number) for number, word in enumerate(words) if letter in word]
        text = f"In the {listed(places)} word{'s' * (len(places) > 1)}." if places else "In none."
        return Hint(f"Where {letter.upper()} is", text)


def _place_name(number: int) -> str:
    return PLACES[number] if number < len(PLACES) else str(ordinal(number + 1))
