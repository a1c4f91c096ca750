import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command


class Command(BaseCommand):
    help = "Set up, then serve the site with gunicorn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, host: str, **options: Any) -> None:
        call_command("setup", verbosity=options["verbosity"])
        address = f"[{host}]:{settings.PORT}" if ":" in host else f"{host}:{settings.PORT}"
        self.stdout.write(f"Starting on http://{address}/")
        self.stdout.flush()
        arguments = [
            f"--bind={address}",
            f"--pythonpath={settings.PACKAGE_DIR.parent}",
            f"--workers={settings.WEB_CONCURRENCY}",
            "--threads=2",  # with threads, a browser's idle connection does not hold a worker
            "--preload",  # the workers share one index of the default list
            "--limit-request-line=8190",  # above the site's own limit, which explains itself
            "--no-control-socket",
            "config.wsgi",
        ]
        os.execv(sys.executable, [sys.executable, "-m", "gunicorn", *arguments])
