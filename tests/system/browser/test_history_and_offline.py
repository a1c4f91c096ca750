"""The history, moving it to another browser, and the site with its server stopped."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import (
    KEPT,
    WIDTHS,
    assert_accessible,
    cut_off,
    enter,
    open_fold,
    press,
    take_hint,
)
from tests.system.site import MANAGE, ROOT, eventually

pytestmark = pytest.mark.system
PLAY, OTHER = f"{PAGE}play/", "/puzzles/tia-hrl-gec-mwp/play/"


def import_file(page, **file):
    with page.expect_file_chooser() as choice:
        press(page, "Import")
    choice.value.set_files(file.get("path") or file)


@pytest.mark.parametrize("width", WIDTHS)
def test_a_history_is_shown_exported_and_merged_into_another(open_page, width):
    page, other = open_page(width), open_page(width)
    page.goto(PLAY)
    take_hint(page)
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
    expect(other.locator("#finished")).to_contain_text("2 words, par 5")
    expect(other.locator("#finished")).to_contain_text("March 10, 2025")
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
    for address in ("/play/", "/puzzles/today/play/", OTHER, PAGE):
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
    press(page, "Try again", "link")
    expect(page.locator("#progress")).to_contain_text("It is the best answer")


@pytest.fixture
def installed(open_page):
    """A page whose service worker has kept one board, and that can have the site cut off."""
    page = open_page(360, service_workers="allow", reduced_motion="reduce")
    page.goto(OTHER)
    eventually(lambda: OTHER in page.evaluate(KEPT))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


@pytest.mark.parametrize("status", [None, 502])
def test_offline_the_app_starts_and_leads_to_a_board_that_was_only_opened(installed, status):
    cut_off(installed, status)
    installed.goto("/")
    expect(installed.locator("#last")).to_contain_text("TIA HRL GEC MWP")
    press(installed, "Play", "link")
    assert_accessible(installed)
    press(installed, "TIA HRL GEC MWP", "link")
    expect(installed.locator("#enter")).to_be_visible()
    enter(installed, "calm")
    expect(installed.locator("#chain")).to_have_text("CALM")


def test_offline_a_reload_keeps_the_hints_and_a_finish_says_solved(installed):
    take_hint(installed, times=2)
    cut_off(installed)
    installed.reload()
    expect(installed.locator(".tiles p")).to_have_text(["P_________T", "T_______"])
    enter(installed, "paperweight", "thalamic")
    installed.reload()
    expect(installed.locator("#verdict")).to_have_text("Solved in 2 words!")


def test_offline_the_tiles_that_still_fit_outlast_a_word_and_a_reload(installed):
    take_hint(installed, times=2)
    cut_off(installed)
    enter(installed, "paperweight")
    installed.reload()
    expect(installed.locator(".tiles p")).to_have_text(["T_______"])
    press(installed, "Undo")
    expect(installed.locator(".tiles p")).to_have_text(["P_________T", "T_______"])
    enter(installed, "calm")
    expect(installed.locator(".tiles")).to_have_count(0)


def test_offline_a_second_finish_does_not_show_the_first_ones_result(installed):
    enter(installed, "paperweight", "thalamic")
    expect(installed.locator("#result")).to_be_visible()
    cut_off(installed)
    press(installed, "Find another", "link")
    enter(installed, "paperweight", "telemetric")
    expect(installed.locator("#progress")).to_contain_text("Your answer is kept")
    expect(installed.locator("#share, #result")).to_have_count(0)


def test_only_the_button_on_history_asks_the_browser_to_keep_it(open_page):
    page = open_page(360)
    page.add_init_script("navigator.storage.persist = async () => (sessionStorage.asked = true)")
    page.goto(PLAY)
    enter(page, "waxed", "dumpling")
    page.goto("/history/")
    expect(page.locator("#persists")).to_contain_text("has not promised")
    expect(page.locator("#persists")).to_be_hidden()
    assert page.evaluate("sessionStorage.asked") is None
    press(page, "Export")
    press(page, "Ask the browser to keep it")
    expect(page.locator("#persists")).to_contain_text("has agreed")


def test_a_release_that_meets_a_503_erases_no_kept_board(installed):
    installed.context.route(f"**{OTHER}", lambda route: route.fulfill(status=503))
    worker = installed.request.get("/service-worker.js").text().replace('"name": "', '"name": "new')
    installed.context.route(
        "**/next.js", lambda r: r.fulfill(body=worker, content_type="text/javascript")
    )
    state = installed.evaluate(
        """async () => {
          const { installing } = await navigator.serviceWorker.register("/next.js");
          await new Promise((done) => installing.addEventListener("statechange", done));
          return installing.state;
        }"""
    )
    assert state == "redundant"
    assert OTHER in installed.evaluate(KEPT)


def test_back_after_a_mended_mistype_shows_the_form(installed):
    installed.goto("/")
    for typed in ("tta hrl gec mwp", "tia hrl gec mwp"):
        installed.get_by_label("The sides").fill(typed)
        press(installed, "Show answers")
        installed.wait_for_load_state()
    expect(installed.locator(".featured")).to_be_visible()
    installed.go_back()
    expect(installed.get_by_label("The sides")).to_have_value(re.compile("hrl gec mwp"))


def test_after_a_cut_try_again_sends_the_same_form(installed):
    def send_through_a_cut(button):
        cut_off(installed)
        press(installed, button)
        expect(installed.locator("h1")).to_have_text("The site cannot be reached")
        installed.context.unroute("**/*")
        press(installed, "Try again")

    installed.goto("/")
    installed.get_by_label("The sides").fill('"vyq", "fig", "ote" & "xlu"')
    send_through_a_cut("Show answers")
    installed.wait_for_selector(".reject")
    open_fold(installed, "Did the game reject")
    send_through_a_cut("The game rejected EQUITY")
    expect(installed.locator("#left-out")).to_contain_text("EQUITY")
