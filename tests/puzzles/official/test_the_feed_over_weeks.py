"""The feed in simulated time, against a server that fails by day and as a whole."""

from collections import Counter
from datetime import date, datetime, timedelta
from random import Random
from string import ascii_lowercase

import pytest

from puzzles import gameday
from puzzles.models import FeedDay, Puzzle
from puzzles.official import feed
from puzzles.official.downloads import DownloadError
from tests.support import catch_up, game_json, text_of

pytestmark = pytest.mark.usefixtures("words")
START = datetime.fromisoformat("2025-03-01T12:00Z")
TODAY = START.date()
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
WEB_PAGE, NO_REPLY = 200, 0  # the other faults are statuses
FAULTS = (WEB_PAGE, NO_REPLY, 400, 429, 500, 503)


class Server:
    """A stand-in with its own clock. `fault` gives a day's fault just now, or None."""

    def __init__(self):
        self.now, self.asked, self.fault = START, [], lambda day: None

    def fetch(self, address):
        day = date.fromisoformat(address[-10:])
        self.asked.append((day, self.now))
        if (fault := self.fault(day)) == WEB_PAGE:
            return b"404 page not found"
        if fault is not None:
            raise DownloadError(f"Status {fault}.", fault)
        letters = "".join(Random(str(day)).sample(ascii_lowercase, 12))
        return game_json(sides=letters, printDate=str(day), dictionary=None, ourSolution=None)

    def sleep(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run_for(self, span, step=HOUR):
        end = self.now + span
        while self.now < end:
            feed.fetch_if_due()
            self.now += step

    def tries_after_the_end(self):
        return Counter(day for day, at in self.asked if at >= gameday.end_of(day))


@pytest.fixture
def server(monkeypatch, settings):
    server = Server()
    settings.PUZZLE_FEED = "http://feed.test/{date}"
    monkeypatch.setattr("django.utils.timezone.now", lambda: server.now)
    monkeypatch.setattr("puzzles.official.feed.fetch", server.fetch)
    monkeypatch.setattr("puzzles.official.feed.time", server)
    return server


def stored_days():
    return sorted(Puzzle.objects.official().values_list("day", flat=True))


@pytest.mark.parametrize("seed", range(3))
def test_every_good_day_is_stored_once_and_no_day_is_asked_for_without_end(server, settings, seed):
    chance = Random(seed)
    days = [TODAY + n * DAY for n in range(-50, 21)]
    settings.PUZZLE_FEED_SINCE = days[0]
    bad = {day: chance.choice((*FAULTS, 404, 410)) for day in chance.sample(days, 15)}
    starts = [START + week * 6 * DAY + chance.randrange(3) * HOUR for week in range(3)]
    outages = [(at, at + chance.randint(1, 24) * HOUR, chance.choice(FAULTS)) for at in starts]

    def fault(day):
        ongoing = [kind for start, end, kind in outages if start <= server.now < end]
        by_chance = chance.choice(FAULTS) if chance.random() < 0.1 else None
        return ongoing[0] if ongoing else bad.get(day, by_chance)

    server.fault = fault
    server.run_for(21 * DAY - 6 * HOUR, step=HOUR / 2)
    assert stored_days() == [day for day in days if day not in bad]
    assert max(server.tries_after_the_end().values()) == feed.MOST_TRIES <= 10


def test_a_run_of_bad_days_costs_few_requests_and_no_good_day(server, settings):
    settings.PUZZLE_FEED_SINCE = TODAY - 190 * DAY
    server.fault = lambda day: WEB_PAGE if 0 < (TODAY - day).days <= 110 else None
    server.run_for(8 * HOUR, step=HOUR / 12)
    assert len(stored_days()) == 81
    assert len(server.asked) < 300


@pytest.mark.parametrize(("fault", "state"), [(410, "missing"), (WEB_PAGE, "given up")])
def test_an_old_day_that_always_fails_brings_no_daily_board_and_can_be_reopened(
    client, admin_user, server, settings, fault, state
):
    settings.PUZZLE_FEED_SINCE, settings.DAILY_BOARD = TODAY - DAY, True
    server.fault = lambda day: fault if day < TODAY else None
    for _ in range(3 * 24):
        server.now += HOUR
        assert feed.is_awaited() == (gameday.today() not in stored_days())
        catch_up()
    assert not Puzzle.objects.filter(kind="daily").exists()
    client.force_login(admin_user)
    status = client.get("/admin/").context["status"]
    assert [level for level, line in status if f"4 done, 1 {state}." in line] == ["warning"]
    assert "Feb. 28, 2025" in text_of(client.get(f"/admin/puzzles/feedday/?state={state}"))
    server.fault = lambda day: None
    client.post("/admin/puzzles/puzzle/feed/")
    catch_up()
    assert TODAY - DAY in stored_days()


def test_a_spell_of_404s_pauses_the_feed_before_it_costs_many_days(server, settings):
    settings.PUZZLE_FEED_SINCE = TODAY - 500 * DAY
    server.fault = lambda day: 404
    server.run_for(HOUR, step=HOUR / 60)
    assert FeedDay.objects.filter(state="missing").count() <= 60


def test_a_finished_feed_only_looks_whether_a_day_is_due(
    server, settings, django_assert_max_num_queries
):
    settings.PUZZLE_FEED_SINCE = TODAY - 20 * DAY
    feed.fetch_if_due()
    with django_assert_max_num_queries(4) as queries:
        feed.fetch_if_due()
    assert all(query["sql"].startswith("SELECT") for query in queries.captured_queries)


def test_after_a_crash_the_stored_days_are_not_asked_for_again(server, settings):
    settings.PUZZLE_FEED_SINCE = TODAY - 5 * DAY

    def crash(day):
        if day == TODAY - 3 * DAY:
            raise MemoryError

    server.fault = crash
    with pytest.raises(MemoryError):
        feed.fetch_if_due()
    server.fault = lambda day: None
    server.run_for(2 * HOUR)
    assert [(TODAY - day).days for day, _ in server.asked] == [0, 1, 2, 3, 4, 5, 3]
