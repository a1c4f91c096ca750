import shutil

import pytest
from playwright.sync_api import sync_playwright

from puzzles import gameday
from tests.support import game_json
from tests.system.site import Site

# The first draws no window of its own around each page, and so takes half the time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        yield playwright.chromium.launch(executable_path=path)


def serving(folder, seed, **puzzle):
    site = Site(folder, seed=seed, WEB_CONCURRENCY="2", DAILY_BOARD="on").start()
    site.add_staff()
    (site.folder / "puzzle.json").write_bytes(game_json(**puzzle))
    site.run("import_puzzles", "puzzle.json")
    yield site
    site.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory, seed):
    """A site that lacks today's puzzle, as a fresh one does."""
    yield from serving(tmp_path_factory.mktemp("site"), seed)


@pytest.fixture(scope="session")
def site_with_todays_puzzle(tmp_path_factory, seed):
    yield from serving(tmp_path_factory.mktemp("site"), seed, printDate=str(gameday.today()))


@pytest.fixture
def open_page(browser, request):
    """It opens pages of `site`, or of the fixture that is named as its parameter."""
    site = request.getfixturevalue(getattr(request, "param", "site"))
    contexts, violations = [], []

    def open_at(width, **options):
        viewport = {"width": width, "height": 640 if width < 400 else 800}
        # A service worker would hide a page's requests from the tests that hold them.
        options = {
            "base_url": site.address,
            "service_workers": "block",
            "viewport": viewport,
        } | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda line: "Security Policy" in line.text and violations.append(line))
        page.on("pageerror", lambda error: violations.append(error))
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert violations == []
