import re
from enum import IntEnum
from typing import NamedTuple

MIN_WORD_LENGTH = 3
MAX_WORD_LENGTH = 64
WORD = re.compile(f"[a-z]{{{MIN_WORD_LENGTH},{MAX_WORD_LENGTH}}}")


class Tier(IntEnum):
    """How likely the game is to accept a word: the lower, the likelier."""

    COMMON = 0
    UNCOMMON = 1
    RARE = 2

    @property
    def label(self) -> str:
        return self.name.lower()


TIERS = tuple(Tier)
TIER_BY_LABEL = {tier.label: tier for tier in Tier}


class Word(NamedTuple):
    """A word as one list knows it. It is confirmed if the game has accepted it."""

    text: str
    tier: Tier = Tier.COMMON
    confirmed: bool = False
