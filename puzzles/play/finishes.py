"""What a player is told at a finish: how it compares, a review of the game, and a line to post.

None of it gives away a word that the player has not played or asked for.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber

from puzzles.answers import count_in_words, editors_answer, name_of
from puzzles.play.game import Chain, Game
from puzzles.play.leads import near_miss, places_of
from puzzles.play.taken_hints import NEXT_WORD, TakenHints, token_of
from puzzles.word_sources import Source
from solver.engine.answers import Answer, Query, Result
from solver.engine.board import Board, missing_letters
from solver.engine.languages import counted, in_capitals

BETTER_WORD = "better{}"  # the name of the hint for the move at that place
MOST_LEADS = 2


class Comparison(NamedTuple):
    headline: str
    remarks: list[str]


class Move(NamedTuple):
    word: str
    cost: int  # how many words it added to the best fair finish
    in_reach: int  # the words of the best fair finish after it
    hint: str = ""  # the name of the hint that shows a better word
    better: str = ""  # that word, once the player has asked for it


class Review(NamedTuple):
    moves: list[Move]
    lessons: list[str]
    start: Chain  # the words to try again from
    shortcut: Chain | None  # the first start from which a way that is not fair was shorter


def review_of(game: Game, tried: Chain) -> Review | None:
    """Review a finish in which a move cost a word. `tried` has the words that were taken back."""
    played, totals = game.played, _in_reach(game)
    if min(totals) == len(played):
        return None
    start = played[: max(kept for kept, total in enumerate(totals) if total == min(totals))]
    words = list(dict.fromkeys((*played, *tried)))
    leads = _leads(game, words) if game.fair_totals[0] else {}
    start = start or tuple(word for word, places in leads.items() if "first" in places)[:1]
    lessons = [
        f"{in_capitals(word)}{'' if word in played else ', which you took back,'} "
        f"is {_part(game)}, and comes {places}."
        for word, places in leads.items()
    ] or [_without_a_lead(game, words)]
    if game.needs_a_doubtful_word(start):
        lessons.append("The best answer has a word that the game may reject.")
    least = enumerate(() if game.sheet.words else game.least_totals)
    shortcuts = (played[:kept] for kept, total in least if total and total < totals[kept])
    return Review(list(_moves(game)), lessons, start, next(shortcuts, None))


def with_better_word(game: Game, name: str) -> TakenHints:
    """Return the taken hints with this one, if a move of the review offers it."""
    for place, move in enumerate(_moves(game)):
        if name and name == move.hint:
            return game.taken.plus(token_of(_best_way(game, place), place), [NEXT_WORD])
    return game.taken


def _in_reach(game: Game) -> list[int]:
    """Return the fair totals. The player's own finish was in reach too, whatever its words."""
    return [min(total or len(game.played), len(game.played)) for total in game.fair_totals]


def _moves(game: Game) -> Iterator[Move]:
    for place, (before, after) in enumerate(pairwise(_in_reach(game))):
        move = Move(game.played[place], max(0, after - before), after)
        if move.cost and missing_letters(game.board, game.played[:place]):
            move = move._replace(hint=BETTER_WORD.format(place), better=_shown_word(game, place))
        yield move


def _shown_word(game: Game, place: int) -> str:
    """Return the better word for that place, if a hint has given it."""
    if not game.taken.has(NEXT_WORD):
        return ""
    way = _best_way(game, place)
    return way[place] if NEXT_WORD in game.taken.names_for(token_of(way, place)) else ""


def _best_way(game: Game, kept: int) -> Chain:
    return game.fair_finishes(game.played[:kept])[0].words


def _leads(game: Game, words: list[str]) -> dict[str, str]:
    """Return the first few of these words that are in a fair answer, with their places there."""
    named = (word for answer in game.named_answers() for word in answer.words)
    used = {*game.finishes(()).words_used, *named}
    places = ((word, places_of(game, word)) for word in words if word in used)
    return dict(islice(((word, where) for word, where in places if where), MOST_LEADS))


def _without_a_lead(game: Game, words: list[str]) -> str:
    if not game.fair_totals[0]:
        return "Our word list has no answer of its own."
    if miss := near_miss(game, words):
        return f"{in_capitals(miss.word)} was close: {miss.how} {_part(game)}."
    return game.source.hedged(f"none of your words is {_part(game)} of well-known words.")


def _part(game: Game) -> str:
    fewest = game.fair_totals[0] or 0
    return f"{'half of' if fewest == 2 else 'in'} a {apnumber(fewest)}-word answer"


def compare_finish(played: Chain, result: Result, source: Source, key: Chain = ()) -> Comparison:
    """Compare a finish with par and with the whole board's `result`, giving no word away."""
    own, best = Answer((), played), result.best
    fewest = min(filter(None, [best and len(best.words), len(source.editor_words)]), default=0)
    size, facts = counted(len(played), "word"), [f"par is {source.par}"] if source.par else []
    if fewest == len(played):
        size += ", as few as the best"
    elif fewest:
        facts.append(f"{'the' if fewest < len(played) else 'our'} best is {fewest}")
    headline = ". ".join(filter(None, [size, ", and ".join(facts).capitalize()]))
    remarks = [_of_the_letters(own, result, source)] if best and len(played) == fewest else []
    if played == key:
        remarks.append("It is the answer on your sheet.")
    elif played == source.editor_words:
        remarks.append("It is the editor\u2019s own answer.")
    elif best and played == best.words:
        remarks.append("It is the best answer.")
    if own.is_perfect:
        remarks.append("It is perfect: it touches no letter twice but at the links.")
    return Comparison(headline, list(filter(None, remarks)))


def _of_the_letters(own: Answer, result: Result, source: Source) -> str:
    """Compare the letters of a finish that has the fewest words with those of a fair answer."""
    fair = min(each.size for each in (result.shortest_familiar, result.best) if each)
    if fair < own.size:
        return f"It has {own.letters} letters, and it can be done with {fair[1]}."
    is_shortest = result.shortest and own.size <= result.shortest.size
    return source.hedged("none has fewer letters.") if is_shortest else ""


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
