"""What a player's own word has to do with the fair answers of the fewest words.

The word may be in one, or come close to a word of one. Nothing here gives that other word away.
"""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber

from puzzles.play.advice import why_unfair
from puzzles.play.game import Game
from solver.engine.answers import Answer, Order, Query
from solver.engine.languages import in_capitals

MOST_TO_CHECK = 1000
SHORTEST_SHARED = 4  # letters in a row, unless they are the whole of the player's word
MAY_HAVE_ONE = "The game may have one, as it knows words that we lack."


class Verdict(NamedTuple):
    text: str
    has_unfair_answer: bool = False


class NearMiss(NamedTuple):
    shared: int  # letters in a row
    word: str  # the player's
    how: str  # the start of a sentence, which the word's part in an answer completes


def places_of(game: Game, word: str) -> str:
    """Say where the word stands in fair answers, such as "first or last". It may be unfamiliar."""
    query = Query(Order.SHORTEST, limit=MOST_TO_CHECK, containing=word, only_familiar=True)
    familiar = () if game.sheet.words else game.solve(query).answers
    answers = _of_the_fewest(game, [*familiar, *game.named_answers()])
    chains = [answer.words for answer in answers]
    places = {
        "first": any(chain[0] == word for chain in chains),
        "in the middle": any(word in chain[1:-1] for chain in chains),
        "last": any(chain[-1] == word for chain in chains),
    }
    return " or ".join(place for place, is_so in places.items() if is_so)


def _of_the_fewest(game: Game, answers: Iterable[Answer]) -> list[Answer]:
    return [a for a in answers if len(a.words) == game.fair_totals[0] and not a.is_flagged]


def fair_words(game: Game) -> set[str]:
    """Return the words of the fair answers of the fewest words."""
    familiar = game.finishes((), only_familiar=True)
    named = {word for a in _of_the_fewest(game, game.named_answers()) for word in a.words}
    return named | set(familiar.words_used if familiar.word_count == game.fair_totals[0] else ())


def near_miss(game: Game, words: Collection[str]) -> NearMiss | None:
    """Return which of these words comes closest to a word of a fair answer, and how."""
    wanted = sorted(fair_words(game), key=lambda word: (len(word), word))
    misses = (_compare(own, word) for word in wanted for own in words if own != word)
    return max(filter(None, misses), key=lambda miss: miss.shared, default=None)


def _compare(own: str, wanted: str) -> NearMiss | None:
    if wanted.endswith(own):
        return NearMiss(len(own), own, "give it a beginning, and it is")
    if wanted.startswith(own):
        return NearMiss(len(own), own, "give it an ending, and it is")
    if not any(
        own[n : n + SHORTEST_SHARED] in wanted for n in range(len(own) - SHORTEST_SHARED + 1)
    ):
        return None
    shared = SequenceMatcher(None, own, wanted).find_longest_match().size
    if shared == len(own):
        return NearMiss(shared, own, "give it a beginning and an ending, and it is")
    return NearMiss(
        shared, own, f"it shares {apnumber(shared)} letters in a row with a word that is"
    )


def check(game: Game, word: str) -> Verdict:
    """Say whether a playable word is in an answer of the fewest words, and not how few that is."""
    shown, source, part = in_capitals(word), game.source, "in an answer of the fewest words"
    if game.sheet.words:
        return Verdict(
            f"{shown} is {'' if word in game.sheet.words else 'not '}in your sheet\u2019s answer."
        )
    if places := places_of(game, word):
        return Verdict(source.hedged(f"{shown} is {part}. It comes {places}."))
    miss = near_miss(game, [word])
    remark = f"But it is close: {miss.how} in one." if miss else ""
    if unfair := _of_the_fewest(game, game.solve(Query(containing=word)).answers):
        verdict = source.hedged(f"{shown} is {part} only with {why_unfair(unfair[0], source)}.")
    elif not (source.is_official or source.lexicon.word(word)):
        verdict = f"{shown} is not in our word list, so we cannot tell."
    else:
        verdict = source.hedged(f"{shown} is not {part}.")
        remark = remark or (MAY_HAVE_ONE if source.stands_in_for_the_game else "")
    return Verdict(f"{verdict} {remark}".strip(), bool(unfair))
