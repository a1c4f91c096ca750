import json
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice
from threading import Event

import pytest

from puzzles.search_jobs import MOST_WAITING
from solver.engine.languages import ENGLISH
from solver.engine.making import arrangements
from solver.offensive import spells_an_offence
from tests.support import BOARD, game_json
from tests.system.site import MANAGE, ROOT, Visitor

pytestmark = pytest.mark.system
COUNT_PUZZLES = "from puzzles.models import *; print(Puzzle.objects.count())"

# Runs manage.py, and kills it between two writes of one transaction.
KILLER = """
import os, runpy, sys
from django.db.backends.signals import connection_created

def kill(execute, sql, *rest):
    if sql.startswith(('INSERT INTO "puzzles_puzzle', 'UPDATE "solver_contents')):
        os.kill(os.getpid(), 9)
    return execute(sql, *rest)

def watch(connection, **kwargs):
    connection.execute_wrappers.append(kill)

connection_created.connect(watch)
sys.argv = sys.argv[1:]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def words_of_version(number):
    """The length of the only answer tells which version of the list gave it."""
    return "waxed dumpling" + "ag" * number


def random_boards(seed):
    """Different boards that the archive takes on every version of the list."""
    boards = arrangements(words_of_version(2).split(), random.Random(seed), ())
    return (board for board in boards if not spells_an_offence(board, ENGLISH))


def give_way():
    """For a server under load, beside which a command would otherwise take a minute."""
    os.nice(10)


def version_seen(visitor):
    reply = json.loads(visitor.get("/api/solve", sides=BOARD).text)
    return (reply["answers"][0]["letters"] - 13) // 2


def test_fifty_clients_on_four_workers_while_the_list_is_replaced(new_site):
    site = new_site(WEB_CONCURRENCY="4", RATE_LIMIT="100000").start(preexec_fn=give_way)
    site.import_words("english", words_of_version(0))
    boards = [str(board) for board in islice(random_boards(3), 100)]
    replaced, done = [0], Event()

    def client(number):
        visitor, chance = Visitor(site), random.Random(number)
        visitor.opener.addheaders = [("X-Forwarded-For", f"192.0.2.{number}")]
        for turn in range(200):
            spelling = " ".join(chance.sample(BOARD.split("-"), 4))
            for sides in (spelling, boards[2 * number + turn % 2]):
                assert visitor.post("/", sides=sides).status == 200
            assert visitor.get("/archive/").status == 200
            at_least = replaced[-1]
            assert version_seen(visitor) >= at_least
            if turn and done.is_set():
                return

    with ThreadPoolExecutor(50) as pool:
        clients = [pool.submit(client, number) for number in range(50)]
        try:
            for version in (1, 2, 3):
                site.import_words("english", words_of_version(version))
                replaced.append(version)
        finally:
            done.set()
        for finished in clients:
            finished.result()
    assert site.run("shell", "-v0", "-c", COUNT_PUZZLES) == "101\n"


def test_the_rate_limit_holds_across_workers(new_site):
    site = new_site(RATE_LIMIT="20").start()
    with ThreadPoolExecutor(25) as pool:
        replies = pool.map(
            lambda n: Visitor(site).get("/api/solve", sides=BOARD, offset=n), range(50)
        )
    assert sorted(reply.status for reply in replies) == [200] * 20 + [429] * 30


def test_killing_an_import_loses_nothing(new_site):
    site = new_site().start()
    site.import_words("english", words_of_version(1))
    (site.folder / "words.txt").write_text("wax")
    (site.folder / "puzzle.json").write_bytes(game_json())
    site.command = [MANAGE[0], "-c", KILLER, MANAGE[1]]
    assert site.spawn("import_words", "english", "words.txt").wait() == -9
    assert site.spawn("import_puzzles", "puzzle.json").wait() == -9
    site.command = MANAGE
    assert version_seen(Visitor(site)) == 1
    assert site.run("shell", "-v0", "-c", COUNT_PUZZLES) == "0\n"
    assert "1 imported" in site.run("import_puzzles", "puzzle.json")


@contextmanager
def submitting(site):
    done = Event()

    def submit(seed):
        visitor = Visitor(site)
        for board in islice(random_boards(seed), 5000):
            if done.is_set():
                return
            assert visitor.post("/", sides=str(board)).status == 200

    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(submit, seed) for seed in range(4)]
        try:
            yield
        finally:
            done.set()
    for client in clients:
        client.result()


def test_a_damaged_file_is_restored_under_a_running_site(new_site, database):
    if database:
        pytest.skip("is for SQLite")
    site = new_site(WEB_CONCURRENCY="2").start()
    site.import_words("english", words_of_version(1))
    site.run("backup", "saved")
    site.import_words("english", words_of_version(2))
    assert {version_seen(Visitor(site)) for _ in range(12)} == {2}
    site.shell(
        "from django.db import connection\n"
        "connection.cursor().execute('PRAGMA wal_checkpoint(TRUNCATE)')"
    )
    with (site.folder / "data/db.sqlite3").open("r+b") as file:
        file.write(bytes(4096))
    assert "set aside" in site.run("restore", "saved")
    assert {version_seen(Visitor(site)) for _ in range(12)} == {1}
    Visitor(site).post("/", sides=BOARD)
    assert site.run("shell", "-v0", "-c", COUNT_PUZZLES) == "1\n"


def test_backup_and_restore_while_the_site_runs(new_site, database):
    site = new_site().start(preexec_fn=give_way)
    visitor = Visitor(site)
    site.import_words("english", words_of_version(1))
    visitor.post("/", sides=BOARD)
    site.run("backup", "saved")
    site.import_words("english", words_of_version(2))
    visitor.post("/", sides="mna leu xdp wig")
    assert "MNA LEU XDP WIG" in visitor.get("/archive/").text
    assert {version_seen(visitor) for _ in range(12)} == {2}
    (site.folder / "cut").write_bytes((site.folder / "saved").read_bytes()[:-5000])
    for unfit in ("words.txt", "cut", "absent"):
        assert site.spawn("restore", unfit).wait() == 1
    assert version_seen(visitor) == 2
    with submitting(site):
        for _ in range(10 if database else 1):
            site.run("restore", "saved")
    assert {version_seen(visitor) for _ in range(12)} == {1}
    assert "MNA LEU XDP WIG" not in visitor.get("/archive/").text
    assert list(site.folder.glob("data/before-restore-*"))


def test_two_servers_on_one_database_see_each_others_changes(new_site, database):
    if not database:
        pytest.skip("needs DATABASE_URL")
    sites = [new_site(SECRET_KEY="shared by the two", WEB_CONCURRENCY="2") for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        first, second = map(Visitor, pool.map(lambda site: site.start(), sites))
    sites[0].add_staff()
    first.post("/", sides=BOARD)
    assert "MNA LEU XDW PIG" in second.get("/archive/").text
    assert version_seen(first) == version_seen(second) == 0

    # The same member of staff is sent to one server for the preview, and the other to confirm.
    second.opener = first.log_in().opener
    words = words_of_version(2).encode()
    preview = first.post("/admin/solver/wordlist/1/replace/", file=words)
    second.post(re.search(r'action="([^"]*/confirm/[^"]*)"', preview.text)[1])
    assert {version_seen(visitor) for visitor in (first, second) * 6} == {2}


# Runs gunicorn with every costly search held in its turn until a file appears.
HOLDER = """
import os, pathlib, sys, time
import django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
sys.path.insert(0, sys.argv.pop(1))
django.setup()
from gunicorn.app.wsgiapp import run
from puzzles.search_jobs import COSTLY_UNITS
from solver.engine import search

def held(lexicon, board, query, budget, solve=search.solve):
    budget.spend(COSTLY_UNITS + 1)
    while not pathlib.Path("go").exists():
        time.sleep(0.05)
    return solve(lexicon, board, query, budget)

search.solve = held
run()
"""


def test_cheap_pages_are_served_while_the_line_of_costly_searches_is_full(new_site):
    site = new_site(WEB_CONCURRENCY="1")
    site.run("setup")
    site.start(line=[MANAGE[0], "-c", HOLDER, ROOT, "-c", "python:config.serving", "config.wsgi"])
    with ThreadPoolExecutor(MOST_WAITING + 2) as pool:
        searches = [
            pool.submit(Visitor(site).get, "/api/solve", sides=BOARD, offset=offset)
            for offset in range(MOST_WAITING + 2)
        ]
        try:
            assert next(as_completed(searches, 30)).result().status == 503
            assert Visitor(site).get("/archive/").status == 200
            assert sum(search.done() for search in searches) == 1
        finally:
            (site.folder / "go").touch()
    assert sorted(search.result().status for search in searches)[:-1] == [200] * (MOST_WAITING + 1)
