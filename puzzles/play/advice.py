"""Help that is about a whole board: whether to back up, and the grid."""

from collections import Counter
from typing import NamedTuple

from puzzles.play.game import Game
from puzzles.play.hints import Hints
from puzzles.word_sources import Source
from solver.engine.answers import Answer
from solver.engine.languages import counted, in_capitals, listed

DOUBTFUL = "The way with {} has a word that the game may reject."


class Advice(NamedTuple):
    text: str
    kept: int | None = None  # how many played words to keep, if backing up would be shorter


class Grid(NamedTuple):
    lengths: list[int]
    counts: dict[str, list[int]]  # by first letter, one for each length


def advice_for(hints: Hints) -> Advice | None:
    """Say how many words it takes from here, and how far to go back for a shorter fair finish."""
    game, ways = hints.game, hints.ways_back
    if not (hints.has_advice or (game.played and (hints.tiles or not hints.offer))):
        return None
    if not ways:
        return Advice(_from_here(hints))
    taken_back = ", or ".join(
        f"{_taken_back(game.played, kept)} to finish with {counted(words, 'word')}"
        for kept, words in ways.items()
    )
    doubts = (
        DOUBTFUL.format(counted(words, "word"))
        for kept, words in ways.items()
        if game.needs_a_doubtful_word(game.played[:kept])
    )
    return Advice(" ".join([_from_here(hints), f"Take back {taken_back}.", *doubts]), min(ways))


def _from_here(hints: Hints) -> str:
    """Say how many words the answer of the tiles takes, and to keep going if nothing is better."""
    game, fair = hints.game, hints.game.fair_totals[-1]
    if not (total := len(hints.target.words) if hints.target else fair):
        if game.sheet.words:
            return "The answer on your sheet goes another way."
        how = " with well-known words" if hints.result.word_count else ""
        return game.source.hedged(f"it cannot be finished from here{how}.")
    length = counted(total, "word")
    if game.played:
        length = f"{counted(total - len(game.played), 'more word')} from here, {total} in all"
    if total != fair:
        return f"The answer that you have turned to takes {length}."
    verdict = game.source.hedged(f"it takes {length}.")
    return f"Keep going. {verdict}" if game.played and not hints.ways_back else verdict


def why_unfair(answer: Answer, source: Source) -> str:
    """Name what a way that is not fair needs."""
    is_doubted = source.may_be_rejected and not answer.is_safe
    return "a word that the game may reject" if is_doubted else "a less familiar word"


def _taken_back(played: tuple[str, ...], kept: int) -> str:
    words = played[kept:]
    if len(words) > 2:
        return f"the last {len(words)} words" if kept else f"all {len(words)} words"
    return listed(map(in_capitals, words))


def grid_of(game: Game) -> Grid:
    """Count the different words of the board's answers, by first letter and by length."""
    words = game.finishes(()).words_used
    counts = Counter((word[0], len(word)) for word in words)
    lengths = sorted({length for _, length in counts})
    return Grid(lengths, {first: [counts[first, n] for n in lengths] for first, _ in counts})
