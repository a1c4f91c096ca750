import pytest
from django.core.management import CommandError

from puzzles.models import Puzzle, Solution
from puzzles.solving import Source, cache, find_source
from puzzles.solving.results import ARCHIVE_QUERY, search_now, submit
from puzzles.upkeep import upkeep
from solver.engine.answers import Result
from solver.engine.spelling import parse_board
from solver.lists import make_default
from solver.locks import machine_lock
from solver.models import Ruling, WordList
from tests.support import (
    BOARD,
    api_chains,
    catch_up,
    command,
    import_bare,
    import_puzzle,
    make_list,
)


@pytest.fixture(autouse=True)
def entered(words):
    submit(parse_board(BOARD))


def best():
    return Puzzle.objects.get(sides=BOARD).best_answer


def test_nothing_is_due_until_something_changes():
    assert catch_up() == 0
    Ruling.objects.create(word="waxed", verdict="blocked")
    assert (catch_up(), catch_up(), best()) == (1, 0, "unwaxed dimpling")


def test_a_new_default_list_takes_over_even_if_the_old_one_is_deleted(words):
    make_default(make_list("other", "dewaxed dumpling"))
    words.delete()
    assert (catch_up(), best()) == (1, "dewaxed dumpling")


def test_other_code_makes_every_solution_stale_an_official_one_too(client, monkeypatch):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-09")
    Solution.objects.update(result={})
    monkeypatch.setattr("puzzles.solving.sources.CODE", "another release")
    assert api_chains(client, order="familiar")[0] == "waxed dumpling"
    assert catch_up() == 1
    assert not Solution.objects.filter(result={}, word_list=None).exists()


def test_a_ruling_that_shuns_nothing_leaves_official_puzzles_alone():
    import_puzzle()
    Ruling.objects.create(word="waxed", verdict="rare")
    assert catch_up() == 0


def test_solve_again_reaches_an_official_puzzle(admin_client):
    import_puzzle()
    Puzzle.objects.update(best_answer="wrong")
    chosen = {"action": "solve_again", "_selected_action": Puzzle.objects.get().pk}
    admin_client.post("/admin/puzzles/puzzle/", chosen)
    assert best() == "waxed dumpling"


def test_a_slow_search_never_overwrites_a_newer_result():
    source = find_source(Puzzle.objects.get())
    result = search_now(source.puzzle.board, source, ARCHIVE_QUERY)
    make_list("small", "dewaxed dumpling")
    catch_up()
    cache.store({source: result}, ARCHIVE_QUERY.order)
    assert best() == "dewaxed dumpling"


def test_a_puzzle_past_the_budget_is_left_alone_until_refresh(client, settings):
    settings.SEARCH_BUDGET = 10
    make_list("small", "dewaxed dumpling")
    assert (catch_up(), catch_up(), best()) == (1, 0, "")
    assert "Open the puzzle to solve it" in client.get("/archive/").text
    with pytest.raises(CommandError, match=BOARD):
        command("refresh")
    settings.SEARCH_BUDGET = 10**9
    assert ("1 of 1" in command("refresh"), best()) == (True, "dewaxed dumpling")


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
    cache.store({gone: Result()}, ARCHIVE_QUERY.order)
    assert Solution.objects.count() == 1
    import_puzzle()
    cache.store({bare: Result()}, ARCHIVE_QUERY.order)
    assert best() == "waxed dumpling"


def test_an_editors_answer_that_comes_later_joins_the_search(client):
    import_puzzle(ourSolution=None)
    import_puzzle()
    assert BOARD in client.get("/archive/", {"q": "unwaxed"}).text
