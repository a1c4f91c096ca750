"""A word's cost: its letters, plus what makes a person less likely to think of it."""

from collections.abc import Callable, Iterator, Mapping

PAST_LEVEL = {70: 5, 60: 4, 40: 1}  # of SCOWL
ENDINGS = {"s": 4, "est": 4, "ed": 2, "ing": 2}
UNLISTED = 7


def word_cost(word: str, levels: Mapping[str, int]) -> int:
    """Return the cost of a word, given SCOWL's level for every word."""
    level = levels[word]
    rarity = next((extra for past, extra in PAST_LEVEL.items() if level > past), 0)
    inflections = (
        extra
        for ending, extra in ENDINGS.items()
        # No headword is rarer than its own forms, so INTEREST is no form of INTER.
        if any(levels.get(stem, level + 1) <= level for stem in _stems(word, ending))
    )
    return len(word) + rarity + max(inflections, default=0)


def cost_lookup(known: Mapping[str, int]) -> Callable[[str], int]:
    """Return a function that gives these costs, and a high one for any other word."""
    return lambda word: known.get(word) or len(word) + UNLISTED


def _stems(word: str, ending: str) -> Iterator[str]:
    """Yield the words that this one could be a form of, such as BAKE and BAK for BAKED."""
    stem = word.removesuffix(ending)
    if stem == word or word.endswith("ss"):
        return
    if ending == "s":
        yield stem
        stem = stem.removesuffix("e")
    else:
        yield stem + "e"
    yield stem
    if stem.endswith("i"):
        yield stem[:-1] + "y"
    if stem[-1:] == stem[-2:-1]:
        yield stem[:-1]
