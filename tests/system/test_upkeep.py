"""What a real server does by itself, and what it does on a bad day."""

import csv
import html
import io
import json
import re
import resource
import socket
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from itertools import islice
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.boards import random_boards
from benchmarks.made_up import write_puzzles
from tests.support import BOARD, game_json
from tests.system.site import MANAGE, ROOT, Visitor, eventually

pytestmark = pytest.mark.system
FORMAT_1 = "7b6308b"


def cards(visitor, query):
    """(board, best answer) through every page."""
    found = []
    while query:
        page = visitor.get("/archive/" + query).text
        found += re.findall(r'/puzzles/([a-z-]+)/">.*?"en">([A-Z\s]*)<', page, re.DOTALL)
        link = re.search(r'rel="next"\s+href="([^"]*)"', page)
        query = link and html.unescape(link[1])
    return [(board, best.lower().strip()) for board, best in found]


def downloaded(visitor):
    return list(
        csv.DictReader(visitor.get("/archive/download.csv", sort="hardest").text.splitlines())
    )


def test_after_an_import_and_a_ruling_the_archive_agrees_with_itself_and_the_api(new_site):
    def check(count):
        eventually(lambda: "behind" not in visitor.get("/archive/").text)
        rows = downloaded(visitor)
        assert cards(visitor, "?sort=hardest") == [
            (row["board"], row["best_answer"]) for row in rows
        ]
        replies = [json.loads(visitor.get("/api/solve", sides=row["board"]).text) for row in rows]
        assert [row["answers"] for row in rows] == [str(reply["total"]) for reply in replies]
        hardness = [(reply["word_count"] or 0, -reply["total"]) for reply in replies]
        assert hardness == sorted(hardness, reverse=True)
        assert len(rows) == count
        return [row["best_answer"] for row in rows]

    site = new_site(WEB_CONCURRENCY="2").start()
    visitor = Visitor(site)
    for board in islice(random_boards(1), 60):
        visitor.post("/", sides=str(board))
    site.shell("Puzzle.objects.update(day='2024-01-01')")
    site.run("import_puzzles", write_puzzles(site.folder / "puzzles", islice(random_boards(2), 30)))
    words = {best.split()[0] for best in check(90)[::3] if best}
    site.shell(f"for word in {words}: Ruling.objects.create(word=word, verdict='blocked')")
    assert not words & {word for best in check(90) for word in best.split()}
    assert len(list(site.folder.glob("data/indexes/1-*.index"))) == 1


@pytest.mark.parametrize("server", ["serve", "runserver", "gunicorn", "gunicorn --preload"])
def test_upkeep_runs_under_every_documented_server_with_no_visitor(new_site, server):
    site = new_site(DAILY_BOARD="on", WEB_CONCURRENCY="2", PYTHONPATH=str(ROOT))
    site.run("setup")
    (site.folder / "gunicorn.conf.py").symlink_to(ROOT / "gunicorn.conf.py")  # as in a checkout
    address = site.address.removeprefix("http://")
    lines = {"serve": None, "runserver": [*MANAGE, "runserver", "--noreload", address]}
    site.start(
        line=lines.get(
            server, [sys.executable, "-m", *server.split(), "-b", address, "config.wsgi"]
        )
    )
    best_answers = "print(*Puzzle.objects.values_list('best_answer', flat=True))"
    eventually(lambda: site.shell(best_answers).strip())
    first, _ = site.shell(best_answers).split()  # of one daily board
    site.shell(f"Ruling.objects.create(word='{first}', verdict='blocked')")
    eventually(lambda: first not in site.shell(best_answers).split())


@pytest.mark.parametrize("database", ["template0"], indirect=True)  # which is empty
def test_what_the_first_release_stored_is_upgraded_and_solved_again(new_site, tmp_path):
    tar = subprocess.run(["git", "archive", FORMAT_1], cwd=ROOT, capture_output=True)
    if tar.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(tar.stdout)) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    site = new_site(
        command=[sys.executable, tmp_path / "old/manage.py"], seed=None, WEB_CONCURRENCY=""
    )
    words = {"dictionary": ["plumb", "blockchain", "nump"], "ourSolution": ["plumb", "blockchain"]}
    (site.folder / "puzzle.json").write_bytes(game_json(sides="cib ank oup lhm", **words))
    site.run("setup")
    site.run("import_puzzles", "puzzle.json")
    site.add_staff()
    assert site.shell("print(Puzzle.objects.get().best_answer)") == "blockchain nump\n"
    site.command = MANAGE
    visitor = Visitor(site.start()).log_in()
    eventually(lambda: downloaded(visitor)[0]["best_answer"] == "plumb blockchain")
    assert downloaded(visitor)[0]["kind"] == "official"


def test_a_stalled_download_holds_no_transaction_open(new_site, database):
    if database:
        pytest.skip("is for SQLite")
    site = new_site().start()
    site.run("refresh")
    site.shell(
        "from puzzles.word_sources import default_source; stamp = default_source().source_stamp\n"
        "Puzzle.objects.bulk_create(Puzzle(identity=n, sides='ab-cd', day='2024-01-01', "
        "editor_answer='word ' * 400, source_stamp=stamp) for n in range(10_000))"
    )
    with socket.create_connection(("127.0.0.1", urlsplit(site.address).port)) as stalled:
        stalled.sendall(b"GET /archive/download.csv HTTP/1.1\r\nHost: localhost\r\n\r\n")
        stalled.recv(2000, socket.MSG_WAITALL)
        Visitor(site).post("/", sides=BOARD)
        with closing(sqlite3.connect(site.folder / "data/db.sqlite3")) as other:
            assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)


def test_a_year_of_files_is_uploaded_with_few_descriptors(new_site):
    site = new_site(WEB_CONCURRENCY="1")
    site.start(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    ).add_staff()
    files = [SimpleUploadedFile(f"{n}.json", game_json(padding="x" * 20_000)) for n in range(365)]
    page = Visitor(site).log_in().post("/admin/puzzles/puzzle/add/", uploads=files)
    assert "1 imported, 364 already there" in page.text
