from itertools import pairwise

import pytest

from solver.engine.answers import Answer, Query
from solver.engine.errors import Budget, OverBudgetError
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.spelling import parse_board
from solver.engine.words import Tier
from tests.support import BOARD, COMMON, chains


def search(board, words, units=10**9, **query):
    lexicon = Lexicon((word, Tier.COMMON) for word in words.split())
    return solve(lexicon, parse_board(board), Query(**query), Budget(units))


def test_a_word_may_be_played_twice():
    assert chains(search("x-e-a-f-b-c-d-y", "xea afb bca bdy").answers) == ["xea afb bca afb bdy"]
    assert search("x-e-a-f-b-c-d-y", "xea afb bca bdy aeb").total == 3


def test_a_count_past_64_bits_is_exact_and_its_last_page_can_be_read():
    letters = "abcdefghijklmnop"
    words = [(a + b) * n for a, b in pairwise(letters) for n in range(2, 32)]
    board = f"{letters[::2]}-{letters[1::2]}"
    result = search(board, " ".join(words), offset=30**15 - 1)
    assert result.word_count == 15
    assert result.total == 30**15
    assert [answer.letters for answer in result.answers] == [15 * 62]


@pytest.mark.parametrize(
    ("words", "played", "reason"),
    [
        ("waxed dump palm pun", (), "No playable word has G or I."),
        ("", (), "No playable word has A, D, E, G, I, L, M, N, P, U, W or X."),
        ("waxed palming gum", (), "never chain to use them all"),
        ("waxed dumpling", ("dumpling",), "never chain from DUMPLING"),
    ],
)
def test_a_board_with_no_answer_says_why(words, played, reason):
    result = search(BOARD, words, played=played)
    assert result.word_count is None
    assert result.total == 0
    assert result.answers == ()
    assert reason in result.reason


def test_a_search_out_of_budget_never_passes_for_no_answer():
    with pytest.raises(OverBudgetError):
        search(BOARD, COMMON, units=100)


def test_a_list_longer_than_one_pass_of_the_index_is_whole(monkeypatch):
    monkeypatch.setattr("solver.engine.lexicon.WORDS_PER_PASS", 64)
    filler = " ".join(f"{a}{b}q" for a in "abcdefghwxyz" for b in "abcdefghijklmnop")
    assert chains(search(BOARD, f"{filler} {COMMON}").answers) == ["waxed dumpling"]


def test_a_perfect_answer_touches_no_letter_twice_but_at_the_links():
    def perfect(words):
        return Answer((), tuple(words)).is_perfect

    assert perfect(["waxed", "dumpling"])
    assert not perfect(["unwaxed", "dumpling"])
