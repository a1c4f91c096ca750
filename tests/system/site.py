"""A real site on loopback, with a data folder and a database of its own."""

import os
import re
import resource
import shutil
import socket
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PASSWORD = "only for tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    def __init__(self, folder, command=MANAGE, seed=None, **environment):
        """`seed` is a data folder to start from, which saves setting up from nothing."""
        port = free_port()
        folder.mkdir(exist_ok=True)
        if seed:
            shutil.copytree(seed, folder / "data", ignore=shutil.ignore_patterns("secret-key"))
        self.folder, self.command, self.address = folder, command, f"http://127.0.0.1:{port}"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DATA_DIR": "data",  # relative, which must mean the same to the server and the commands
            "PORT": str(port),
            "RATE_LIMIT": "0",
            "DAILY_BOARD": "off",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
            **environment,
        }
        self.server = None

    def spawn(self, *arguments, **options):
        line = [*self.command, *map(str, arguments)]
        return subprocess.Popen(line, env=self.environment, cwd=self.folder, text=True, **options)

    def run(self, *arguments):
        process = self.spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate(timeout=120)
        assert process.returncode == 0, errors
        return output

    def import_words(self, name, words):
        (self.folder / "words.txt").write_text(words.replace(" ", "\n"))
        self.run("import_words", name, "words.txt")

    def shell(self, code):
        imports = "from puzzles.models import *; from solver.models import *"
        return self.run("shell", "-v0", "-c", f"{imports}\n{code}")

    def add_staff(self):
        self.run("createsuperuser", "--noinput", "--username=staff", "--email=")

    def start(self, memory_cap=None, line=None, **options):
        """`line` is a command line to run in place of `serve`."""
        with (self.folder / "log").open("w") as log:
            options |= {"env": self.environment, "cwd": self.folder, "stdout": log, "stderr": log}
            self.server = subprocess.Popen(line or [*self.command, "serve"], **options)
        if memory_cap:
            resource.prlimit(self.server.pid, resource.RLIMIT_DATA, (memory_cap, memory_cap))
        for _ in range(600):
            assert self.server.poll() is None, self.log
            try:
                Visitor(self).get("/healthz")
            except OSError:
                time.sleep(0.1)
            else:
                return self
        raise AssertionError(self.log)

    def stop(self):
        if self.server:
            self.server.terminate()
            self.server.wait(60)

    @property
    def log(self):
        return (self.folder / "log").read_text()


def eventually(condition):
    """For what the server does in its own time. The limit only keeps a failure from hanging."""
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("It never happened.")


class Reply(NamedTuple):
    status: int
    text: str


class Visitor:
    def __init__(self, site):
        self.site = site
        self.opener = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))

    def get(self, path, **parameters):
        query = f"?{urlencode(parameters)}" if parameters else ""
        return self._open(Request(self.site.address + path + query))

    def post(self, path, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', self.get("/").text)[1]
        for name, value in fields.items():
            if isinstance(value, bytes):
                fields[name] = SimpleUploadedFile("upload", value)
        body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": token, **fields})
        return self._open(
            Request(self.site.address + path, body, {"Content-Type": MULTIPART_CONTENT})
        )

    def log_in(self):
        assert "Log out" in self.post("/admin/login/", username="staff", password=PASSWORD).text
        return self

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return Reply(response.status, response.read().decode(errors="replace"))
