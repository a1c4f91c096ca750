"""The default baseline: an exact solver in plain Python, with no index.

    baseline.py WORDS BOARD...

Like any baseline, it prints a JSON object a board, with `ms`, `word_count` and `total`.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path


def is_playable(word: str, sides: list[str]) -> bool:
    came_from = {-1}
    for letter in word:
        came_from = {n for n, side in enumerate(sides) if letter in side and came_from - {n}}
    return bool(came_from)


def playable_words(words: list[str], sides: list[str]) -> list[str]:
    letters = frozenset("".join(sides))
    return [word for word in words if letters.issuperset(word) and is_playable(word, sides)]


def count_answers(playable: list[str], sides: list[str]) -> tuple[int | None, int]:
    """Return the fewest words, and the number of answers that have so few."""
    letters = frozenset("".join(sides))
    moves = {a: Counter((w[-1], frozenset(w)) for w in playable if w[0] == a) for a in letters}
    ways = Counter((word[-1], letters - set(word)) for word in playable)
    if total := sum(count for (_, missing), count in ways.items() if not missing):
        return 1, total
    seen = set(ways)
    word_count = 2
    while ways:
        total = sum(
            count * more
            for (last, missing), count in ways.items()
            for (_, covered), more in moves[last].items()
            if missing <= covered
        )
        if total:
            return word_count, total
        further: Counter[tuple[str, frozenset[str]]] = Counter()
        for (last, missing), count in ways.items():
            for (end, covered), more in moves[last].items():
                if (state := (end, missing - covered)) not in seen:
                    further[state] += count * more
        seen.update(further)
        ways = further
        word_count += 1
    return None, 0


def main(word_file: str, *boards: str) -> None:
    words = Path(word_file).read_text().split()
    for board in boards:
        started = time.perf_counter()
        sides = board.split("-")
        word_count, total = count_answers(playable_words(words, sides), sides)
        ms = 1000 * (time.perf_counter() - started)
        print(json.dumps({"board": board, "word_count": word_count, "total": total, "ms": ms}))


if __name__ == "__main__":
    main(*sys.argv[1:])
