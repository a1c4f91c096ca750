"""The history, moving it to another browser, and the site with its server stopped."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import WIDTHS, assert_accessible, enter, press, take_hint
from tests.system.site import MANAGE, ROOT, eventually

pytestmark = pytest.mark.system
PLAY, OTHER = f"{PAGE}play/", "/puzzles/tia-hrl-gec-mwp/play/"
KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const all = await Promise.all(opened.map((cache) => cache.keys()));
  return all.flat().map((request) => new URL(request.url).pathname);
}"""


def import_file(page, **file):
    with page.expect_file_chooser() as choice:
        press(page, "Import")
    choice.value.set_files(file.get("path") or file)


@pytest.mark.parametrize("width", WIDTHS)
def test_a_history_is_shown_exported_and_merged_into_another(open_page, width):
    page, other = open_page(width), open_page(width)
    page.goto(PLAY)
    take_hint(page, "count")
    enter(page, "waxed", "dumpling")
    page.goto("/history/")
    expect(page.locator(".totals dd")).to_have_text(["1", "1", "1", "\u22123", "1", "1"])
    with page.expect_download() as download:
        press(page, "Export")

    other.goto(OTHER)
    enter(other, "calm")
    other.goto("/history/")
    import_file(other, name="words.txt", mimeType="text/plain", buffer=b"waxed")
    expect(other.locator("#imported")).to_contain_text("words.txt was not imported. It is not JSON")
    for _ in range(2):
        import_file(other, path=download.value.path())
        expect(other.locator("#imported")).to_have_text("Imported 1 board.")
    expect(other.locator(".totals dd")).to_have_text(["1", "1", "1", "\u22123", "1", "1"])
    expect(other.locator("#finished")).to_contain_text("Mar 10, 2025: 2 words, par 5")
    assert_accessible(other)
    other.locator("#unfinished a").click()
    expect(other.locator("#chain")).to_have_text("CALM")


def test_an_opened_board_is_played_offline_and_a_new_release_replaces_the_old(
    open_page, new_site, tmp_path
):
    release = tmp_path / "release"
    for part in ("config", "puzzles", "solver", "static", "templates"):
        shutil.copytree(ROOT / part, release / part)
    shutil.copy(ROOT / "manage.py", release)
    site = new_site(command=[MANAGE[0], release / "manage.py"], DAILY_BOARD="on").start()
    page = open_page(360, base_url=site.address, service_workers="allow")
    for address in ("/play/", PLAY):
        page.goto(address)
        eventually(lambda: page.url.removeprefix(site.address) in page.evaluate(KEPT))
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    for address in ("/admin/login/", "/api/puzzle"):
        assert not page.goto(address).from_service_worker

    site.stop()
    with (release / "static/page.js").open("a") as script:
        script.write("document.title = 'The new release';")
    for address in ("/", "/play/", "/puzzles/today/play/", OTHER, PAGE):
        page.goto(address)
        expect(page.locator("h1")).to_have_text("The site cannot be reached")
    page.goto(f"{PAGE}play/?played=")
    enter(page, "waxed", "dumpling")
    expect(page.locator("#verdict")).to_have_text("Solved in 2 words!")
    page.goto("/history/")
    expect(page.locator("#solved")).to_have_text("1")

    old = {path for path in page.evaluate(KEPT) if "/static/page." in path}
    site.start()
    page.goto("/rules/")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
    eventually(lambda: old.isdisjoint(page.evaluate(KEPT)))
    site.stop()
    page.goto(PLAY)
    expect(page).to_have_title("The new release")
    site.start()
    press(page, "Result", "link")
    expect(page.locator("#progress")).to_contain_text("That is the best answer")
