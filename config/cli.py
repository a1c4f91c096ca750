"""`manage.py`, and the installed `letterboxed` command, which does its own set-up."""

import os
import subprocess
import sys
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import DatabaseError, connection

from config.failures import explain

# These set up by themselves, or must see the database as it is.
NO_SETUP = {"backup", "check", "migrate", "restore", "serve", "setup", "showmigrations"}
LEAN = {"make", "solve"}
ROOT = Path(__file__).parent.parent


def main() -> None:
    run(sets_up=True)


def run(*, sets_up: bool) -> None:
    """A failure of the machine or of a setting ends with one line, unless --traceback is given."""
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    module = "config.lean_settings" if command in LEAN else "config.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", module)
    try:
        if not any(argument.startswith(("--settings", "--pythonpath")) for argument in sys.argv):
            django.setup()  # first, as Django would put off a bad setting until it is used
            if sets_up and command in get_commands().keys() - NO_SETUP and "--help" not in sys.argv:
                _set_up(command)
        execute_from_command_line()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"letterboxed: {explain(error)}")


def _set_up(command: str) -> None:
    if command not in LEAN:
        call_command("setup", verbosity=0, static=command == "runserver")
    elif not _is_set_up():
        # In a process of its own, as this one has not loaded the other apps.
        line = [sys.executable, "-P", "-c", "from config.cli import main; main()"]
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONPATH": str(ROOT),
        }
        setup = subprocess.run([*line, "setup", "--no-static", "-v0"], env=environment)
        if setup.returncode:
            sys.exit(setup.returncode)


def _is_set_up() -> bool:
    """By the names of the migrations, since loading them is slow."""
    wanted = {
        (path.parts[-3], path.stem)
        for app in ("puzzles", "solver")
        for path in ROOT.glob(f"{app}/migrations/0*.py")
    }
    try:
        with connection.cursor() as cursor:
            # There is a milestone once the built-in list has been loaded.
            cursor.execute("SELECT app, m.name FROM django_migrations m, solver_milestone")
            return wanted <= set(cursor.fetchall())
    except DatabaseError:
        return False
