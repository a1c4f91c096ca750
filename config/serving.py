"""gunicorn's settings, for `serve` and for `gunicorn -c python:config.serving config.wsgi`."""

import gc
import sys

from config import settings

bind = f"127.0.0.1:{settings.PORT}"  # given PORT, gunicorn would listen on every address
workers = settings.WEB_CONCURRENCY
threads = 10  # one for a costly search, seven that may wait their turn, and two for cheap pages
# Caddy reuses an idle connection for 120 seconds, and must be the one to close it.
keepalive = 130
limit_request_line = 8190  # above the site's own limit, which explains itself
control_socket_disable = True


def pre_fork(server: object, worker: object) -> None:
    # A full collection would otherwise walk all the code, and the workers would stop sharing it.
    gc.freeze()


def post_worker_init(worker: object) -> None:
    """Start each worker's upkeep, now that the worker has loaded Django."""
    from puzzles.upkeep import start_upkeep

    gc.freeze()  # without --preload, the code has only just been loaded
    # A request gives way to a busy thread at each query, and by default would wait 5 ms each time.
    sys.setswitchinterval(0.0005)
    start_upkeep()
