"""The entry point of `manage.py` and `letterboxed`, and the one line that explains a failure."""

import errno
import io
import os
import sys
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

OWN_APPS = ("config", "puzzles", "solver")
# These commands set up by themselves, or must see the database as it is.
NO_SETUP = {"backup", "check", "migrate", "probe", "restore", "serve", "setup", "showmigrations"}

ROOM_WANTED = 256 * 1024
FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NOT_SET_UP = ("no such table", "no such column", "has no column")
UNDEFINED = ("42P01", "42703")  # PostgreSQL's codes for a table and a column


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


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def explain_failure(error: Exception) -> str:
    said = first_line(error)
    if isinstance(error, DatabaseError):
        return _explain_database_error(error, said)
    if isinstance(error, OSError):
        if error.errno in FULL:
            return explain_folder_error(settings.DATA_DIR, error)
        return _data_folder_problem() or f"{said}."
    return f"{said}."


def try_writing(folder: Path) -> OSError | None:
    """Write a scratch file in the folder, and return the error if that fails."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(ROOM_WANTED))
    except OSError as error:
        return error
    return None


def explain_folder_error(folder: Path, error: OSError) -> str:
    if error.errno in FULL:
        return (
            f"The disk of DATA_DIR, {folder}, is full. Free some space, or choose another DATA_DIR."
        )
    return (
        f"DATA_DIR, {folder}, cannot be written to: {error.strerror}. "
        "Give this user the right to, or choose another DATA_DIR."
    )


def _data_folder_problem() -> str:
    error = try_writing(settings.DATA_DIR)
    return explain_folder_error(settings.DATA_DIR, error) if error else ""


def _explain_database_error(error: DatabaseError, said: str) -> str:
    code = getattr(error.__cause__, "sqlstate", None)
    if code in UNDEFINED or any(words in said for words in NOT_SET_UP):
        return f"The database said: {said}. Has `setup` been run?"
    if connection.vendor == "postgresql":
        if code:
            return f"PostgreSQL said: {said}."
        return f"PostgreSQL cannot be reached: {said}. Start it, or correct DATABASE_URL."
    path = connection.settings_dict["NAME"]
    if "malformed" in said or "not a database" in said:
        return f"The database {path} is damaged: {said}. Use `restore` with a backup."
    if "full" in said:
        return explain_folder_error(settings.DATA_DIR, OSError(errno.ENOSPC, said))
    if "locked" in said:
        return f"The database {path} is locked by another process that is writing. Try again."
    cure = "Check that it and its folder can be written to, and that the disk has room."
    return _data_folder_problem() or f"The database {path} said: {said}. {cure}"
