"""The hints that a player has taken. The browser keeps them as one line of text."""

import re
import zlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

ADVICE, GRID = "count", "grid"  # the names of the hints that are about no one answer
NEXT_WORD = "word"  # the name of the one hint that changes its meaning as words are played
CHECKS = "check"  # in place of a token, for the player's own words that were checked
ENTRY = re.compile(rf"([0-9a-f]{{1,8}}\.\d\d?|{CHECKS}|):([\w,]+)")
SOLVED = re.compile(r"([0-9a-f]{1,8})(?:\.([0-9]{1,4}))?")
MOST_SOLVED = 100
LONGEST = 1500  # characters of that line, past which the oldest entries go


def checksum(text: str) -> int:
    """Return the number by which the play page knows a word. `game.js` works out the same."""
    return zlib.crc32(text.encode())


def answer_id(words: Sequence[str]) -> str:
    return f"{checksum(' '.join(words)):x}"


def token_of(words: Sequence[str], played: int) -> str:
    """Return an answer's id with the number of its words that are played, such as `9f3c.1`."""
    return f"{answer_id(words)}.{played}"


@dataclass(frozen=True)
class TakenHints:
    """The names of hints by token, the latest last."""

    entries: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "TakenHints":
        """Read entries such as `9f3c.0:count,lengths` with semicolons between. Repeats merge."""
        taken = cls()
        for entry in filter(None, map(ENTRY.fullmatch, text.split(";"))):
            taken = taken.plus(entry[1], entry[2].split(","))
        return taken

    def __str__(self) -> str:
        entries = [f"{token}:{','.join(names)}" for token, names in self.entries.items()]
        while len(";".join(entries)) > LONGEST:
            del entries[0]
        return ";".join(entries)

    def plus(self, token: str, names: Iterable[str]) -> "TakenHints":
        merged = tuple(dict.fromkeys(filter(None, (*self.entries.get(token, ()), *names))))
        return TakenHints(self.without(token).entries | {token: merged}) if merged else self

    def without(self, token: str) -> "TakenHints":
        return TakenHints({other: names for other, names in self.entries.items() if other != token})

    def answers(self, played: int = 0) -> list[str]:
        """Return the ids of the answers whose tiles have been shown, the one to go on with last.

        That is the latest of those that were shown after this many played words, or else after
        fewer. So Undo brings back the tiles that the player saw before the word.
        """
        shown = [
            (answer, int(then or 0))
            for token, names in self.entries.items()
            if token != CHECKS and {*names} - {ADVICE, GRID}
            for answer, _, then in [token.partition(".")]
        ]
        shown.sort(key=lambda each: each[1] if each[1] <= played else -1)
        return [answer for answer, _ in shown]

    def names_for(self, token: str) -> list[str]:
        """Return the hints about the token's answer. A word counts only where it was asked for."""
        names = (
            name
            for other, its_names in self.entries.items()
            if other.partition(".")[0] == token.partition(".")[0]
            for name in its_names
            if other == token or name != NEXT_WORD
        )
        return list(dict.fromkeys(names))

    def has(self, name: str) -> bool:
        return any(name in names for token, names in self.entries.items() if token != CHECKS)

    def count(self, ignoring: Container[str] = ()) -> int:
        """Return how many different hints there are, but for those about these answers."""
        hints = {
            (token if name == NEXT_WORD else answer, name)
            for token, names in self.entries.items()
            if (answer := token.partition(".")[0]) not in ignoring
            for name in names
        }
        return len(hints)


def parse_solved(text: str) -> dict[str, int | None]:
    """Read the found answers, such as `9f3c.2,77ab`: each one's id, and its hints if known."""
    return {
        each: int(hints) if hints else None for each, hints in SOLVED.findall(text)[-MOST_SOLVED:]
    }


def write_solved(solved: Mapping[str, int | None]) -> str:
    return ",".join(each if hints is None else f"{each}.{hints}" for each, hints in solved.items())
