"""The installed `letterboxed` command: `manage.py`, but it does its own set-up."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import DatabaseError

# These set up by themselves, or must see the database as it is.
NO_SETUP = {"backup", "check", "migrate", "restore", "serve", "setup", "showmigrations"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        django.setup()
        if command in get_commands().keys() - NO_SETUP and "--help" not in sys.argv:
            call_command("setup", verbosity=0, static=command == "runserver")
    except (ImproperlyConfigured, DatabaseError) as error:
        sys.exit(f"letterboxed: {error}")
    execute_from_command_line()
