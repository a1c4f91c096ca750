"""From a stand-in for the game's page to exact answers on the home page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from puzzles import gameday
from tests.support import game_page, whole_dictionary
from tests.system.browser.steps import press
from tests.system.site import PASSWORD, Visitor

pytestmark = pytest.mark.system


@pytest.fixture
def game(tmp_path):
    dictionary = whole_dictionary(also="unwaxed dimpling")
    page = game_page(printDate=str(gameday.today()), dictionary=dictionary, editor="Zoë #1 100%")
    (tmp_path / "game.html").write_text(page, "utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def log_in(page):
    page.get_by_label("Username").fill("staff")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def press_bookmark(page, address):
    page.evaluate(
        "address => Object.assign(document.createElement('a'), {href: address}).click()", address
    )


def test_the_bookmarklet_brings_todays_puzzle_through_a_login(browser, new_site, game):
    site = new_site(WEB_CONCURRENCY="1", DAILY_BOARD="on").start()
    site.add_staff()
    with browser.new_context(base_url=site.address) as context:
        page = context.new_page()
        page.goto("/admin/")
        log_in(page)
        expect(page.locator(".messagelist")).to_contain_text("is missing")
        bookmark = page.get_by_role("link", name="Send to the solver").get_attribute("href")
        context.clear_cookies()

        page.goto(game)
        page.once("dialog", lambda dialog: dialog.dismiss())
        with page.expect_event("dialog") as shown:
            press_bookmark(page, bookmark)
        assert "no Letter Boxed puzzle" in shown.value.message

        page.goto(f"{game}/game.html")
        with page.expect_popup() as opened:
            press_bookmark(page, bookmark)
        expect(page.get_by_role("heading")).to_have_text("The game")
        admin = opened.value
        admin.wait_for_load_state()
        log_in(admin)
        expect(admin.get_by_role("status")).to_contain_text("Nothing is stored until")
        admin.reload()
        expect(admin.get_by_role("status")).to_contain_text("Nothing is stored until")
        assert '"official"' not in Visitor(site).get("/api/puzzle").text
        press(admin, "Save")
        expect(admin.locator(".messagelist").first).to_contain_text("Its answers are exact.")
        expect(admin.get_by_label("Today\u2019s puzzle")).to_be_empty()

        page.goto("/")
        page.get_by_role("region", name="Today\u2019s puzzle").get_by_text("Answers").click()
        expect(page.locator(".featured")).to_contain_text("Editor\u2019s answer")
        expect(page.locator("main")).not_to_contain_text("In our list")
        expect(page.locator("h2.count")).to_have_text("3 answers of 2 words")


def test_a_login_that_has_run_out_loses_nothing_from_the_box(browser, new_site):
    site = new_site(WEB_CONCURRENCY="1").start()
    site.add_staff()
    with browser.new_context(base_url=site.address) as context:
        page = context.new_page()
        page.goto("/admin/")
        log_in(page)
        box = page.get_by_label("Today\u2019s puzzle")
        box.fill("MNA LEU XDW PIG")
        context.clear_cookies(name="sessionid")
        press(page, "Save")
        log_in(page)
        expect(box).to_have_value("MNA LEU XDW PIG")
        press(page, "Save")
        expect(page.locator(".messagelist").first).to_contain_text("Saved")
        expect(box).to_be_empty()
        box.fill("MNA LEU")
        press(page, "Save")
        expect(page.locator(".errorlist")).to_be_visible()
        page.wait_for_load_state("networkidle")
        page.goto("/admin/", wait_until="networkidle")
        expect(page.locator("#brought")).to_be_empty()  # refused text does not come back
