"""The word list that ships with the site, as its files have it. This imports no Django."""

import csv
import gzip
from collections.abc import Callable, Iterator, Mapping

from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier, Word
from solver.offensive import DATA, insults

BUILT_IN_FILE = DATA / "english.csv.gz"
EVERYDAY_FILE = DATA / "everyday.csv.gz"
MODERN_FILE = DATA / "modern.txt"

UNLISTED = 7  # what a word costs beyond its letters, if the built-in list lacks it
INSULT_COST = 200  # more than the other words of an answer can make up for


def built_in_words() -> dict[str, Word]:
    return {
        text: Word(text, TIER_BY_LABEL[tier], TIER_BY_LABEL[familiarity])
        for text, tier, familiarity, _ in _built_in_rows()
    }


def built_in_costs() -> dict[str, int]:
    return {word: int(cost) for word, _, _, cost in _built_in_rows()}


def _built_in_rows() -> Iterator[list[str]]:
    with gzip.open(BUILT_IN_FILE, "rt") as lines:
        next(lines)  # the header
        yield from csv.reader(lines)


def index_built_in() -> Lexicon:
    return Lexicon(built_in_words().values(), cost_lookup(built_in_costs()))


def index_everyday() -> Lexicon:
    """Index the words that boards are made from. Each level of SCOWL's costs one more."""
    with gzip.open(EVERYDAY_FILE, "rt") as lines:
        costs = {word: len(word) + int(level) // 10 - 1 for word, level in csv.reader(lines)}
    return Lexicon(((word, Tier.COMMON) for word in costs), cost_lookup(costs))


def cost_lookup(known: Mapping[str, int], unlisted: int = UNLISTED) -> Callable[[str], int]:
    """Return a function that gives these costs. Any other word adds `unlisted` to its letters."""
    return lambda word: INSULT_COST if word in insults() else known.get(word, len(word) + unlisted)


def as_known(text: str, tier: Tier | None, known: Mapping[str, Word]) -> Word:
    """Return the built-in list's word, unless another list has given it another tier."""
    if (word := known.get(text)) and tier in (None, word.tier):
        return word
    return Word(text, Tier.RARE, Tier.RARE) if tier is None else Word(text, tier, tier)
