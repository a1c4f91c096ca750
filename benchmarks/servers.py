"""A checkout with a data folder of its own: its commands, and its server on loopback."""

import http.client
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

WORKERS = 2


class Server(NamedTuple):
    pid: int

    def largest_worker_megabytes(self) -> float:
        """Return the most memory that a worker has had, with what it shares counted in full."""
        workers = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        statuses = "".join(Path(f"/proc/{worker}/status").read_text() for worker in workers)
        return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024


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
    def serving(self, **settings: str) -> Iterator[Server]:
        line = [sys.executable, "manage.py", "serve"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            line, cwd=self.root, env=self.environment | settings, stdout=quiet, stderr=quiet
        ) as server:
            try:
                for _ in range(300):
                    with suppress(OSError):
                        self.get("/healthz")
                        break
                    time.sleep(0.1)
                yield Server(server.pid)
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
