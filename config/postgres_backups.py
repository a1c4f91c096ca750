"""Backups of a PostgreSQL database, made by its own programs while the site runs."""

import os
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

# Waiting for one table while holding another could deadlock with a request, so this starts again.
DROP_TABLES = """
DO $$ DECLARE site_table regclass; BEGIN
  SET LOCAL lock_timeout = 50;
  LOOP BEGIN
    FOR site_table IN SELECT oid FROM pg_class WHERE relkind = 'r' AND pg_table_is_visible(oid)
      AND relname ~ '^(auth|axes|django|puzzles|solver)_'
    LOOP EXECUTE format('DROP TABLE %s CASCADE', site_table); END LOOP;
    EXIT;
  EXCEPTION WHEN lock_not_available OR deadlock_detected THEN PERFORM pg_sleep(0.1);
  END; END LOOP;
END $$
"""


def back_up(target: Path) -> None:
    target.touch(mode=0o600)
    try:
        _run("pg_dump", "--clean", "--if-exists", f"--file={target}")
    except CommandError:
        target.unlink()
        raise


def restore(backup: Path, kept: Path) -> str:
    """Back up to `kept`, replace the site's tables in one transaction, and say what was kept."""
    dump = backup.read_bytes()
    if b"solver_wordlist" not in dump or b"database dump complete" not in dump[-1000:]:
        raise CommandError(f"{backup} is not a whole dump of this site, as `backup` makes.")
    back_up(kept)
    options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run("psql", *options, f"--command={DROP_TABLES}", f"--file={backup}")
    return f"The database as it was is kept in {kept}."


def _run(program: str, *options: str) -> None:
    line, secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
    environment = os.environ | (secrets or {})
    done = subprocess.run([program, *line[1:]], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
