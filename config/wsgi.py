import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

# These need Django set up first. `backups` makes each request notice a restore.
from config import backups  # noqa: E402, F401
from puzzles.upkeep import start_upkeep  # noqa: E402

start_upkeep()
