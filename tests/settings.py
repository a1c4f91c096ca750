"""The site's settings, with a data folder that lasts for the run. DATABASE_URL still counts."""

import os
import tempfile

_data = tempfile.TemporaryDirectory()
os.environ["DATA_DIR"] = _data.name
for _name in ("ALLOWED_HOSTS", "DEBUG", "HTTPS", "SEARCH_BUDGET", "TRUSTED_PROXIES"):
    os.environ.pop(_name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SECRET_KEY = "only for tests"  # which seeds the daily boards
RATE_LIMIT = 0
DAILY_BOARD = False
PUZZLE_FEED = WORDNET = ""
