"""The two lists of words that the site keeps out of sight."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
ENDINGS = ("es", "ed", "ing", "er", "ers", "est", "ion", "ions")


@cache
def offensive_words() -> frozenset[str]:
    """Return the slurs and obscenities, which a list either hides or flags."""
    return _words_in(DATA / "offensive.txt")


@cache
def unsuitable_words() -> frozenset[str]:
    """Return what the site never picks for itself: the words of both lists, and their forms."""
    words = _words_in(DATA / "unsuitable.txt")
    return offensive_words() | {form for word in words for form in _forms_of(word)}


def _forms_of(word: str) -> set[str]:
    """Return every way in which an ending could be added. Most are no words, which does no harm."""
    stems = {word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i"}
    return {word, word + "s", word + "ly"} | {stem + end for stem in stems for end in ENDINGS}


def _words_in(path: Path) -> frozenset[str]:
    lines = path.read_text().splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
