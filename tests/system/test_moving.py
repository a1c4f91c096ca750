"""Moving a site to PostgreSQL and between its roles, and what happens when that is down."""

import json
import shutil
import socket
import subprocess
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.config.test_upgrading import dump_of, load
from tests.support import BOARD, PAGE, game_json
from tests.system.conftest import SERVER
from tests.system.site import Visitor, eventually

pytestmark = pytest.mark.system

# Every row of every table, as Django reads it. `dumpdata` would round the times.
EVERY_TABLE = """
import json
from django.apps import apps
tables = {
    model._meta.db_table: sorted(
        repr([bytes(cell) if isinstance(cell, memoryview) else cell for cell in row])
        for row in model.objects.values_list()
    )
    for model in apps.get_models(include_auto_created=True)
    if model is not Solution  # which is derived, and whose keys PostgreSQL puts in another order
}
print(json.dumps(tables))
"""
STRANGERS = ("auth_tokens", "puzzles_crossword", "solver_jobs")  # another application's tables
MORE_ROWS = r"""
from django.contrib.auth.models import Group, Permission, User
from django.utils import timezone
Group.objects.create(name="Tab\t, \\N and é").permissions.add(*Permission.objects.all()[:2])
User.objects.get().groups.add(Group.objects.get())
User.objects.get().user_permissions.add(Permission.objects.last())
Ruling.objects.create(word="piña", verdict="rare", language_code="es")
Draft.objects.create(name="draft", upload=bytes(range(256)), options={"column": "2"})
feed = Feed.objects.create(key="key", since="2025-01-01", due_at=timezone.now(), cause="a\nb")
feed.feedday_set.create(day="2025-01-02", state="missing")
"""


@pytest.fixture
def new_role(database):
    """Call it for the address of an empty database, under a new role with no other rights."""
    if not database:
        pytest.skip("needs DATABASE_URL")
    url, names = urlsplit(database["DATABASE_URL"]), []

    def make():
        names.append(name := f"role_{uuid.uuid4().hex}")
        server.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'secret'")
        server.execute(f"CREATE DATABASE {name} OWNER {name}")
        return f"postgres://{name}:secret@{url.netloc.rpartition('@')[2]}/{name}"

    with psycopg.connect(url.geturl(), autocommit=True) as server:
        yield make
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
            server.execute(f"DROP ROLE {name}")


def failure(site, *arguments):
    process = site.spawn(*arguments, stderr=subprocess.PIPE)
    said = process.communicate()[1]
    assert process.returncode == 1
    return said


def test_a_site_moves_from_sqlite_to_postgresql_and_back_and_on_to_another_role(new_role, new_site):
    first = new_site(DATABASE_URL="", WEB_CONCURRENCY="1", RATE_LIMIT="60").start()
    first.add_staff()
    visitor = Visitor(first)
    visitor.post("/admin/login/", username="stranger", password="wrong")
    visitor.log_in().post("/admin/puzzles/puzzle/add/", uploads=game_json())
    visitor.post("/", sides="tia hrl gec mwp")
    visitor.post("/puzzles/tia-hrl-gec-mwp/reject/", rejected="thalamic")
    first.stop()
    first.shell(MORE_ROWS)
    tables = json.loads(first.shell(EVERY_TABLE))
    assert [name for name, rows in tables.items() if not rows and "axes" not in name] == []
    first.run("backup", "saved")

    second = new_site(DATABASE_URL=new_role())
    second.run("restore", first.folder / "saved")
    assert json.loads(second.shell(EVERY_TABLE)) == tables
    second.run("backup", "saved")
    back = new_site(DATABASE_URL="")
    back.run("restore", second.folder / "saved")
    assert json.loads(back.shell(EVERY_TABLE)) == tables

    # As earlier releases made it, with the owner of each table.
    line = ["pg_dump", "--clean", "--if-exists", second.environment["DATABASE_URL"]]
    (second.folder / "owned").write_bytes(subprocess.check_output(line))
    assert "is a backup of PostgreSQL" in failure(first, "restore", second.folder / "owned")
    third = new_site(DATABASE_URL=new_role(), WEB_CONCURRENCY="1")
    for name in ("owned", "saved"):
        third.run("restore", second.folder / name)
        assert json.loads(third.shell(EVERY_TABLE)) == tables
    visitor = Visitor(third.start()).log_in()
    visitor.post("/", sides="cia odb nel sry")  # a new row needs an id that is free
    assert "3 puzzles" in visitor.get("/archive/").text


def dump(site, url, *options):
    """Make a backup as the releases up to data format 6 did."""
    line = [shutil.which("pg_dump"), "--no-owner", "--no-acl", "--file=backup", *options, url]
    subprocess.run(line, cwd=site.folder, check=True)


def test_each_older_releases_backup_restores_over_a_live_site(new_role, new_site, tmp_path):
    site = new_site(DATABASE_URL=new_role())
    for number in range(2, 7):
        (folder := tmp_path / str(number)).mkdir()
        load(folder, dump_of(number))
        site.run("restore", folder / "db.sqlite3")
        assert "blockchain" in site.shell("print(*Evidence.objects.values_list('words'))")


def test_a_restore_that_fails_says_why_and_changes_nothing(new_role, new_site, tmp_path):
    load(tmp_path, dump_of(2))
    site = new_site(DATABASE_URL=(url := new_role()))
    site.run("restore", tmp_path / "db.sqlite3")
    tables = site.shell(EVERY_TABLE)
    load(tmp_path, f"UPDATE solver_ruling SET verdict = '{'x' * 99}'")
    assert "value too long" in failure(site, "restore", tmp_path / "db.sqlite3")
    load(tmp_path, "INSERT INTO django_migrations VALUES (999, 'solver', '0999_new', '2030-01-01')")
    assert "is of a newer release" in failure(site, "restore", tmp_path / "db.sqlite3")
    dump(site, url, "--exclude-table=solver_ruling")
    assert "lacks the table solver_ruling" in failure(site, "restore", "backup")
    assert site.shell(EVERY_TABLE) == tables


@pytest.mark.parametrize("is_a_dump", [False, True])
def test_a_site_in_its_own_schema_is_restored_beside_a_second_site(new_role, new_site, is_a_dump):
    url = new_role()
    with psycopg.connect(url) as database:
        database.execute("CREATE SCHEMA staging")
    other = new_site(DATABASE_URL=url)
    ours = new_site(DATABASE_URL=f"{url}?options=-csearch_path%3Dstaging")
    for site, name in ((other, "theirs"), (ours, "ours")):
        site.run("setup", "--no-static")
        site.import_words(name, "waxed dumpling")
    dump(ours, url) if is_a_dump else ours.run("backup", "backup")
    our_rows = ours.shell(EVERY_TABLE)
    for site in (other, ours):
        site.import_words("later", "waxed")
    their_rows = other.shell(EVERY_TABLE)
    ours.run("restore", "backup")
    assert ours.shell(EVERY_TABLE) == our_rows
    assert other.shell(EVERY_TABLE) == their_rows

    if is_a_dump:
        dump(ours, url, "--schema=staging")
    fresh = new_site(DATABASE_URL=new_role())
    fresh.run("restore", ours.folder / "backup")
    assert fresh.shell(EVERY_TABLE) == our_rows


def test_a_restore_is_refused_where_another_django_site_has_its_users(new_role, new_site):
    site = new_site(DATABASE_URL=(url := new_role()))
    site.run("setup", "--no-static")
    site.run("backup", "backup")
    with psycopg.connect(url) as database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'shop', '0001', now())")
    assert "another Django site" in failure(site, "restore", "backup")


@pytest.mark.parametrize("is_of_the_whole_database", [False, True])
def test_a_restore_leaves_other_tables_and_an_extension_alone(
    new_role, new_site, is_of_the_whole_database
):
    url = new_role()
    site = new_site(DATABASE_URL=url)
    site.run("setup", "--no-static")
    site.import_words("club", "waxed dumpling")
    as_administrator = urlsplit(SERVER)._replace(path=urlsplit(url).path).geturl()
    with psycopg.connect(as_administrator) as administrator:
        administrator.execute("CREATE EXTENSION pg_trgm")
    with psycopg.connect(url, autocommit=True) as other:
        for table in STRANGERS:
            other.execute(f"CREATE TABLE {table} (id serial PRIMARY KEY)")
        if is_of_the_whole_database:  # as releases before data format 6 made it
            dump(site, url, "--clean", "--if-exists")
        else:
            site.run("backup", "backup")
        indexes = """SELECT regexp_replace(indexdef, ' INDEX \\S+', '') FROM pg_indexes
            WHERE schemaname = 'public' ORDER BY 1"""
        before = site.shell(EVERY_TABLE), other.execute(indexes).fetchall()
        for table in STRANGERS:
            other.execute(f"INSERT INTO {table} DEFAULT VALUES")
        site.import_words("later", "waxed")
        site.run("restore", "backup")
        assert other.execute(f"SELECT count(*) FROM {', '.join(STRANGERS)}").fetchone() == (1,)
        assert (site.shell(EVERY_TABLE), other.execute(indexes).fetchall()) == before
        site.import_words("later", "waxed")  # so the ids go on from where they were

        other.execute("CREATE VIEW lists AS SELECT name FROM solver_wordlist")
        site.run("restore", "backup")
        assert other.execute("SELECT count(*) FROM lists").fetchone() == (2,)
        other.execute("ALTER TABLE solver_jobs ADD list bigint REFERENCES solver_wordlist")
        assert "nothing was changed" in failure(site, "restore", "backup")


def test_a_backup_and_a_restore_need_no_other_program(new_role, new_site, tmp_path):
    site = new_site(DATABASE_URL=new_role(), seed=None, PATH=str(tmp_path / "nothing"))
    site.run("setup", "--no-static")
    site.run("backup", "saved")
    assert "Restored" in site.run("restore", "saved")


class Relay:
    """Stands between the site and PostgreSQL, and can go silent or hang up."""

    def __init__(self, url):
        self.url, self.flowing, self.is_up = url, threading.Event(), True
        self.flowing.set()

    @contextmanager
    def listening(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            threading.Thread(target=self.accept, args=[listener], daemon=True).start()
            user = self.url.netloc.rpartition("@")[0]
            yield self.url._replace(netloc=f"{user}@127.0.0.1:{listener.getsockname()[1]}").geturl()

    def accept(self, listener):
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection((self.url.hostname, self.url.port or 5432))
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self.pipe, args=pair, daemon=True).start()

    def pipe(self, source, target):
        with suppress(OSError), source:
            while (data := source.recv(65536)) and self.flowing.wait() and self.is_up:
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)


def test_while_postgresql_is_down_or_frozen_requests_get_503(new_site, database):
    if not database:
        pytest.skip("needs DATABASE_URL")
    relay = Relay(urlsplit(database["DATABASE_URL"]))
    paths = ["/", PAGE, "/archive/", "/archive/download.csv", f"/api/solve?sides={BOARD}"]

    def replies(paths):
        with ThreadPoolExecutor(len(paths)) as pool:
            return list(pool.map(Visitor(site).get, paths))

    with relay.listening() as address:
        site = new_site(DATABASE_URL=address, WEB_CONCURRENCY="1").start()
        assert {reply.status for reply in replies(paths * 2)} == {200}
        relay.flowing.clear()
        *pages, health = replies([*paths, "/healthz"])
        assert {page.status for page in pages} == {503}
        assert health == (503, "the database does not answer")
        relay.is_up = False
        relay.flowing.set()
        lines = len(site.log.splitlines())
        assert {reply.status for reply in replies(paths * 2)} == {503}
        logged = [line for line in site.log.splitlines()[lines:] if "Upkeep" not in line]
        assert len(logged) == 2 * len(paths)
        relay.is_up = True
        eventually(lambda: {reply.status for reply in replies(paths)} == {200})
        site.stop()
