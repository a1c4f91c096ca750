"""A site whose database another process has locked."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.support import PAGE
from tests.system.site import Visitor

pytestmark = pytest.mark.system
WAITING = """SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%puzzles_best%'"""


def test_while_nothing_can_be_written_pages_are_served_and_afterwards_boards_are_stored(
    new_site, database
):
    site = new_site(RATE_LIMIT="60", WEB_CONCURRENCY="1").start()
    visitor = Visitor(site)
    if database:
        other = psycopg.connect(database["DATABASE_URL"])
        other.execute("LOCK puzzles_allowance, puzzles_puzzle, puzzles_report IN EXCLUSIVE MODE")
    else:
        other = sqlite3.connect(site.folder / "data/db.sqlite3")
        other.execute("BEGIN IMMEDIATE")
    with closing(other):
        assert "DUMPLING" in visitor.get(PAGE).text
        assert "THALAMIC" in visitor.post("/", sides="tia hrl gec mwp").text
        assert "Left out" in visitor.post(f"{PAGE}reject/", rejected="waxed").text
    assert "Could not count a request" in site.log
    assert "No puzzle has been solved" in visitor.get("/archive/").text
    visitor.post("/", sides="tia hrl gec mwp")
    assert "1 puzzle" in visitor.get("/archive/").text


def test_postgresql_ends_the_queries_of_requests_that_gave_up_on_a_lock(new_site, database):
    if not database:
        pytest.skip("needs DATABASE_URL")
    site, url = new_site(WEB_CONCURRENCY="1").start(), database["DATABASE_URL"]
    with psycopg.connect(url) as other, psycopg.connect(url, autocommit=True) as watcher:
        other.execute("LOCK puzzles_bestword")
        with ThreadPoolExecutor(5) as pool:
            replies = list(pool.map(lambda _: Visitor(site).get("/archive/", q="waxed"), range(5)))
        assert {reply.status for reply in replies} == {503}
        assert watcher.execute(WAITING).fetchone() == (0,)
        assert Visitor(site).get(PAGE).status == 200
