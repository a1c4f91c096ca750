"""The entry point of `manage.py` and of the installed `letterboxed` command."""

import io
import os
import sys

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from config.failures import explain_failure

OWN_APPS = ("config", "puzzles", "solver")
# These commands set up by themselves, or must see the database as it is.
NO_SETUP = {"backup", "check", "migrate", "probe", "restore", "serve", "setup", "showmigrations"}


def main(*, sets_up: bool = True) -> None:
    """Run a command. A bad setting or a failure of the machine ends it with one line."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):  # the locale may lack a word's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    try:
        if not any(argument.startswith(("--settings", "--pythonpath")) for argument in sys.argv):
            django.setup()  # first, as Django would put off a bad setting until it is used
            if command in ("--help", "-h"):
                print(_help_text())
                return
            needs_setup = command in management.get_commands().keys() - NO_SETUP
            if sets_up and needs_setup and "--help" not in sys.argv:
                management.call_command("setup", verbosity=0, static=command == "runserver")
        management.execute_from_command_line()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"letterboxed: {explain_failure(error)}")


def _help_text() -> str:
    program = "letterboxed" if settings.INSTALLED else "manage.py"
    commands = "".join(
        f"  {name:16}{management.load_command_class(app, name).help}\n"
        for name, app in sorted(management.get_commands().items())
        if app in OWN_APPS
    )
    return (
        f"Usage: {program} COMMAND [OPTIONS]\n\n{commands}\n"
        f"`{program} COMMAND --help` gives a command's options.\n"
        f"`{program} help` also lists Django's commands, such as createsuperuser."
    )
