from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.budget import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from tests.solver.engine import brute_force

EVERY = 10**6
seeds = st.integers(0, 2**32)


@pytest.fixture(autouse=True, params=["sorted", "counted"])
def both_rankings(request, monkeypatch):
    """Small cases would otherwise never reach the counting, nor more than one batch."""
    if request.param == "counted":
        monkeypatch.setattr("solver.engine.ranking.MOST_TO_SORT", -1)
        monkeypatch.setattr("solver.engine.counting.EDGES_PER_JOIN", 3)
        monkeypatch.setattr("solver.engine.arrays.BATCH_CELLS", 4)


class Case:
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        letters = chance.sample("abcdefghijkxyz", chance.randint(2, 10))
        count = chance.randint(2, min(5, len(letters)))
        self.sides = ["".join(letters[n::count]) for n in range(count)]
        if chance.random() < 0.3:
            self.sides = ["".join({*side, chance.choice(letters)}) for side in self.sides]
            self.sides = ["".join(sorted(side)) for side in self.sides]
        self.tiers = {
            "".join(chance.choices(letters, k=chance.choice([3, 3, 3, 4, 5]))): chance.choice(
                [*Tier]
            )
            for _ in range(chance.randint(0, 70))
        } | {"qqq": Tier.COMMON}
        self.playable = [word for word in self.tiers if brute_force.playable(word, self.sides)]
        self.order = chance.choice([*Order])

    def query(self):
        played = ()
        for _ in range(self.chance.randint(0, 2)):
            played = self.chance.choice(brute_force.extended([played], self.playable) or [played])
        exclude = tuple(word for word in self.playable if self.chance.random() < 0.15)
        return Query(self.order, limit=EVERY, played=played, exclude=exclude)

    def solve(self, query):
        return solve(Lexicon(self.tiers.items()), Board(tuple(self.sides)), query, Budget(10**12))

    def usable(self, query, ceiling=Tier.RARE):
        return [w for w in self.playable if w not in query.exclude and self.tiers[w] <= ceiling]

    def tier(self, chain, query):
        return max((self.tiers[word] for word in chain[len(query.played) :]), default=Tier.COMMON)

    def ranked(self, chains, query):
        def rank(chain):
            return self.tier(chain, query) * (query.order == "likely"), len("".join(chain)), chain

        return sorted(chains, key=rank)

    def best(self, query, ceiling=Tier.RARE):
        words = self.usable(query, ceiling)
        return self.ranked(brute_force.fewest_answers(words, self.sides, query.played), query)


def words_of(result):
    return [answer.words for answer in result.answers]


def test_the_cases_include_deep_and_unsolvable_boards():
    depths = Counter(Case(seed).solve(Query()).word_count for seed in range(200))
    assert all(depths[depth] for depth in (None, 1, 2, 3, 4, 5))


@settings(max_examples=200)
@given(seeds, st.booleans())
def test_the_answers_their_order_and_their_count_agree(seed, half_way):
    case = Case(seed)
    query = case.query() if half_way else Query(case.order, limit=EVERY)
    expected, result = case.best(query), case.solve(query)
    assert words_of(result) == expected
    assert result.total == len(expected)
    assert result.word_count == (len(expected[0]) if expected else None)
    assert bool(result.reason) == (not expected)
    assert [a.tier for a in result.answers] == [case.tier(chain, query) for chain in expected]


@given(seeds)
def test_any_page_is_that_slice_of_the_whole(seed):
    case = Case(seed)
    expected = case.best(Query(case.order))
    offset, limit = case.chance.randint(0, len(expected) + 1), case.chance.randint(0, 5)
    result = case.solve(Query(case.order, offset, limit))
    assert words_of(result) == expected[offset : offset + limit]
    assert result.has_more == (offset + limit < len(expected))


@given(seeds)
def test_the_safe_answer_is_the_best_of_common_words(seed):
    case = Case(seed)
    query = case.query()
    top = case.best(query)[:1]
    expected = case.best(query, Tier.COMMON)[:1] if top and case.tier(top[0], query) else []
    safe = case.solve(replace(query, offset=case.chance.randint(0, 2))).safe
    assert ([safe.words] if safe else []) == expected


@given(seeds, st.booleans())
def test_one_word_more_and_narrowing_agree(seed, one_more):
    case = Case(seed)
    word = case.chance.choice([*case.playable, "zzzzzz", *[""] * 5 * one_more])
    query = replace(case.query(), containing=word, one_more=one_more)
    expected = case.best(query)
    if not expected or len(expected[0]) not in range(len(query.played) + 1, len(query.played) + 5):
        return
    if one_more:
        length = len(expected[0]) + 1
        longer = brute_force.unpadded_answers(case.usable(query), case.sides, query.played, length)
        expected = case.ranked(longer, query)
    assert words_of(case.solve(query)) == [chain for chain in expected if word in (*chain, "")]


@given(seeds)
def test_the_index_and_the_board_find_the_same_playable_words(seed):
    case = Case(seed)
    board, lexicon = Board(tuple(case.sides)), Lexicon(case.tiers.items())
    assert [word.text for word in lexicon.words(lexicon.playable(board))] == sorted(case.playable)
    assert [word for word in case.tiers if board.can_play(word)] == case.playable
