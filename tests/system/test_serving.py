import os
import re
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.system.site import ROOT, Visitor

pytestmark = pytest.mark.system


@pytest.mark.parametrize("way", [[], ["-c", "python:config.serving"]])
def test_gunicorn_as_documented_is_not_held_up_by_an_idle_connection(new_site, way):
    site = new_site(PYTHONPATH=str(ROOT), WEB_CONCURRENCY="1")
    site.run("setup")
    if not way:  # as if it were started in the checkout
        (site.folder / "gunicorn.conf.py").symlink_to(ROOT / "gunicorn.conf.py")
    site.start(line=[sys.executable, "-m", "gunicorn", *way, "config.wsgi"])
    with socket.create_connection(("127.0.0.1", int(site.environment["PORT"]))):
        assert Visitor(site).get("/healthz").text == "ok"
    assert "gthread" in site.log
    assert "TIMEOUT" not in site.log


def test_the_manuals_gunicorn_line_keeps_to_loopback_and_takes_an_empty_setting(new_site):
    (line,) = re.findall(".* gunicorn -c .*", (ROOT / "docs/deploying.md").read_text())
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    site = new_site(PYTHONPATH=str(ROOT), PATH=path, WEB_CONCURRENCY="")
    site.run("setup")
    site.start(line=["sh", "-c", f"exec env {line}"])
    assert f"Listening at: {site.address} " in site.log


def test_head_gets_the_headers_and_logs_nothing(new_site):
    site = new_site().start()
    connection = HTTPConnection(site.address.removeprefix("http://"))
    for path in ("/", "/archive/download.csv", "/static/site.css", "/healthz"):
        connection.request("HEAD", path)
        response = connection.getresponse()
        assert response.status == 200
        assert response.read() == b""
    assert response.headers["Content-Length"] == "2"
    assert "WARNING" not in site.log


def test_under_a_path_prefix_every_link_works_and_the_probe_finds_the_site(new_site):
    site = new_site(SCRIPT_NAME="/boxed", DAILY_BOARD="on", PYTHONPATH=str(ROOT))
    probe = [*site.command, "probe"]
    assert subprocess.run(probe, env=site.environment, cwd=site.folder).returncode == 1
    origin, site.address = site.address, f"{site.address}/boxed"
    visitor = Visitor(site.start())
    site.add_staff()
    visitor.log_in()
    pages = ["/", "/play/", "/archive/", "/make/?seed=1", "/admin/", "/service-worker.js"]
    text = " ".join(visitor.get(page).text for page in [*pages, "/manifest.json"])
    assert "no such route" in visitor.get("/api/absent").text
    site.address = origin
    paths = set(re.findall(r'"(/(?!>)[^"#?]*)', text)) - {"/boxed/admin/logout/", "/boxed/sketch/"}
    paths = {path.replace("SIDES", "mna-leu-xdw-pig") for path in paths}  # as a script does
    assert len(paths) > 40
    assert {path for path in paths if visitor.get(path).status != 200} == set()
    assert subprocess.run(probe, env=site.environment, cwd=site.folder).returncode == 0
