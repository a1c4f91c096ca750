"""On the built-in list, no board of four sides of three is past the default budget."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from benchmarks.boards import random_boards, rich_boards
from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import DEFAULT_BUDGET, Budget
from solver.engine.search import solve
from solver.wordlists import built_in_lexicon
from tests.solver.engine import brute_force

RICH = Board.from_slug("hnr-pit-goe-sad")
BOARDS = [RICH, *islice(rich_boards(2), 4), *islice(random_boards(2, 12), 10)]


def search(board, query):
    """A quarter of the budget leaves room for the boards that are not tried here."""
    return solve(built_in_lexicon(), board, query, Budget(DEFAULT_BUDGET // 4))


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_one_word_more_is_answered_on_its_last_page_too_and_with_any_word(board, order):
    fewest = search(board, Query(order)).word_count
    word = Random(1).choice(built_in_lexicon().playable_words(board))
    for containing, offset in (("", 0), ("", 1980), (word, 0)):
        result = search(board, Query(order, offset, containing=containing, one_more=True))
        assert result.word_count == (fewest and fewest + 1)
        for answer in result.answers:
            assert brute_force.is_answer(answer.words, board.sides)
            assert containing in ("", *answer.words)


def test_one_word_more_narrowed_to_a_word_leads_with_the_shortest():
    query = Query(Order.SHORTEST, containing="aprons", one_more=True)
    result = search(RICH, query)
    assert result.answers[0].words == ("aprons", "sed", "dight")
    assert result.has_more


def test_pages_by_cost_agree_with_sorting_every_answer(monkeypatch):
    query = Query(Order.FAMILIAR, limit=500)
    total = search(RICH, query).total
    queries = [replace(query, offset=offset) for offset in (0, total // 2, total - 100)]
    by_runs = [search(RICH, each) for each in queries]
    monkeypatch.setattr("solver.engine.ranking.MOST_TO_SORT", total)
    assert total > 4000
    assert by_runs == [search(RICH, each) for each in queries]


def test_costs_do_not_push_a_board_with_millions_of_answers_past_the_budget():
    board = Board.from_slug("abcdefhl-mnrstuvy-acehmrtv-bdflnsuy")
    two_words = solve(built_in_lexicon(), board, Query(with_words=True), Budget()).words_used
    assert solve(built_in_lexicon(), board, Query(exclude=two_words), Budget()).total > 1_500_000
