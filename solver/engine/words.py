"""A word, and all that the site knows of its quality.

A list holds three facts about a word, and the API shows them: its `tier`, its `familiarity` and
whether it is `flagged`. A word of the tier common that is not flagged is *safe*.

The order `familiar` needs two more. The *grade* puts those facts on one scale. The *cost* is a
word's letters, plus what makes a person less likely to think of it.
"""

import re
from enum import IntEnum
from itertools import product
from typing import NamedTuple

import numpy as np

MIN_WORD_LENGTH = 3
MAX_WORD_LENGTH = 64
WORD = re.compile(f"[a-z]{{{MIN_WORD_LENGTH},{MAX_WORD_LENGTH}}}")


class Tier(IntEnum):
    """A scale for two facts about a word: whether the game takes it, and whether people know it."""

    COMMON = 0
    UNCOMMON = 1
    RARE = 2

    @property
    def label(self) -> str:
        return self.name.lower()


TIER_BY_LABEL = {tier.label: tier for tier in Tier}


class Grade(IntEnum):
    """Safe words by their familiarity, then the others by their tier, and last the flagged."""

    COMMON = 0
    SAFE_UNCOMMON = 1
    SAFE_RARE = 2
    UNCOMMON = 3
    RARE = 4
    FLAGGED = 5


class Word(NamedTuple):
    """A word as one list knows it."""

    text: str
    tier: Tier = Tier.COMMON  # how likely the game is to accept it
    familiarity: Tier = Tier.COMMON  # how well people know it, whatever the game has said
    flagged: bool = False  # offensive or blocked: it counts, but is not put forward

    @property
    def grade(self) -> Grade:
        if self.flagged:
            return Grade.FLAGGED
        return Grade(self.familiarity if self.tier is Tier.COMMON else Grade.SAFE_RARE + self.tier)


# An index keeps a word's three facts as one small number, which is their place in this list.
TRAITS = list(product(Tier, Tier, (False, True)))
TIER_OF = np.array([tier for tier, _, _ in TRAITS])
FAMILIARITY_OF = np.array([familiarity for _, familiarity, _ in TRAITS])
GRADE_OF = np.array([Word("", *traits).grade for traits in TRAITS])
