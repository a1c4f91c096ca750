import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support import command, import_puzzle

DOCUMENT = Path(__file__).parent.parent / "docs/commands.md"


def test_each_example_prints_what_the_manual_shows(client, english, set_clock):
    set_clock("2025-03-10T12:00Z")
    blocks = re.findall(r"```console\n\$ (.*?)\n(.*?)```", DOCUMENT.read_text(), re.DOTALL)
    assert len(blocks) >= 11
    for line, shown in blocks:
        if "/api/puzzle" in line:  # from here on, the manual has an official puzzle
            import_puzzle()
        program, *arguments = shlex.split(line)
        if program == "curl":
            reply = client.get(arguments[0].removeprefix("http://127.0.0.1:8000"))
            assert reply.json() == json.loads(shown)
        else:
            assert command(*arguments) == shown


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/search.md"])
def test_the_examples_in_python_are_true(page):
    outcome = doctest.testfile(str(DOCUMENT.parents[1] / page), module_relative=False)
    assert outcome.failed == 0
    assert outcome.attempted > 1


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    root = DOCUMENT.parents[1]
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        for path, place in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            headings = re.findall("(?m)^#+ (.*)", (page.parent / (path or page.name)).read_text())
            places = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert place in ["", *places], page
