"""gunicorn's settings, for `serve` and for `gunicorn -c python:config.serving config.wsgi`."""

from config import settings

bind = f"127.0.0.1:{settings.PORT}"  # given PORT, gunicorn would listen on every address
workers = settings.WEB_CONCURRENCY
threads = 10  # one for a costly search, seven that may wait their turn, and two for cheap pages
# Caddy reuses an idle connection for 120 seconds, and must be the one to close it.
keepalive = 130
limit_request_line = 8190  # above the site's own limit, which explains itself
control_socket_disable = True
