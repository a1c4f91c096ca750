"""Parts of a page that are fetched again, on a slow network and on none."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import assert_accessible, hints_taken, press, take_hint

pytestmark = pytest.mark.system
ANSWERS, PLAY = "/puzzles/tia-hrl-gec-mwp/", f"{PAGE}play/"


def hold_requests(page):
    """Return a function that lets the page's requests through, and gives their addresses."""
    held, addresses = [], []

    def hold(route):
        addresses.append(route.request.url)
        held.append(route) if held is not None else route.continue_()

    def release():
        nonlocal held
        waiting, held = held, None
        for route in waiting:
            route.continue_()
        return addresses

    page.route("**/*", hold)
    return release


def open_tiles(open_page):
    page = open_page(1280)
    page.goto(PLAY)
    take_hint(page)
    expect(page.locator(".tiles").first).to_be_visible()
    return page


@pytest.mark.parametrize(("start", "length"), [("", "One word more"), ("?more=1", "Fewest words")])
def test_two_quick_switches_both_count_and_the_page_shows_that_it_works(open_page, start, length):
    page = open_page(1280)
    page.goto(ANSWERS + start, wait_until="networkidle")
    if not start:
        page.get_by_text("More options").click()
    release = hold_requests(page)
    press(page, length, "link")
    press(page, "Shortest", "link")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    release()
    expect(page.locator(".switch [aria-current]").filter(has_not_text="english")).to_have_text(
        ["Shortest", length]
    )
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_a_double_tap_on_a_switch_is_one_request_and_one_step_back(open_page):
    page = open_page(1280)
    page.goto(ANSWERS, wait_until="networkidle")
    release = hold_requests(page)
    page.get_by_role("link", name="Shortest").dblclick()
    addresses = release()
    expect(page.locator(".switch [aria-current]").first).to_have_text("Shortest")
    assert len(addresses) == 1
    page.go_back()
    expect(page.locator(".switch [aria-current]").first).not_to_have_text("Shortest")


def test_two_quick_tiles_are_both_revealed_and_each_counts_once(open_page):
    page = open_tiles(open_page)
    release = hold_requests(page)
    for name in ("letter 1 of word 1", "letter 1 of word 1", "letter 2 of word 2"):
        press(page, name, "link")
    release()
    expect(page.locator("#verdict")).to_have_text("U______ _I______")
    assert hints_taken(page) == 3


def test_a_reply_about_a_word_that_was_taken_back_meanwhile_is_dropped(open_page):
    page = open_tiles(open_page)
    release = hold_requests(page)
    page.keyboard.type("waxed\n")
    press(page, "Undo")
    release()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.locator("#verdict")).to_have_text("_______ ________")


def test_a_finish_that_overtakes_a_request_is_drawn_once(open_page):
    """A second drawing would close the result's folds, and wipe what Share has said."""
    page = open_tiles(open_page)
    release = hold_requests(page)
    page.keyboard.type("waxed\numpling\n")
    addresses = release()
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len([address for address in addresses if "dumpling" in address]) == 1


@pytest.mark.parametrize(
    ("address", "act", "sign"),
    [
        (f"{ANSWERS}?more=1", lambda page: press(page, "Fewest words", "link"), "of 2 words"),
        (PLAY, lambda page: press(page, "Give me a hint", "link"), "Tap a tile"),
        ("/?sides=q", lambda page: page.get_by_label("The sides").fill("qzx"), "QZX"),
    ],
)
def test_a_cut_network_leaves_the_page_as_it_was_with_a_message(open_page, address, act, sign):
    page = open_page(360, reduced_motion="reduce")
    page.goto(address, wait_until="networkidle")
    before = page.url, page.locator("main").inner_text()
    page.context.set_offline(True)
    act(page)
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)
    assert (page.url, page.locator("main").inner_text()) == before
    assert_accessible(page)
    page.context.set_offline(False)
    act(page)
    expect(page.locator("main")).to_contain_text(sign)
    expect(page.locator("#trouble")).to_be_empty()


def test_a_hint_is_dropped_if_a_word_is_played_before_it_comes(open_page):
    page = open_page(1280)
    page.goto(f"{PLAY}?hints=starts,clue0,clue1,tile1,tile2,tile8,tile9,tile10")
    page.locator(".has-script #next").click()
    release = hold_requests(page)
    press(page, "Yes, show the first word", "link")
    page.keyboard.type("unwaxed\n")
    release()
    expect(page.locator(".tiles p")).to_have_text(["DIMP____"])
