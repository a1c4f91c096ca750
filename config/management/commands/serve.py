import os
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from solver.lexicons import lexicon_of
from solver.models import WordList
from solver.wordlists import built_in_lexicon


class Command(BaseCommand):
    help = "Set up, then serve the site with gunicorn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, host: str, **options: Any) -> None:
        check_port(host)
        call_command("setup", verbosity=options["verbosity"])
        built_in_lexicon()  # now, so that no visitor waits for these indexes
        for word_list in WordList.objects.filter(is_default=True):
            lexicon_of(word_list)
        address = f"[{host}]:{settings.PORT}" if ":" in host else f"{host}:{settings.PORT}"
        self.stdout.write(f"Starting on http://{address}{settings.SCRIPT_NAME}/")
        self.stdout.flush()
        # With --preload, the workers share the memory of the code.
        arguments = ["-c", "python:config.serving", f"--bind={address}", "--preload", "config.wsgi"]
        if not settings.INSTALLED:  # gunicorn must find a checkout from any folder
            folders = filter(None, [str(settings.BASE_DIR), os.getenv("PYTHONPATH")])
            os.environ["PYTHONPATH"] = os.pathsep.join(folders)
        # gunicorn fails on an empty one.
        os.environ["WEB_CONCURRENCY"] = str(settings.WEB_CONCURRENCY)
        # Otherwise glibc keeps, for every thread, as much memory as its largest search took.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        os.execv(sys.executable, [sys.executable, "-m", "gunicorn", *arguments])


def check_port(host: str) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, settings.PORT), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise CommandError(
            f"Cannot listen on {host}:{settings.PORT}: {cause}. Choose another PORT or --host."
        ) from None
