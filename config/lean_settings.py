"""For the commands that only search. Loading the admin would take longer than all they do."""

from config.settings import *  # noqa: F403

INSTALLED_APPS = ["config", "puzzles", "solver"]
