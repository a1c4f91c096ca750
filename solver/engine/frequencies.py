"""Tiers from how often words are used."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from enum import StrEnum
from math import inf

from solver.engine.errors import InputError
from solver.engine.words import Tier

MOST_COMMON = 20_000
MOST_UNCOMMON = 60_000
WHOLE_NUMBER = re.compile(r"\d+|[1-9]\d{0,2}(?:[., ]\d{3})+")
DECIMAL = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


class Frequency(StrEnum):
    """How a file says which of its words are the commonest."""

    COUNTS = "counts"
    RANKS = "ranks"
    ORDER = "order"

    def is_heading(self, name: str) -> bool:
        names = ".*rank" if self is Frequency.RANKS else "(?!.*rank).*(count|freq|occur|zipf)"
        return re.match(names, name.lower()) is not None


def rarities(marks: list[str], frequency: Frequency) -> list[float]:
    """Return a number for each entry's count or rank. The lower it is, the commoner the word."""
    cells = [mark.rstrip("%.) ") for mark in marks]
    # 1.234 has a thousand in it only if every number is written that way.
    are_whole = all(WHOLE_NUMBER.fullmatch(cell) for cell in cells if cell[:1].isdigit())
    plain = (re.sub("[., ]", "", cell) if are_whole else cell.replace(",", ".") for cell in cells)
    sign = 1 if frequency is Frequency.RANKS else -1
    numbers = [sign * float(cell) if DECIMAL.fullmatch(cell) else inf for cell in plain]
    if min(numbers, default=inf) == inf:
        raise InputError(f"The file has no {frequency}. Is it only in order of frequency?")
    return numbers


def tiers_by_rarity(rarity_of: Mapping[str, float]) -> dict[str, Tier]:
    """Put a third of the words in each tier, up to its limit. Equal words share a tier."""
    ordered, third = sorted(rarity_of.values()), -(-len(rarity_of) // 3)
    common = min(third, MOST_COMMON)
    lasts = [ordered[:common][-1], ordered[: common + min(third, MOST_UNCOMMON)][-1]]
    return {
        word: Tier.RARE if rarity == inf else Tier(bisect_left(lasts, rarity))
        for word, rarity in rarity_of.items()
    }
