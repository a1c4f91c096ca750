"""Advice, tiles, checks and reviews on random games, against the rules in plain Python."""

import re
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.play.advice import advice_for
from puzzles.play.finishes import review_of, with_better_word
from puzzles.play.game import Game
from puzzles.play.hints import Hints
from puzzles.play.leads import fair_words, near_miss, places_of
from puzzles.play.taken_hints import TakenHints
from puzzles.word_sources import Source
from solver.engine.answers import Query
from solver.engine.board import Board
from solver.engine.words import Grade, Tier
from solver.models import WordList
from tests.solver.engine import brute_force
from tests.solver.engine.test_against_brute_force import Case

seeds = st.integers(0, 2**32)


class Oracle(Case):
    """A random board with words of every kind. Half of them have an editor's answer."""

    def __init__(self, seed):
        super().__init__(seed)
        for text in self.chance.sample(sorted(self.words), len(self.words) // 2):
            self.words[text] = self.words[text]._replace(tier=Tier.COMMON, familiarity=Tier.COMMON)
        self.familiar = [w for w in self.playable if self.words[w].grade is Grade.COMMON]
        best = self.solve(Query()).best
        any_answer = self.chance.choice(brute_force.fewest_answers(self.playable, self.sides))
        self.editors = self.chance.choice([(), any_answer])
        self.named = [*filter(None, [self.editors]), *([] if best.is_flagged else [best.words])]
        self.fair = cache(self.fair)

    def fair(self, start, also=()):
        """The fair answers of the fewest words with this start."""
        answers = brute_force.fewest_answers([*self.familiar, *also], self.sides, start)
        answers += [answer for answer in self.named if answer[: len(start)] == start]
        return {answer for answer in answers if len(answer) == min(map(len, answers))}

    def total(self, start):
        return min(map(len, self.fair(start)), default=None)

    def wander(self, most):
        """Play random words, up to the finish or a dead end."""
        played = ()
        while len(played) < most and not brute_force.is_answer(played, self.sides):
            if not (further := brute_force.extended([played], self.playable)):
                break
            played = self.chance.choice(further)
        return played

    def game(self, played):
        source = Source(SimpleNamespace(editor_words=self.editors), WordList(language_code="en"))
        source.rulings = {}
        return Game(Board(tuple(self.sides)), source, played, (), TakenHints(), {}, self.solve)


@given(seeds, st.sampled_from(["usual", "other", "unfair"]))
@settings(max_examples=150)
def test_advice_names_just_the_fair_ways_and_agrees_with_the_tiles(seed, turn):
    oracle = Oracle(seed)
    played = oracle.wander(oracle.chance.randint(1, 4))
    played = played[:-1] if brute_force.is_answer(played, oracle.sides) else played
    *earlier, here = totals = [oracle.total(played[:n]) for n in range(len(played) + 1)]
    hints = Hints(oracle.game(played)).after("count")
    assert hints.game.fair_totals == totals
    assert hints.target.words in oracle.fair(played) if here else not hints.target

    shorter = {n: total for n, total in enumerate(earlier) if total and total < (here or 99)}
    advice = advice_for(hints)
    named = [int(n) for n in re.findall(r"to finish with (\d+)", advice.text)]
    ways = [shorter[max(shorter)], min(shorter.values())] if shorter else []
    assert named == list(dict.fromkeys(ways))
    assert shorter.get(advice.kept) == min(shorter.values(), default=None)
    assert ("Keep going" in advice.text) == bool(played and here and not shorter)

    turned = hints.after(turn).after("lengths")
    if turned.tiles:
        said = re.search(r"takes (\d+)", advice_for(turned.after("count")).text)
        assert int(said[1]) == len(turned.tiles.rows)


@given(seeds)
@settings(max_examples=150)
def test_a_review_marks_a_move_only_for_a_fair_way_and_then_shows_a_word_of_it(seed):
    oracle = Oracle(seed)
    start = oracle.wander(oracle.chance.randint(1, 3))
    if not (finishes := brute_force.fewest_answers(oracle.playable, oracle.sides, start)):
        return
    played = oracle.chance.choice(finishes)
    totals = [min(oracle.total(played[:n]) or 99, len(played)) for n in range(len(played) + 1)]
    game = oracle.game(played)
    review = review_of(game, ())
    assert bool(review) == (min(totals) < len(played))
    for place, move in enumerate(review.moves if review else ()):
        assert move.cost == max(0, totals[place + 1] - totals[place])
        assert (bool(move.hint), move.better) == (bool(move.cost), "")
        if move.hint:
            shown = review_of(replace(game, taken=with_better_word(game, move.hint)), ())
            assert shown.moves[place].better in {way[place] for way in oracle.fair(played[:place])}


@given(seeds)
@settings(max_examples=100)
def test_a_word_is_placed_in_fair_answers_alone_and_a_near_miss_is_one(seed):
    oracle = Oracle(seed)
    game, word = oracle.game(()), oracle.chance.choice(oracle.playable)
    wanted = {each for answer in oracle.fair(()) for each in answer}
    assert fair_words(game) == wanted
    also = () if oracle.words[word].flagged else (word,)
    with_it = [a for a in oracle.fair((), also) if word in a and len(a) == oracle.total(())]
    assert bool(places_of(game, word)) == bool(with_it)

    def is_close(other):
        runs = (word[n : n + 4] for n in range(len(word) - 3))
        return other.startswith(word) or other.endswith(word) or any(run in other for run in runs)

    assert bool(near_miss(game, [word])) == any(map(is_close, wanted - {word}))
