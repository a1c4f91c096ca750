from functools import cache
from pathlib import Path

OFFENSIVE_FILE = Path(__file__).parent / "data" / "offensive.txt"


@cache
def offensive_words() -> frozenset[str]:
    """The slurs and obscenities that the built-in list never offers."""
    lines = OFFENSIVE_FILE.read_text().splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
