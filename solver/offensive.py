from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def offensive_words() -> frozenset[str]:
    """The slurs and obscenities that the built-in list never offers."""
    return _words_in(DATA / "offensive.txt")


def unsuitable_words() -> frozenset[str]:
    """Those that are offered, but that no made board is built on."""
    return _words_in(DATA / "unsuitable.txt")


def _words_in(path: Path) -> frozenset[str]:
    lines = path.read_text().splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
