"""A start that fails says why and what to do, in one line."""

import resource
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import OperationalError, connection

from config.cli import explain_failure
from tests.config.test_upgrading import dump_of, load
from tests.support import manage

ROOT = Path(__file__).parents[2]


def the_line(process):
    assert process.returncode == 1
    (line,) = process.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        *(
            (name, "perhaps", "must")
            for name in ("DEBUG", "RATE_LIMIT", "TRUSTED_PROXIES", "DATABASE_URL")
        ),
        ("PORT", "70000", "from 1 to 65535"),
        ("DATABASE_URL", "postgres://me:hunter/2@localhost/db", "write / as %2F"),
        ("DATABASE_URL", "postgres://me:12/hunter@localhost/db", "write / as %2F"),
        ("DATABASE_URL", "postgres://me:hunter#2@localhost/db", "# as %23"),
        ("DATABASE_URL", "sqlite://db.sqlite3", "sqlite:///db.sqlite3"),
        ("PUZZLE_FEED", "https://me:hunter@localhost/", "no user name"),
        ("PUZZLE_FEED_SINCE", "January", "a date like 2019-01-06"),
        ("PUZZLE_FEED_SINCE", "2019-01-06", "needs a PUZZLE_FEED that has {date}"),
        ("DATA_DIR", "/dev/null/data", "choose another DATA_DIR"),
    ],
)
def test_a_malformed_setting(tmp_path, name, value, cure):
    line = the_line(manage(tmp_path, "check", **{name: value}))
    assert name in line
    assert cure in line
    assert "hunter" not in line


@pytest.mark.parametrize("arguments", [["refresh"], ["solve", "ab-cd"], ["import_puzzles", "a"]])
def test_a_command_before_setup(tmp_path, arguments):
    assert "Has `setup` been run?" in the_line(manage(tmp_path, *arguments, "-v0"))


@pytest.mark.parametrize(("command", "installed"), [(["setup"], False), (["solve", "ab-cd"], True)])
def test_postgresql_is_down(tmp_path, command, installed):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        url = f"postgres://me:hunter%2F2@127.0.0.1:{closed.getsockname()[1]}/db"
        line = the_line(manage(tmp_path, *command, installed=installed, DATABASE_URL=url))
    assert "Start it, or correct DATABASE_URL" in line
    assert "hunter" not in line


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_our_commands_and_says_how_to_see_djangos(tmp_path, arguments):
    listing = manage(tmp_path, *arguments, installed=True).stdout
    assert {"serve", "solve", "import_words"} <= set(listing.split())
    assert "makemigrations" not in listing
    assert "help` also lists Django's commands" in listing
    assert not (tmp_path / "db.sqlite3").exists()


def test_the_help_command_lists_djangos_too(tmp_path):
    assert {"solve", "makemigrations"} <= set(manage(tmp_path, "help").stdout.split())


def test_the_port_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = manage(tmp_path, "serve", PORT=str(taken.getsockname()[1]))
    assert "Choose another PORT" in the_line(process)


@pytest.mark.parametrize("room", [0, 10_000])
def test_there_is_no_room(tmp_path, room):
    process = subprocess.run(
        [sys.executable, "-B", "manage.py", "setup"],
        env={"DATA_DIR": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert "is full. Free some space" in the_line(process)


def test_make_refuses_an_old_python_before_it_makes_a_venv(tmp_path):
    old = tmp_path / "python"
    old.write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o700)
    line = ["make", "-f", ROOT / "Makefile", "python", f"PYTHON={old}"]
    process = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert "is not Python 3.11 or later" in process.stderr
    assert not (tmp_path / ".venv").exists()


def test_solve_needs_no_fcntl_and_never_looks_at_wordnet(tmp_path):
    (tmp_path / "fcntl.py").write_text("raise ModuleNotFoundError('fcntl')")
    code = "import sys; sys.modules['fcntl'] = None; from config.cli import main; main()"
    environment = {"DATA_DIR": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    line = [sys.executable, "-c", code, "solve", "tia-hrl-gec-mwp"]
    assert b"PAPERWEIGHT" in subprocess.check_output(line, env=environment)
    assert not (tmp_path / "meanings").exists()


def test_an_ascii_locale_gets_an_accented_entry_escaped_and_a_pipe_no_progress_bar(tmp_path):
    load(tmp_path, dump_of(4))  # whose lists are small
    (tmp_path / "words").write_text("wax\ngem\nÉcole", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = manage(tmp_path, "import_words", "new", tmp_path / "words", installed=True, **ascii_only)
    assert done.returncode == 0
    assert done.stderr == ""
    assert "\\xc9cole" in done.stdout


def test_importing_the_application_starts_no_thread(tmp_path):
    program = "import threading, config.wsgi; print(threading.active_count())"
    environment = {"DATA_DIR": str(tmp_path)}
    line = [sys.executable, "-c", program]
    assert subprocess.check_output(line, cwd=ROOT, env=environment, text=True) == "1\n"


def test_a_locked_sqlite_is_not_blamed_on_the_disk(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    assert "locked by another process" in explain_failure(OperationalError("database is locked"))
