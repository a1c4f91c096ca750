import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

# These need Django set up first. `backups` makes each request notice a restore.
from config import backups  # noqa: E402, F401
from puzzles.upkeep import start_upkeep  # noqa: E402

# A request gives way to a busy thread at each query, and by default would wait 5 ms each time.
sys.setswitchinterval(0.0005)
gc.freeze()  # or a full collection would walk all the code, and workers would stop sharing it
start_upkeep()
