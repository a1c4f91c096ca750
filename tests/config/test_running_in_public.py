import sqlite3
import stat
from contextlib import closing

import pytest
from django.contrib import admin
from django.db import ConnectionHandler, OperationalError, connection
from django.test import Client
from psycopg.conninfo import conninfo_to_dict

from config.settings import database
from tests.support import PAGE, command, manage


def test_the_deployment_check_is_clean_behind_https_with_a_private_generated_key(tmp_path):
    checked = manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", HTTPS="on")
    assert "no issues" in checked.stdout, checked.stderr
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_the_admins_pages_pass_djangos_checks():
    admin.autodiscover()
    assert admin.site.check(None) == []


def test_the_migrations_match_the_models(db):
    assert "No changes" in command("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize("address", ["/", PAGE, "/admin/login/", "/absent/"])
def test_pages_have_a_strict_content_security_policy(client, words, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_errors_are_logged_and_get_the_sites_own_pages(words, monkeypatch, caplog):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    monkeypatch.delattr("solver.engine.search.solve")
    responses = [client.get("/", HTTP_HOST="other.example"), client.post("/")]
    responses += [client.get("/absent/"), client.get(PAGE)]
    assert [response.status_code for response in responses] == [400, 403, 404, 500]
    assert all("Not affiliated" in response.text for response in responses)
    assert "Traceback" in caplog.text


def test_the_health_check_needs_a_default_list(client, words):
    assert client.get("/healthz").text == "ok"
    words.delete()
    assert client.get("/healthz").status_code == 503


def test_hsts_is_for_the_sites_own_host_alone(tmp_path):
    code = (
        "from django.test import Client\n"
        "print(Client().get('/rules/', secure=True, SERVER_NAME='localhost').headers)"
    )
    headers = manage(tmp_path, "shell", "-c", code, HTTPS="on", DEBUG="on").stdout
    assert "'Strict-Transport-Security': 'max-age=31536000'" in headers


def test_an_upload_after_the_login_has_expired_leads_to_the_login(client):
    response = client.post("/admin/solver/wordlist/add/", {"name": "a" * 70_000})
    assert response.url == "/admin/login/?next=/admin/solver/wordlist/add/"


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me@%2Fvar%2Frun%2FPostgres/boxed",
        "postgres://me@%2Ftmp:5433/boxed",
        "postgres:///boxed?host=%2Ftmp&port=5433&user=me",
        "postgresql://me:a%2Fb@db.example:5433/boxed",
    ],
)
def test_database_url_is_read_as_postgres_reads_it(url):
    keys = {
        "dbname": "NAME",
        "host": "HOST",
        "port": "PORT",
        "user": "USER",
        "password": "PASSWORD",
    }
    read = database(url)
    assert {name: read[key] for name, key in keys.items() if read[key]} == conninfo_to_dict(url)


def test_a_password_of_digits_and_a_path_with_a_plus_stay_as_they_are():
    assert database("postgres:///boxed?password=007")["PASSWORD"] == "007"
    assert database("sqlite:////srv/a+b%20c.db")["NAME"] == "/srv/a+b c.db"


@pytest.mark.parametrize("path", ["/", "/archive/download.csv", "/api/puzzle", "/admin/"])
def test_a_database_that_is_down_gives_503_and_one_line(admin_client, caplog, path):
    def refuse(*arguments):
        raise OperationalError("connection refused\n\tIs the server running?")

    admin_client.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        response = admin_client.get(path)
    assert response.status_code == 503
    assert response["Retry-After"] == "10"
    assert "cannot reach its database" in response.text
    assert ("json" in response["Content-Type"]) == path.startswith("/api/")
    (line,) = caplog.text.splitlines()
    assert line.endswith("The database failed: connection refused")


def test_a_transaction_that_sqlite_is_too_busy_to_begin_leaves_no_cursor_open(client, db, tmp_path):
    client.get("/healthz")  # which loads the site, as a server does before it connects
    path, cursors = tmp_path / "busy.sqlite3", []
    options = database(f"sqlite:///{path}")
    options["OPTIONS"]["timeout"] = 0

    def note_the_cursor(execute, sql, params, many, context):
        cursors.append(context["cursor"])
        return execute(sql, params, many, context)

    with (
        closing(sqlite3.connect(path)) as other,
        closing(ConnectionHandler({"default": options})["default"]) as waiting,
    ):
        other.execute("BEGIN IMMEDIATE")
        with waiting.execute_wrapper(note_the_cursor), pytest.raises(OperationalError):
            waiting.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            cursors[-1].cursor.fetchone()
