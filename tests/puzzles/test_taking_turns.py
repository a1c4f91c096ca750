"""Searches that come together. Events hold each search where the test wants it."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Barrier, Event, Semaphore
from types import SimpleNamespace

import pytest

from puzzles import search_jobs
from puzzles.models import Puzzle
from puzzles.search_jobs import COSTLY_UNITS, MOST_WAITING, BusyError, Job
from puzzles.word_sources import default_source
from solver.engine.errors import OverBudgetError
from tests.support import BOARD, PAGE, api, import_puzzle, text_of

PATIENCE = 20
SOURCE = SimpleNamespace(lexicon=None, source_stamp=0, dictionary="", editor_words=())


def job(key, search):
    return Job(SOURCE, lambda lexicon, budget: search(budget), key)


def run(key, search):
    return job(key, search).result()


class CostlySearch:
    """A search that stays in its turn until the test lets it go."""

    def __init__(self):
        self.runs, self.has_begun, self.may_end = 0, Event(), Event()

    def __call__(self, budget):
        budget.spend(COSTLY_UNITS + 1)
        self.runs += 1
        self.has_begun.set()
        assert self.may_end.wait(PATIENCE)
        return "answers"


def test_seven_reloads_at_once_share_one_search():
    search, together = CostlySearch(), Barrier(7)
    jobs = [job("same", search) for _ in range(7)]

    def reload(its_job):
        together.wait(PATIENCE)
        return its_job.result()

    with ThreadPoolExecutor(7) as pool:
        replies = pool.map(reload, jobs)
        assert search.has_begun.wait(PATIENCE)
        search.may_end.set()
    assert list(replies) == ["answers"] * 7
    assert search.runs == 1
    assert sum(each.work for each in jobs) == COSTLY_UNITS + 1


def test_costly_searches_wait_in_a_line_of_fixed_length_while_a_cheap_one_goes_on():
    search = CostlySearch()
    with ThreadPoolExecutor(MOST_WAITING + 2) as pool:
        replies = [pool.submit(run, str(n), search) for n in range(MOST_WAITING + 2)]
        refused = next(as_completed(replies, PATIENCE))
        assert isinstance(refused.exception(), BusyError)
        assert run("cheap", lambda budget: "at once") == "at once"
        assert search.runs == 1
        search.may_end.set()
    assert search.runs == MOST_WAITING + 1
    assert run(str(replies.index(refused)), search) == "answers"  # being refused is not remembered


def test_a_search_that_settles_for_less_when_the_budget_ends_gets_the_whole_budget():
    def settling(budget):
        try:
            budget.spend(2 * COSTLY_UNITS)
        except OverBudgetError:
            return "the nearest"
        return "the best"

    assert run("make", settling) == "the best"


@pytest.fixture
def all_is_costly(words, monkeypatch):
    monkeypatch.setattr("puzzles.search_jobs.COSTLY_UNITS", 10)
    monkeypatch.setattr("puzzles.rate_limits.COSTLY_UNITS", 10)


@pytest.mark.usefixtures("all_is_costly")
def test_a_full_line_says_when_to_come_back(client, monkeypatch):
    monkeypatch.setattr(search_jobs, "_places_in_line", Semaphore(0))
    monkeypatch.setattr(search_jobs, "BRIEF_WAIT_SECONDS", 0)
    with search_jobs._costly_turn:
        for response in (client.get(PAGE), client.get("/api/solve", {"sides": BOARD})):
            assert response.status_code == 503
            assert response["Retry-After"] == "10"
            assert "busy with other long searches" in response.text
        assert client.get("/").status_code == 200
    assert client.get(PAGE).status_code == 200


@pytest.mark.usefixtures("all_is_costly")
@pytest.mark.parametrize("budget", [10**9, 100])
def test_a_costly_search_counts_as_several_even_if_it_is_stopped(client, settings, budget):
    settings.RATE_LIMIT, settings.SEARCH_BUDGET = 5, budget
    assert client.get(PAGE).status_code == (422 if budget == 100 else 200)
    assert "a long search counted as several" in api(client, offset=1)["error"]
    assert client.get(PAGE, REMOTE_ADDR="192.0.2.1").status_code != 429


@pytest.mark.usefixtures("all_is_costly")
def test_the_work_on_an_entered_board_counts_too(client, settings):
    settings.RATE_LIMIT = 5
    assert [client.post("/", {"sides": BOARD}).status_code for _ in range(2)] == [302, 429]


@pytest.mark.usefixtures("words")
def test_past_max_entered_a_board_is_solved_but_not_archived(client, admin_client, settings):
    settings.MAX_ENTERED = 1
    import_puzzle(sides=["ABC", "DEF", "GHI", "JKL"], dictionary=None, ourSolution=None)
    assert "MAX_ENTERED" not in admin_client.get("/admin/").text
    client.post("/", {"sides": "mna-leu-xdp-wig"})
    assert "WAXED DUMPLING" in text_of(client.post("/", {"sides": BOARD}, follow=True))
    assert {p.sides for p in Puzzle.objects.all()} == {"abc-def-ghi-jkl", "mna-leu-xdp-wig"}
    assert "reached MAX_ENTERED" in admin_client.get("/admin/").text
    import_puzzle(printDate="2025-03-11")  # official puzzles are outside the limit
    assert Puzzle.objects.count() == 3


def test_a_request_that_waits_for_its_index_holds_up_no_other(words, monkeypatch):
    slow, quick = default_source(), default_source()
    slow.rulings = quick.rulings = {}
    is_waiting, is_built, lexicon = Event(), Event(), default_source().lexicon

    def lexicon_of(word_list):
        if word_list is slow.word_list:
            is_waiting.set()
            is_built.wait()
        return lexicon

    monkeypatch.setattr("puzzles.word_sources.lexicon_of", lexicon_of)
    with ThreadPoolExecutor(2) as pool:
        try:
            pool.submit(lambda: slow.lexicon)
            assert is_waiting.wait(PATIENCE)
            assert pool.submit(lambda: quick.lexicon).result(PATIENCE).word("waxed")
        finally:
            is_built.set()
