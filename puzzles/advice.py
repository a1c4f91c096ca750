"""Help that is about a whole board: whether to back up, a check of a word, and the grid."""

from collections import Counter
from typing import NamedTuple

from puzzles.answers import editors_answer
from puzzles.hints import Game, Hints
from solver.engine.answers import Answer, Order, Query
from solver.engine.languages import counted, in_capitals, listed

MOST_TO_CHECK = 1000
MAY_HAVE_ONE = "The game may have one, as it knows words that we lack."


class Advice(NamedTuple):
    text: str
    kept: int | None = None  # how many played words to keep, if backing up would be shorter


class Grid(NamedTuple):
    lengths: list[int]
    counts: dict[str, list[int]]  # by first letter, one for each length


def advice_for(hints: Hints) -> Advice | None:
    """Say how many words it takes from here, how few are possible, and how far to go back."""
    game, total = hints.game, hints.result.word_count
    if not (hints.has_advice or (game.played and (hints.tiles or total is None))):
        return None
    opening = game.source.hedged("it")
    if total is None:
        here = f"{opening} cannot be finished from here."
    elif game.played:
        more = counted(total - len(game.played), "more word")
        here = f"{opening} takes {more} from here, {total} in all."
    else:
        return Advice(f"{opening} takes {counted(total, 'word')}.")
    if not (retreats := _retreats(hints)):
        return Advice(here if total is None else f"Keep going. {here} No answer has fewer.")
    ways = ", or ".join(
        f"{_taken_back(game.played, kept)} to finish with {counted(words, 'word')}"
        for kept, words in retreats.items()
    )
    doubts = (why_doubtful(game, game.played[:kept]) for kept in retreats)
    best = f"It can be done in {min(retreats.values())}."
    return Advice(
        " ".join([here, best, f"Take back {ways}.", *filter(None, doubts)]), min(retreats)
    )


def why_doubtful(game: Game, start: tuple[str, ...]) -> str:
    """Return a warning if no safe answer of the fewest words starts with these words."""
    if not game.source.may_be_rejected:
        return ""
    result = game.solve(Query(played=start))
    if result.safe_total or not result.word_count:
        return ""
    words = counted(result.word_count, "word")
    return f"But to finish with {words}, you need one that the game may reject."


def _retreats(hints: Hints) -> dict[int, int]:
    """Return the nearest and the best way back. Each is the words to keep, and the total."""
    ways, least = [], hints.result.word_count
    for kept, total in reversed(list(enumerate(hints.result.retreats))):
        if total and (least is None or total < least):
            ways.append((kept, least := total))
    return dict(ways[:1] + ways[-1:])


def _taken_back(played: tuple[str, ...], kept: int) -> str:
    words = played[kept:]
    if len(words) > 2:
        return f"the last {len(words)} words" if kept else f"all {len(words)} words"
    return listed(map(in_capitals, words))


def answers_with(game: Game, word: str) -> list[Answer]:
    """Return the answers of the fewest words that have this word."""
    answers = game.solve(Query(Order.SHORTEST, limit=MOST_TO_CHECK, containing=word)).answers
    editors = editors_answer(game.source, Query(exclude=game.rejected))
    return [answer for answer in (*answers, editors) if answer and word in answer.words]


def places_of(word: str, answers: list[Answer]) -> str:
    """Say where a word stands in these answers, such as "first or last"."""
    places = {
        "first": any(answer.words[0] == word for answer in answers),
        "in the middle": any(word in answer.words[1:-1] for answer in answers),
        "last": any(answer.words[-1] == word for answer in answers),
    }
    return " or ".join(place for place, is_so in places.items() if is_so)


def check(game: Game, word: str) -> str:
    """Say what is known of whether a playable word is in an answer of the fewest words."""
    shown, source = in_capitals(word), game.source
    if where := places_of(word, answers_with(game, word)):
        return source.hedged(f"{shown} is in an answer of the fewest words. It comes {where}.")
    if source.is_official:
        return f"{shown} is in no answer of the fewest words."
    if not source.lexicon.word(word):
        return f"{shown} is not in our word list, so we cannot tell."
    verdict = f"Our list has no answer of the fewest words with {shown}."
    return f"{verdict} {MAY_HAVE_ONE}" if source.stands_in_for_the_game else verdict


def grid_of(game: Game) -> Grid:
    """Count the different words of the board's answers, by first letter and by length."""
    words = game.solve(Query(with_words=True)).words_used
    counts = Counter((word[0], len(word)) for word in words)
    lengths = sorted({length for _, length in counts})
    return Grid(lengths, {first: [counts[first, n] for n in lengths] for first, _ in counts})
