"""Counting what a file holds besides its entries, so that no word vanishes unreported."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from solver.files.entries import Entries

EXAMPLES = 8
EXAMPLE_LENGTH = 60
OPENING = 5000  # characters or entries to take examples from
WORDLIKE = re.compile(r"[^\W\d_]{3,}")


@dataclass
class Dropped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES:
            self.examples.append(printable(text))


def count_ignored(
    text: str, entries: Entries, parts: dict[str, list[str]], elsewhere: str
) -> defaultdict[str, Dropped]:
    """Count the words of each ignored part, and under `elsewhere` those in no part or entry."""
    account: defaultdict[str, Dropped] = defaultdict(Dropped)
    left = _count(text) - _count("\n".join(entries.texts)) - _count("\n".join(entries.tiers))
    for reason, lines in parts.items():
        if count := _count("\n".join(lines)):
            account[reason] = Dropped(count, [printable(line) for line in lines[:EXAMPLES]])
            left -= count
    if left > 0:
        placed = [entries.texts, entries.tiers, *parts.values()]
        known = {w for ts in placed for t in ts[:OPENING] for w in WORDLIKE.findall(t[:OPENING])}
        others = dict.fromkeys(w for w in WORDLIKE.findall(text[:OPENING]) if w not in known)
        account[elsewhere] = Dropped(left, [printable(word) for word in list(others)[:EXAMPLES]])
    return account


def printable(text: str) -> str:
    """Shorten text for a message. JSON can hold half a surrogate pair, which is replaced."""
    return text[:EXAMPLE_LENGTH].encode(errors="replace").decode()


def _count(text: str) -> int:
    return sum(1 for _ in WORDLIKE.finditer(text))
