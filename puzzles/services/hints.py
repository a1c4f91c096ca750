"""Hints towards one answer. Each has a short name, by which the address asks for it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from puzzles.services.board_hints import Grid
from puzzles.services.hint_record import answer_id
from puzzles.solving.sources import Source
from solver.engine.answers import Result
from solver.engine.languages import in_capitals
from solver.meanings.clues import clues_for
from solver.wording import counted, listed

# Besides those of the ladder: a tile, the words that hold a letter, and a link that may not exist.
OTHER_NAME = re.compile(r"tile\d{1,4}|has\w|link")
NEXT_CLUE = "clue"  # stands for that of the next word, whose own name has its number
SPOILERS = ("word", "whole")
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Hint(NamedTuple):
    topic: str  # safe to show before the hint is asked for
    text: str
    is_words: bool = False  # of the answer, and so in the list's language
    is_to_copy: bool = False
    grid: Grid | None = None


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
    source: Source
    about_the_board: Mapping[str, Callable[[], Hint]]  # by name, worked out only if asked for

    @cached_property
    def token(self) -> str:
        """What the record of hints knows this answer and this moment by."""
        return f"{answer_id(self.played + self.rest)}.{len(self.played)}"

    def known(self, names: Iterable[str]) -> list[str]:
        """Return the names of hints that this answer has, each once and by its own name."""
        own_names = {NEXT_CLUE: self.next_clue, "word": "word" if len(self.rest) > 1 else "whole"}
        asked = dict.fromkeys(own_names.get(name, name) for name in names)
        names = {*self.ladder, *self.clues, *self.about_the_board}
        return [name for name in asked if name in names or OTHER_NAME.fullmatch(name)]

    @property
    def next_clue(self) -> str:
        return f"clue{len(self.played)}"

    @cached_property
    def clues(self) -> dict[str, Hint]:
        """The clues by name, for those words still to be played that have one."""
        words = self.played + self.rest
        clues = list(enumerate(clues_for(words, self.source.language)))[len(self.played) :]
        return {f"clue{n}": Hint(f"A clue for {self._word_name(n)}", c) for n, c in clues if c}

    def missing_clues(self, names: list[str]) -> str:
        """Say which of the words that are still to be found have no clue."""
        found = len(self.played) + len(self.given_words(names))
        numbers = range(found, len(self.played + self.rest))
        lacking = [self._word_name(n) for n in numbers if f"clue{n}" not in self.clues]
        return (
            f"There is no clue for {' or '.join(lacking)}."
            if lacking and self.source.language.is_english
            else ""
        )

    @cached_property
    def ladder(self) -> dict[str, Hint]:
        """The main hints by name, from the vaguest to the whole answer."""
        rest, which = self.rest, "next" if self.played else "first"
        hints = {
            "count": Hint("How many words", self._count()),
            "lengths": Hint("The lengths", f"{listed(str(len(word)) for word in rest)} letters."),
            "first": Hint(
                "The first letters" if self.played else "The first letter",
                f"The {which} word starts with {in_capitals(rest[0][: self._first_letters])}.",
            ),
        }
        if len(rest) > 1:
            links = listed(in_capitals(word[-1]) for word in rest[:-1])
            hints["link"] = Hint(
                f"The linking letter{'s' * (len(rest) > 2)}", f"The words link at {links}."
            )
            hints["word"] = Hint(f"The {which} word", in_capitals(rest[0]), is_words=True)
        return hints | {
            "whole": Hint(
                "The whole answer", in_capitals(" ".join(self.played + rest)), is_words=True
            )
        }

    def hints(self, names: list[str]) -> list[Hint]:
        ladder = {"link": NO_LINK} | self.ladder | self.clues
        ladder |= {name: give() for name, give in self.about_the_board.items() if name in names}
        return [
            ladder[name] if name in ladder else self._holders(name[-1])
            for name in names
            if not name.startswith("tile")
        ]

    def next_hint(self, names: list[str]) -> str:
        """Return the name of the next hint that gives no word away, or nothing if none is left."""
        if "whole" in names:
            return ""
        rungs = [name for name in self.ladder if name not in SPOILERS]
        top = max((rungs.index(name) for name in names if name in rungs), default=0)
        clues = [name for name in self.clues if name != self.next_clue or "word" not in names]
        return next((n for n in rungs[top:] + clues + rungs[:top] if n not in names), "")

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
                Tile(f"tile{n}", in_capitals(letter) * (n in shown))
                for n, letter in enumerate(word, start)
            ]
            for word, start in zip(words, starts, strict=False)
        ]

    @property
    def _first_letters(self) -> int:
        """How many first letters a hint gives: two if the rules have given one away."""
        return 2 if self.played else 1

    def _word_name(self, number: int) -> str:
        is_only = len(self.played + self.rest) == 1
        return "the word" if is_only else f"the {_place_name(number)} word"

    def _count(self) -> str:
        fewest, more = (self.result.word_count or 0) - len(self.played), "more " * bool(self.played)
        answers = counted(self.result.total or 0, "such answer")
        text = f"{'the game' if self.source.is_official else 'our list'} has {answers}"
        text += ": an estimate of the game\u2019s count" * self.source.is_estimate
        text = f"It takes {counted(fewest, f'{more}word')}, and {text}."
        if len(self.rest) != fewest:
            text += f" These hints lead to one that takes {counted(len(self.rest), f'{more}word')}."
        return text

    def _holders(self, letter: str) -> Hint:
        words = self.played + self.rest
        places = [_place_name(number) for number, word in enumerate(words) if letter in word]
        text = f"In the {listed(places)} word{'s' * (len(places) > 1)}." if places else "In none."
        return Hint(f"Where {in_capitals(letter)} is", text)


def _place_name(number: int) -> str:
    return PLACES[number] if number < len(PLACES) else str(ordinal(number + 1))
