"""Explaining a failure of the disk or the database in one line, with its cause and its cure."""

import errno
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

ROOM_WANTED = 256 * 1024
FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NOT_SET_UP = ("no such table", "no such column", "has no column")
UNDEFINED = ("42P01", "42703")  # PostgreSQL's codes for a table and a column


def explain_failure(error: Exception) -> str:
    said = str(error).strip().partition("\n")[0].rstrip(".")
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
    cure = "Check that it and its folder can be written to, and that the disk has room."
    return _data_folder_problem() or f"The database {path} said: {said}. {cure}"
