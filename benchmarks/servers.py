"""A checkout with a data folder of its own: its commands, and its server on loopback."""

import http.client
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WORKERS = 2


class Checkout:
    def __init__(self, root: Path, data: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.root = root
        self.environment = {
            "PATH": os.environ["PATH"],
            "DATA_DIR": str(data),
            "PYTHONPYCACHEPREFIX": str(data / "bytecode"),
            "PORT": str(self.port),
            "RATE_LIMIT": "1000000",  # counted, but never reached
            "WEB_CONCURRENCY": str(WORKERS),
            "DAILY_BOARD": "off",
        }

    def python(self, *arguments: object) -> str:
        line = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(line, cwd=self.root, env=self.environment, text=True)

    def command(self, *arguments: object) -> str:
        """Run a command as the installed `letterboxed` does."""
        return self.python("-c", "from config.cli import main; main()", *arguments, "-v0")

    def shell(self, code: str) -> str:
        return self.command(
            "shell", "-c", f"from puzzles.models import *\nfrom solver.models import *\n{code}"
        )

    @contextmanager
    def serving(self) -> Iterator[None]:
        line = [sys.executable, "manage.py", "serve"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            line, cwd=self.root, env=self.environment, stdout=quiet, stderr=quiet
        ) as server:
            try:
                for _ in range(300):
                    with suppress(OSError):
                        self.get("/healthz")
                        break
                    time.sleep(0.1)
                yield
            finally:
                server.terminate()

    def get(self, address: str, encoding: str = "gzip") -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request("GET", address, headers={"Accept-Encoding": encoding})
            response = connection.getresponse()
            if response.status != 200:
                raise RuntimeError(f"{address} gave {response.status}")
            return response.read()
        finally:
            connection.close()
