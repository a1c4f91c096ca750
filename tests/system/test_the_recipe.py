"""The manual's ways to deploy, as far as they can be run without Docker or systemd."""

import json
import os
import re
import shutil
import ssl
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, build_opener

import pytest

from tests.support import BOARD
from tests.system.site import ROOT, Visitor, eventually, free_port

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


def test_the_service_keeps_trying_while_its_database_is_away():
    unit = (ROOT / "docs/letterboxed.service").read_text().partition("[Service]")
    assert "StartLimitIntervalSec=0" in unit[0]
    assert "RestartSec=5" in unit[2]


def composed(settings, folder):
    """Return the recipe as Compose itself reads it with these settings. That needs no Docker."""
    if not (compose := shutil.which("docker-compose")):
        pytest.skip("needs docker-compose")
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / "site.env").write_text(settings)
    line = [compose, "config", "--format=json"]
    done = subprocess.run(line, cwd=folder, env={"HOME": folder}, capture_output=True, text=True)
    assert done.stderr == ""  # where a warning would show part of a secret
    return json.loads(done.stdout.replace("$$", "$"))  # as it writes a literal dollar


def test_compose_takes_the_settings_as_they_are_written_but_for_the_port(tmp_path):
    url = "postgres://boxed:pa$word${x@db/boxed"
    settings = f"ALLOWED_HOSTS=a.test,b.test\nPORT=9000\nDATABASE_URL={url}\n"
    compose = composed(settings, tmp_path)
    environment = compose["services"]["site"]["environment"]
    assert environment["DATABASE_URL"] == url
    assert environment["ALLOWED_HOSTS"] == "a.test,b.test"
    assert f"site:{environment['PORT']}" in compose["services"]["caddy"]["command"][-1]
    assert compose["networks"]["default"]["enable_ipv6"]


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")
@pytest.mark.parametrize("names", ["a.test,b.test", "a.test, b.test", "a.test b.test"])
def test_caddy_is_told_every_name(tmp_path, names):
    caddy = composed(f"ALLOWED_HOSTS={names}\n", tmp_path)["services"]["caddy"]
    line = [part.replace("caddy run", "caddy adapt") for part in caddy["command"]]
    environment = caddy["environment"] | {"PATH": os.environ["PATH"]}
    plan = json.loads(subprocess.check_output(line, cwd=tmp_path, env=environment))
    (server,) = plan["apps"]["http"]["servers"].values()
    assert server["listen"] == [":443"]
    assert server["routes"][0]["match"] == [{"host": ["a.test", "b.test"]}]


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_under_a_path_the_manuals_nginx_serves_robots_txt_at_the_root(new_site, tmp_path):
    site = new_site(SCRIPT_NAME="/boxed", WEB_CONCURRENCY="1").start()
    server, locations = re.findall("(?s)```nginx\n(.*?)```", MANUAL)
    server = re.sub(r"(?s)location / \{.*?\}", locations, server)
    port = free_port()
    server = server.replace("listen 80", f"listen 127.0.0.1:{port}")
    server = server.replace("http://127.0.0.1:8000", site.address)
    folders = (
        f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {} "
        f"http {{ access_log off; {' '.join(folders)} {server} }}"
    )
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            site.address = f"http://127.0.0.1:{port}"
            eventually(lambda: is_served(Visitor(site), "/boxed/healthz"))
            assert f"{site.address}/boxed/sitemap.xml" in Visitor(site).get("/robots.txt").text
        finally:
            nginx.terminate()


def test_an_idle_connection_stays_open_for_a_proxy_to_use_again(new_site):
    site = new_site(WEB_CONCURRENCY="1").start()
    with closing(HTTPConnection(site.address.removeprefix("http://"))) as proxy:
        for pause in (4, 0):  # gunicorn by itself closes one after two seconds
            proxy.request("GET", "/healthz")
            assert proxy.getresponse().read() == b"ok"
            time.sleep(pause)


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")
def test_the_compose_files_site_works_over_https_behind_its_caddy(new_site, tmp_path):
    compose = composed("ALLOWED_HOSTS=localhost,127.0.0.1\n", tmp_path)
    environment = compose["services"]["site"]["environment"]
    del environment["PORT"]  # the test's site has a free one
    site = new_site(**environment, WEB_CONCURRENCY="1")
    site.start()
    site.add_staff()
    assert site.run("probe") == "ok\n"
    assert "no issues" in site.run("check", "--deploy")
    port = free_port()
    # Like the recipe's own file, but this one keeps to loopback and to a certificate of its own.
    options = "admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"
    lines = [
        "{",
        *options,
        "}",
        f"localhost:{port} {{",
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
            for _ in range(3):  # as if the login had run out
                upload = visitor.post("/admin/puzzles/puzzle/add/", uploads=bytes(30_000_000))
                assert upload.status == 200
                assert "Log in" in upload.text
            assert (
                "Saved" in visitor.log_in().post("/admin/puzzles/puzzle/today/", puzzle=BOARD).text
            )
            assert json.loads(visitor.get("/api/puzzle").text)["board"] == BOARD
        finally:
            caddy.terminate()


def is_served(visitor, path="/healthz"):
    with suppress(OSError):
        return visitor.get(path).text == "ok"
