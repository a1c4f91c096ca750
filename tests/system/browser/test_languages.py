"""Debian's Spanish, German and French lists, and made-up Russian and Greek ones."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from solver.engine.languages import LANGUAGES, in_capitals
from tests.solver.engine import brute_force
from tests.support import made_up_words
from tests.system.browser.steps import assert_accessible, middle_of, press
from tests.system.site import Site

pytestmark = pytest.mark.system
DEBIAN = {"es": "spanish", "de": "ngerman", "fr": "french"}
# A word that puts the language's own letters on the board.
VOCABULARY = {"es": "compañero", "de": "frühstück", "fr": "français"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, seed):
    site = Site(tmp_path_factory.mktemp("languages"), seed=seed).start()
    yield site
    site.stop()


@pytest.fixture(scope="module", params=[*DEBIAN, "ru", "el"])
def word_list(request, site):
    """The language of a list that is named by its code, and the lines of its file."""
    code = request.param
    path = Path("/usr/share/dict", DEBIAN[code]) if code in DEBIAN else site.folder / code
    if code not in DEBIAN:
        path.write_text("\n".join(made_up_words(code, 30_000)), "utf-8")
    elif not path.exists():
        pytest.skip(f"Debian's w{path.name} is not installed")
    site.run("import_words", code, path, "--language", code)
    return LANGUAGES[code], path.read_text("utf-8").splitlines()


def test_answers_equal_the_oracles(site, word_list):
    language, lines = word_list
    words = {language.fold(line) for line in lines if line.islower() or language.code == "de"}
    options = ["--list", language.code, "--json"]
    vocabulary = f"--vocabulary={VOCABULARY.get(language.code, '')}"
    for line in site.run("make", "--count=3", "--seed=1", vocabulary, *options).splitlines():
        board = json.loads(line)["board"]
        fitting = [word for word in words if len(word) > 2 and not word.strip(board)]
        playable = [word for word in fitting if brute_force.playable(word, board.split("-"))]
        found = json.loads(site.run("solve", board, "--limit=1000", "--order=shortest", *options))
        expected = brute_force.fewest_answers(playable, board.split("-"))
        expected.sort(key=lambda chain: (len("".join(chain)), chain))
        assert found["total"] == len(expected) > 0
        assert [tuple(answer["words"]) for answer in found["answers"]] == expected[:1000]


def test_a_made_board_is_played_to_the_end_and_kept(open_page, word_list):
    language, _ = word_list
    page = open_page(360)
    page.goto("/make/")
    page.get_by_text("For a class").click()
    page.get_by_label("The vocabulary").fill(VOCABULARY.get(language.code, ""))
    page.get_by_label("Word list").select_option(language.code)
    press(page, "Make it")
    key = page.locator("#keys b").text_content()
    *firsts, last = key.partition("★")[0].lower().split()
    assert_accessible(page)
    press(page, "Play it", "link")
    page.locator(".has-script #word").focus()
    for word in firsts:
        page.keyboard.type(f"{in_capitals(word)}\n")
    page.reload()
    page.locator(".box").scroll_into_view_if_needed()
    for letter in language.fold(last)[bool(firsts) :]:
        page.mouse.click(**middle_of(page, letter))
    page.locator("#enter").click()
    expect(page.locator("#result")).to_contain_text("Solved in")
    expect(page.locator("#collection li")).to_contain_text(in_capitals(" ".join([*firsts, last])))
    press(page, "Share")
    expect(page.locator("#shared")).to_contain_text(unquote(page.url))
    assert_accessible(page)
    title = page.locator("h1").text_content()
    page.goto("/history/")
    press(page, title, "link")
    expect(page.locator("#result")).to_contain_text("Solved in")
