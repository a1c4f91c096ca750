"""What a player is told at a finish: how it compares, a review of the game, and a line to post.

None of it gives away a word that the player has not played.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from puzzles.advice import answers_with, places_of, why_doubtful
from puzzles.answers import count_in_words, editors_answer, name_of
from puzzles.hints import Game
from puzzles.sources import Source
from solver.engine.answers import Answer, Query, Result
from solver.engine.board import Board, missing_letters
from solver.engine.languages import counted

MOST_LEADS = 3


class Move(NamedTuple):
    word: str
    cost: int  # how many words it added to the best finish that was in reach
    in_reach: int  # the words of the best finish that was in reach after it


class Lead(NamedTuple):
    """A word of the player's that is in an answer of the fewest words."""

    word: str
    places: str  # where it stands in those answers
    was_taken_back: bool


class Review(NamedTuple):
    moves: list[Move]
    leads: list[Lead]
    start: tuple[str, ...]  # the words to try again from
    doubt: str  # a warning about the answers that start so


def review_of(game: Game, tried: tuple[str, ...], fewest: int | None) -> Review | None:
    """Review a finish that has more words than it needs. `tried` has words that were taken back."""
    played = game.played
    if not fewest or len(played) <= fewest:
        return None
    totals = _best_in_reach(game)
    costs = [max(0, after - before) for before, after in pairwise(totals)]
    leads = list(islice(_leads(game, tried), MOST_LEADS))
    start = played[: max(kept for kept, total in enumerate(totals) if total <= fewest)]
    openers = tuple(lead.word for lead in leads if lead.places.startswith("first"))
    start = start or openers[:1]
    return Review(
        list(map(Move, played, costs, totals[1:])), leads, start, why_doubtful(game, start)
    )


def _best_in_reach(game: Game) -> list[int]:
    """Return the fewest words in all after none of the played words, after one, and so on."""
    played = game.played
    unfinished = max(n for n in range(len(played)) if missing_letters(game.board, played[:n]))
    result = game.solve(Query(played=played[:unfinished], with_retreats=True))
    # The player's own finish was in reach too, even if the list lacks one of its words.
    totals = [min(n or len(played), len(played)) for n in (*result.retreats, result.word_count)]
    return totals + list(range(unfinished + 1, len(played) + 1))


def _leads(game: Game, tried: tuple[str, ...]) -> Iterator[Lead]:
    used = set(game.solve(Query(with_words=True)).words_used)
    for word in filter(used.__contains__, dict.fromkeys((*game.played, *tried))):
        if answers := [answer for answer in answers_with(game, word) if not answer.is_flagged]:
            yield Lead(word, places_of(word, answers), word not in game.played)


def compare_finish(played: tuple[str, ...], result: Result, source: Source) -> list[str]:
    """Compare a finish with the whole board's `result` and with par, giving no word away."""
    own = Answer((), played)
    verdicts = [f"You finished in {_size_of(own)}.", *_against_the_list(own, result, source)]
    if own.is_perfect:
        verdicts.append("It is perfect: it touches no letter twice but at the links.")
    if played == source.editor_words:
        verdicts.append("It is the editor\u2019s own answer.")
    if source.par:
        over = len(played) - source.par
        standing = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "right on"
        verdicts.append(f"Par is {source.par}, so you are {standing} par.")
    return verdicts


def _against_the_list(own: Answer, result: Result, source: Source) -> list[str]:
    best, shortest = result.best, result.shortest
    if best is None or shortest is None:
        return ["The word list has no answer of its own to compare with."]
    if own.size < shortest.size:
        return [f"That beats the word list, whose shortest answer has {_size_of(shortest)}."]
    if own.words == best.words:
        standing = "That is the best answer."
    elif own.size == best.size:
        standing = "That equals the best answer in length."
    else:
        standing = f"The best answer has {_size_of(best)}."
    if own.size == shortest.size:
        return [standing, source.hedged("none is shorter.")]
    if shortest.size == best.size:
        return [standing, source.hedged("it is the shortest too.")]
    return [standing, source.hedged(f"the shortest has {_size_of(shortest)}.")]


def _size_of(answer: Answer) -> str:
    return f"{counted(len(answer.words), 'word')} and {answer.letters} letters"


def line_to_post(board: Board, source: Source, result: Result) -> str:
    """Return the date, the number of answers and the lengths of one, with no letter."""
    name = f"Letter Boxed, {name_of(board, source)}"
    usual = (editors_answer(source, Query()), result.best)
    example = next((a for a in usual if a and len(a.words) == result.word_count), None)
    if not result.word_count:
        return name
    line = f"{name}: {count_in_words(result, source)}."
    if example:
        line += f" One has {' + '.join(str(len(word)) for word in example.words)} letters."
    return line
