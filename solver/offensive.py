"""The two lists of words that the site keeps out of sight."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def offensive_words() -> frozenset[str]:
    """Return the slurs and obscenities, which a list either hides or flags."""
    return _words_in(DATA / "offensive.txt")


@cache
def unsuitable_words() -> frozenset[str]:
    """Return the words that are offered, but that no board is made from."""
    return _words_in(DATA / "unsuitable.txt")


def _words_in(path: Path) -> frozenset[str]:
    lines = path.read_text().splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
