import re
import subprocess
import sys

import pytest

from tests.system.site import ROOT, Visitor

pytestmark = pytest.mark.system


def test_the_installed_command_works_anywhere_with_no_setup(new_site, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet", f"--python={tmp_path / 'venv'}"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    for package in (wheel, f"git+{ROOT.as_uri()}"):
        subprocess.run([*pip, "install", "--no-compile", package], check=True)
        check_library(tmp_path / "venv/bin/python", tmp_path / "elsewhere")
        check(new_site(command=[tmp_path / "venv/bin/letterboxed"], DATA_DIR=""))
        subprocess.run([*pip, "uninstall", "--yes", "letterboxed"], check=True)


def check_library(python, folder):
    """The library loads no Django, leaves no file behind, and has its types."""
    folder.mkdir(exist_ok=True)
    program = (
        "import letterboxed, sys\n"
        "best = letterboxed.solve('tia hrl gec mwp').best\n"
        "print(best and best.words[0], 'django' in sys.modules)"
    )
    options = {"cwd": folder, "env": {"HOME": str(folder)}, "text": True}
    assert subprocess.check_output([python, "-c", program], **options) == "paperweight False\n"
    assert list(folder.iterdir()) == []
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=/dev/null"]
    subprocess.check_call([*mypy, f"--python-executable={python}", "-c", program], **options)


def check(site):
    assert "PAPERWEIGHT" in site.run("solve", "tia-hrl-gec-mwp")
    assert (site.folder / ".local/share/letterboxed/secret-key").exists()
    assert "GEESE (see goose)" in site.run("define", "geese")
    site.add_staff()
    visitor = Visitor(site.start()).log_in()
    for page in (
        visitor.post("/", sides="tia hrl gec mwp"),
        visitor.get("/admin/solver/wordlist/add/"),
    ):
        styles = re.findall(r'href="(/static/[^"]+\.css)"', page.text)
        assert {visitor.get(style).status for style in styles} == {200}
    site.stop()
