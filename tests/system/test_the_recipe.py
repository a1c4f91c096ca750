"""The manual's ways to deploy, as far as they can be run without Docker or systemd."""

import json
import re
import shlex
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, build_opener

import pytest
import yaml

from tests.support import BOARD
from tests.system.site import ROOT, Visitor, eventually

pytestmark = pytest.mark.system
MANUAL = (ROOT / "docs/deploying.md").read_text().replace("\\\n", "")


def test_a_command_runs_with_the_settings_of_the_service():
    unit = (ROOT / "docs/letterboxed.service").read_text()
    (line,) = re.findall("systemd-run .*", MANUAL)
    settings = re.findall("(?m)^Environment.*", unit)
    assert re.findall(r"-p (\S+)", line) == settings
    assert "Environment=HOME=/var/lib/letterboxed" in settings  # which ProtectHome does not bar


def test_the_container_is_told_its_host_name():
    (line,) = re.findall("docker run .*", MANUAL)
    assert "ALLOWED_HOSTS=boxed.example.org" in line


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")
def test_the_compose_files_site_works_over_https_behind_its_caddy(new_site, tmp_path):
    compose = yaml.safe_load(
        re.sub(r"\$\{DOMAIN.*?\}", "localhost", (ROOT / "compose.yaml").read_text())
    )
    site = new_site(**compose["services"]["site"]["environment"], WEB_CONCURRENCY="1")
    site.environment["ALLOWED_HOSTS"] += ",127.0.0.1"  # by which `start` sees that it is up
    site.start()
    site.add_staff()
    assert site.run("probe") == "ok\n"
    assert "no issues" in site.run("check", "--deploy")
    *_, name, _, upstream = shlex.split(compose["services"]["caddy"]["command"])
    assert upstream == "site:8000"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # That command as a file, which can keep to loopback and to a certificate of its own.
    options = "admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"
    lines = [
        "{",
        *options,
        "}",
        f"{name}:{port} {{",
        "bind 127.0.0.1",
        f"reverse_proxy {site.address}",
        "}",
    ]
    (tmp_path / "Caddyfile").write_text("\n".join(lines))
    with subprocess.Popen(
        [shutil.which("caddy"), "run"], cwd=tmp_path, env={"HOME": tmp_path}
    ) as caddy:
        try:
            eventually(lambda: any(tmp_path.rglob("localhost.crt")))
            trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
            site.address, visitor = f"https://localhost:{port}", Visitor(site)
            visitor.opener = build_opener(
                HTTPSHandler(context=trust), HTTPCookieProcessor(CookieJar()), ProxyHandler({})
            )
            visitor.opener.addheaders = [("Origin", site.address)]
            eventually(lambda: is_served(visitor))
            assert (
                "Saved" in visitor.log_in().post("/admin/puzzles/puzzle/today/", puzzle=BOARD).text
            )
            assert json.loads(visitor.get("/api/puzzle").text)["board"] == BOARD
        finally:
            caddy.terminate()


def is_served(visitor):
    with suppress(OSError):
        return visitor.get("/healthz").text == "ok"
