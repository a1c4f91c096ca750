"""gunicorn reads this by itself in a checkout, so that `gunicorn config.wsgi` is enough."""

from config.serving import *  # noqa: F403
