"""Hints that browsers stored under data formats 2 and 3, and that no page offers now.

Each becomes the tiles that tell at least as much. Only the server knows an answer's letters, so a
hint is converted when its answer is next shown, and the browser then stores it under its new name.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from puzzles.play.taken_hints import TakenHints, answer_id, token_of


def converted(taken: TakenHints, answer: Sequence[str], played: int) -> TakenHints:
    """Return the taken hints, with today's names for those that are about this answer."""
    result = TakenHints()
    for stored_token, names in taken.entries.items():
        token = stored_token or token_of(answer, played)  # format 2 could leave the answer unnamed
        its_id, _, played_then = token.partition(".")
        if its_id == answer_id(answer) and int(played_then) < len(answer):
            today = (new for name in names for new in _today(name, answer, int(played_then)))
            result = result.plus(token, today)
        else:
            result = result.plus(token, names)
    return result


def _today(name: str, answer: Sequence[str], played: int) -> Iterator[str]:
    starts = [0, *accumulate(map(len, answer[:-1]))][played:]
    if name == "first":  # the first letter that the player did not know
        yield f"tile{starts[0] + bool(played)}"
    elif name == "link":
        yield from [f"tile{start}" for start in starts[1:]] or ["lengths"]
    elif name.startswith("has"):  # which words have a letter, as in "hasx"
        words = zip(starts, answer[played:], strict=True)
        tiles = [f"tile{start + word.index(name[-1])}" for start, word in words if name[-1] in word]
        yield from tiles or ["lengths"]
    else:
        yield "lengths" if name == "post" else name
