from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.shapes import notation_of
from solver.engine.words import Grade, Tier, Word
from tests.solver.engine import brute_force

EVERY = 10**6
seeds = st.integers(0, 2**32)


@pytest.fixture(autouse=True, params=["sorted", "counted"])
def both_rankings(request, monkeypatch):
    """Small cases would otherwise never reach the counting, nor more than one batch."""
    if request.param == "counted":
        monkeypatch.setattr("solver.engine.ranking.MOST_TO_SORT", -1)
        monkeypatch.setattr("solver.engine.ranking.EDGES_PER_JOIN", 3)
        monkeypatch.setattr("solver.engine.arrays.BATCH_CELLS", 4)
        monkeypatch.setattr("solver.engine.search.FIRST_SCAN", 1)


class Case:
    """A small board, and words of every kind. `planted` adds a chain that is an answer."""

    def __init__(self, seed, planted=True):
        self.chance = chance = Random(seed)
        letters = chance.sample("abcdefghijkxyz", chance.randint(5 if planted else 2, 10))
        count = chance.randint(3 if planted else 2, min(5, len(letters)))
        self.sides = ["".join(letters[n::count]) for n in range(count)]
        if chance.random() < 0.3:
            self.sides = ["".join(sorted({*side, chance.choice(letters)})) for side in self.sides]
        texts = [
            "".join(chance.choices(letters, k=chance.choice([3, 3, 3, 4, 5])))
            for _ in range(chance.randint(40 * planted, 90))
        ]
        if planted:  # neighbours in `letters` are on different sides
            trail = "".join(letters) + letters[-2] + letters[-1]
            texts += [trail[n : n + 4] for n in range(0, len(letters) - 1, 3)]
        self.words = {text: self.described(text) for text in [*texts, "qqq"]}
        self.playable = [text for text in self.words if brute_force.playable(text, self.sides)]
        self.order = chance.choice([*Order])
        self.costs = {text: len(text) + chance.choice([0, 0, 1, 4, 9]) for text in self.words}

    def described(self, text):
        familiarity, is_accepted = self.chance.choice([*Tier]), self.chance.random() < 0.5
        tier = Tier.COMMON if is_accepted else familiarity
        return Word(text, tier, familiarity, flagged=self.chance.random() < 0.08)

    def query(self):
        """Half way through an answer, with some of the words that it does not need left out."""
        answer = self.chance.choice(brute_force.fewest_answers(self.playable, self.sides))
        played = answer[: self.chance.randrange(len(answer))]
        exclude = tuple(w for w in self.playable if w not in answer and self.chance.random() < 0.15)
        return Query(self.order, limit=EVERY, played=played, exclude=exclude)

    def solve(self, query):
        lexicon = Lexicon(self.words.values(), self.costs.get)
        return solve(lexicon, Board(tuple(self.sides)), query, Budget(10**12))

    def usable(self, query, allowed=lambda word: True):
        return [w for w in self.playable if w not in query.exclude and allowed(self.words[w])]

    def worst(self, chain, query, scale):
        return max((scale(self.words[text]) for text in chain[len(query.played) :]), default=0)

    def ranked(self, chains, query, order=None):
        def rank(chain):
            cost = sum(map(self.costs.get, chain)) if order == "familiar" else 0
            return self.worst(chain, query, brute_force.SCALES[order]), cost, len("".join(chain))

        order = order or query.order
        return sorted(sorted(chains), key=rank)

    def best(self, query, order=None, allowed=lambda word: True):
        answers = brute_force.fewest_answers(self.usable(query, allowed), self.sides, query.played)
        return self.ranked(answers, query, order)


def words_of(result):
    return [answer.words for answer in result.answers]


def words_in(answer):
    return [answer.words] if answer else []


@pytest.mark.parametrize("both_rankings", ["sorted"], indirect=True)  # the cases are the same
def test_the_cases_include_deep_boards_and_every_kind_of_result():
    depths = Counter(Case(seed, planted=False).solve(Query()).word_count for seed in range(200))
    assert all(depths[depth] for depth in (None, 1, 2, 3, 4, 5))
    results = [Case(seed).solve(Query(Order.FAMILIAR)) for seed in range(200)]
    assert {max(word.grade for word in result.familiar.found) for result in results} == set(Grade)
    assert any(result.clean for result in results)
    assert any(result.shortest_familiar not in (None, result.shortest) for result in results)


@settings(max_examples=200)
@given(seeds, st.booleans())
def test_the_answers_their_order_and_their_count_agree(seed, half_way):
    case = Case(seed, planted=half_way)
    query = case.query() if half_way else Query(case.order, limit=EVERY)
    expected, result = case.best(query), case.solve(query)
    assert words_of(result) == expected
    assert result.total == len(expected)
    assert result.word_count == (len(expected[0]) if expected else None)
    assert bool(result.reason) == (not expected)
    assert all(word == case.words[word.text] for a in result.answers for word in a.found)


@given(seeds)
def test_any_page_is_that_slice_of_the_whole(seed):
    case = Case(seed)
    expected = case.best(Query(case.order))
    offset, limit = case.chance.randrange(len(expected)), case.chance.randint(1, 5)
    result = case.solve(Query(case.order, offset, limit))
    assert words_of(result) == expected[offset : offset + limit] != []
    assert result.has_more == (offset + limit < len(expected))


@settings(max_examples=150)
@given(seeds)
def test_the_answers_that_are_singled_out_are_the_same_on_any_page(seed):
    case = Case(seed)
    query = case.query()
    result = case.solve(replace(query, offset=case.chance.randint(0, 2), limit=seed % 3))
    top, familiar = case.best(query)[0], case.best(query, "familiar")[0]
    shortest = case.best(query, "shortest")
    grade = brute_force.SCALES["familiar"]
    assert result.familiar.words == familiar
    assert result.shortest.words == shortest[0]
    assert (
        words_in(result.shortest_familiar)
        == [c for c in shortest if case.worst(c, query, grade) == 0][:1]
    )
    safe = case.best(query, allowed=lambda word: word.tier == Tier.COMMON and not word.flagged)[:1]
    assert words_in(result.safe) == (safe if case.worst(top, query, lambda w: w.tier) else [])
    clean = case.best(query, "familiar", lambda word: not word.flagged)[:1]
    assert words_in(result.best) == (clean or [familiar])


@given(seeds)
def test_narrowing_keeps_the_answers_with_the_word(seed):
    case = Case(seed)
    query = case.query()
    every = case.best(query)
    word = case.chance.choice(case.chance.choice(every))
    narrowed = case.solve(replace(query, containing=word))
    assert words_of(narrowed) == [chain for chain in every if word in chain] != []
    assert case.solve(replace(query, containing="zzzzzz")).total == 0


@pytest.mark.parametrize("order", Order)
def test_one_word_more_agrees(order):
    compared = 0
    for seed in range(60):
        case = Case(seed)
        query = replace(case.query(), order=order, one_more=True)
        length = len(case.best(query)[0]) + 1
        longer = brute_force.unpadded_answers(case.usable(query), case.sides, query.played, length)
        if longer and seed % 2:
            query = replace(query, containing=case.chance.choice(longer)[-1])
            longer = [chain for chain in longer if query.containing in chain]
        elif seed % 5 == 0:  # a word that may be needed in no answer
            query = replace(query, containing=case.chance.choice(case.playable))
            longer = [chain for chain in longer if query.containing in chain]
        result = case.solve(query)
        assert words_of(result) == case.ranked(longer, query)
        assert words_in(result.familiar) == case.ranked(longer, query, "familiar")[:1]
        page = case.solve(replace(query, offset=seed % 7, limit=3))
        assert page.answers == result.answers[seed % 7 :][:3]
        assert page.familiar == result.familiar
        assert page.has_more == (len(longer) > seed % 7 + 3)
        compared += bool(longer)
    assert compared >= 45


@given(seeds)
def test_the_index_its_file_and_the_board_find_the_same_playable_words(seed):
    case = Case(seed)
    board, built = Board(tuple(case.sides)), Lexicon(case.words.values())
    for lexicon in (built, Lexicon.from_file(b"".join(built.file_parts()))):
        assert lexicon.words(lexicon.playable(board)) == [
            case.words[w] for w in sorted(case.playable)
        ]
    assert [word for word in case.words if board.can_play(word)] == case.playable != []


@settings(max_examples=20)
@given(seeds)
def test_the_safe_answers_are_counted_and_can_be_listed_alone(seed):
    case = Case(seed)
    query = case.query()
    safe = [answer for answer in case.solve(query).answers if answer.is_safe]
    assert case.solve(query).safe_total == len(safe)
    assert list(case.solve(replace(query, only_safe=True)).answers) == safe


@settings(max_examples=20)
@given(seeds)
def test_each_retreat_has_the_fewest_words_from_there(seed):
    case = Case(seed)
    query = replace(case.query(), with_retreats=True)
    starts = [query.played[:kept] for kept in range(len(query.played))]
    finishes = [brute_force.fewest_answers(case.usable(query), case.sides, s) for s in starts]
    assert list(case.solve(query).retreats) == [len(found[0]) for found in finishes]


@given(seeds)
@settings(max_examples=60)
def test_a_pattern_or_a_part_of_one_keeps_the_answers_of_that_shape(seed):
    case = Case(seed)
    fewest = brute_force.fewest_answers(case.playable, case.sides)
    chains, model = fewest, case.chance.choice(fewest)
    if len(model) < 4 and case.chance.random() < 0.5:  # a pattern may have a word more
        longer = brute_force.extended(fewest[:1], case.playable)
        model, chains = next(iter(longer), model), [()]
        for _ in model:
            chains = brute_force.extended(chains, case.playable)
    played = model[: case.chance.choice([0, 0, 1])] if len(fewest[0]) > 1 else ()
    query = Query(case.order, limit=EVERY, played=played)

    def found(words):
        result = case.solve(replace(query, containing=notation_of(words).lower()))
        return sorted(answer.words for answer in result.answers)

    def answers(chains):
        fitting = (c for c in chains if c[: len(played)] == played)
        return sorted(c for c in fitting if brute_force.is_answer(c, case.sides))

    if len(model) > 1:
        assert found(model) == answers(c for c in chains if notation_of(c) == notation_of(model))
    if not played or fewest[0][:1] == played or model in fewest:
        part = notation_of(model[-1:])
        assert found(model[-1:]) == answers(c for c in fewest if part in notation_of(c))
