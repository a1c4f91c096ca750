"""A word, and the facts that a list holds about it."""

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
        return LABELS[self]


TIERS = tuple(Tier)
LABELS = tuple(tier.name.lower() for tier in Tier)
TIER_BY_LABEL = {tier.label: tier for tier in Tier}


class Grade(IntEnum):
    """Both facts on the one scale of the order `familiar`. An answer has its worst word's."""

    COMMON = 0
    SURE_UNCOMMON = 1
    SURE_RARE = 2
    UNCOMMON = 3
    RARE = 4
    FLAGGED = 5


SURE_GRADES = (Grade.COMMON, Grade.SURE_UNCOMMON, Grade.SURE_RARE)  # by familiarity
UNSURE_GRADES = (Grade.COMMON, Grade.UNCOMMON, Grade.RARE)


class Word(NamedTuple):
    """A word as one list knows it."""

    text: str
    tier: Tier = Tier.COMMON  # how likely the game is to accept it
    confirmed: bool = False  # the game has accepted it
    familiarity: Tier = Tier.COMMON  # how well people know it, whatever the game has said
    flagged: bool = False  # offensive or blocked: it counts, but is not put forward

    @property
    def grade(self) -> Grade:
        if self.flagged:
            return Grade.FLAGGED
        return (SURE_GRADES if self.confirmed else UNSURE_GRADES)[self.familiarity]


TRAITS = list(product(Tier, (False, True), Tier, (False, True)))

_WORDS = [Word("", *traits) for traits in TRAITS]
TIER_OF = np.array([word.tier for word in _WORDS])
GRADE_OF = np.array([word.grade for word in _WORDS])
IS_CONFIRMED = np.array([word.confirmed for word in _WORDS])
