import pytest
from django.core.management import CommandError

from puzzles.models import Puzzle, Solution
from puzzles.solving import Solve, store_solutions
from puzzles.upkeep import upkeep
from puzzles.word_sources import Source, find_source
from solver import indexes
from solver.engine import search
from solver.engine.answers import Order, Query, Result
from solver.engine.board import Board
from solver.engine.spelling import parse_board
from solver.indexes import machine_lock
from solver.models import Ruling, WordList
from solver.wordlists import make_default
from tests.support import (
    BOARD,
    api,
    api_chains,
    catch_up,
    command,
    import_bare,
    import_puzzle,
    make_list,
    store_board,
)


@pytest.fixture(autouse=True)
def entered(words):
    store_board(parse_board(BOARD))


def best():
    return Puzzle.objects.get(sides=BOARD).best_answer


def test_nothing_is_due_until_something_changes():
    assert catch_up() == 0
    Ruling.objects.create(word="waxed", verdict="blocked")
    assert catch_up() == 1
    assert catch_up() == 0
    assert best() == "unwaxed dimpling"


def test_a_new_default_list_takes_over_even_if_the_old_one_is_deleted(words):
    make_default(make_list("other", "dewaxed dumpling"))
    words.delete()
    assert catch_up() == 1
    assert best() == "dewaxed dumpling"


def test_a_higher_format_makes_every_solution_stale_an_official_one_too(client, monkeypatch):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-09")
    Solution.objects.update(result={})
    monkeypatch.setattr(indexes, "FORMAT", indexes.FORMAT + 1)
    assert api_chains(client, order="familiar")[0] == "waxed dumpling"
    assert catch_up() == 1
    assert not Solution.objects.filter(result={}, word_list=None).exists()


def test_what_another_release_solved_is_solved_again_even_if_that_was_a_later_one(monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(indexes, "FORMAT", indexes.FORMAT + 1)
        assert catch_up() == 1
    assert catch_up() == 1
    assert catch_up() == 0


def test_solve_again_reaches_an_official_puzzle(admin_client):
    import_puzzle()
    Puzzle.objects.update(best_answer="wrong")
    chosen = {"action": "solve_again", "_selected_action": Puzzle.objects.get().pk}
    admin_client.post("/admin/puzzles/puzzle/", chosen)
    assert best() == "waxed dumpling"


def test_a_slow_search_never_overwrites_a_newer_result():
    source = find_source(Puzzle.objects.get(), WordList.objects.all())
    result = Solve(source, source.puzzle.board, Query()).run()
    make_list("small", "dewaxed dumpling")
    catch_up()
    store_solutions({source: result}, Order.FAMILIAR)
    assert best() == "dewaxed dumpling"


def test_a_puzzle_past_the_budget_is_tried_again_when_the_budget_is_raised(client, settings):
    settings.SEARCH_BUDGET = 10
    make_list("small", "dewaxed dumpling")
    assert catch_up() == 1
    assert catch_up() == 0
    assert best() == ""
    assert "Open the puzzle to solve it" in client.get("/archive/").text
    with pytest.raises(CommandError, match=BOARD):
        command("refresh")
    for budget, tried in ((11, 1), (11, 0), (10, 0), (10**30, 1), (10**30, 0), (10, 0)):
        settings.SEARCH_BUDGET = budget
        assert catch_up() == tried
    assert best() == "dewaxed dumpling"


def test_one_process_of_a_machine_solves_at_a_time():
    make_list("small", "dewaxed dumpling")
    with machine_lock("upkeep", wait=False):
        assert list(upkeep()) == []
    assert list(upkeep()) == [1]


def test_without_a_list_there_is_nothing_to_do():
    WordList.objects.all().delete()
    assert catch_up() == 0


def test_a_result_is_not_stored_for_a_list_that_has_gone_or_a_dictionary_that_has_come():
    puzzle = Puzzle.objects.get()
    gone, bare = Source(puzzle, make_list("other", "wax")), Source(puzzle, None)
    WordList.objects.filter(name="other").delete()
    store_solutions({gone: Result()}, Order.FAMILIAR)
    assert Solution.objects.count() == 1
    import_puzzle()
    store_solutions({bare: Result()}, Order.FAMILIAR)
    assert best() == "waxed dumpling"


def test_an_editors_answer_that_comes_later_joins_the_search(client):
    import_puzzle(ourSolution=None)
    import_puzzle()
    assert BOARD in client.get("/archive/", {"q": "unwaxed"}).text


@pytest.mark.parametrize("verdict", ["blocked", "rare"])
def test_a_ruling_solves_again_only_the_puzzles_on_which_its_word_is_playable(
    client, words, monkeypatch, verdict
):
    def solve(lexicon, board, *rest, solve=search.solve):
        solved.append(str(board))
        return solve(lexicon, board, *rest)

    for sides in ("mwa-leu-xdn-pig", "tia-hrl-gec-mwp"):  # the first has W and A on one side
        store_board(Board.from_slug(sides))
    import_puzzle(sides=["ab", "cd"], ourSolution=None, dictionary=["acbd"])
    catch_up()
    solved = []
    monkeypatch.setattr(search, "solve", solve)
    ruling = Ruling.objects.create(word="waxed", verdict=verdict)
    api(client, "tia-hrl-gec-mwp")
    assert catch_up() == 4
    assert solved == [BOARD]
    assert "waxed" not in Puzzle.objects.get(sides=BOARD).best_words
    ruling.delete()
    assert catch_up() == 4
    assert catch_up() == 0
    assert solved == [BOARD] * 2
    assert "waxed" in Puzzle.objects.get(sides=BOARD).best_words
