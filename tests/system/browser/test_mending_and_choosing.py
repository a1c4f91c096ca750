"""Mending a field after a warning, and choosing or rejecting an answer of the list."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import WIDTHS, on_both_kinds_of_site, press

pytestmark = pytest.mark.system
RICH = "/puzzles/hnr-pit-goe-sad/"


@on_both_kinds_of_site
def test_the_missing_side_is_typed_at_the_end_and_the_warning_goes(open_page):
    page = open_page(360)
    page.goto("/")
    page.get_by_label("The sides").fill("TIA HRL GEC")
    press(page, "Show answers")
    expect(page.get_by_role("alert")).to_contain_text("3 sides")
    expect(page.get_by_label("The sides")).to_be_focused()
    page.keyboard.type(" MWP")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("button").first).to_have_text("Show answers")
    page.keyboard.press("Enter")
    press(page, "Edit the sides", "link")
    expect(page.get_by_label("The sides")).to_be_focused()
    page.keyboard.press("Backspace")
    expect(page.get_by_label("The sides")).to_have_value("TIA HRL GEC MW")


@pytest.mark.parametrize(
    ("address", "text"),
    [(f"{PAGE}?played=lamp", "lamp"), ("/make/?words=blacksmith", "blacksmith")],
)
def test_every_field_with_a_warning_is_mended_the_same_way(open_page, address, text):
    page = open_page(360)
    page.goto(address)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.keyboard.type("s")
    expect(page.locator(":focus")).to_have_value(f"{text}s")
    expect(page.locator("[role=alert], [aria-invalid]")).to_have_count(0)


@pytest.mark.parametrize("width", WIDTHS)
def test_a_second_tap_on_a_rows_word_stays_on_the_site(open_page, width):
    page = open_page(width)
    page.route("https://**", lambda route: route.fulfill(body="A dictionary"))
    page.goto(RICH)
    for row in (1, 3, 2):
        word = page.locator(".answers > li").nth(row).locator(".c0").first
        word.scroll_into_view_if_needed()
        place = word.bounding_box()
        for _ in range(2):
            page.mouse.click(place["x"] + 20, place["y"] + place["height"] / 2)
            expect(page.locator(".answers > li").nth(row)).to_have_id("chosen")
        page.wait_for_timeout(600)  # after which a tap is a new one
        expect(page.locator(".answers > li").nth(row)).to_have_id("chosen")


def test_the_options_stay_open_when_the_last_is_put_back(open_page):
    page = open_page(360)
    page.goto(f"{RICH}?more=1")
    press(page, "Fewest words", "link")
    expect(page.locator("h2.count")).to_contain_text("of 2 words")
    expect(page.get_by_role("link", name="Fewest words")).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", WIDTHS)
def test_rejecting_a_word_on_page_three_comes_back_to_page_three(open_page, width, scripts):
    page = open_page(width, java_script_enabled=scripts)
    page.goto(f"{RICH}?page=3")
    page.locator(".answers a").nth(10).click()
    page.locator("#chosen .reject summary").press("Enter")
    page.locator("#chosen .reject button").first.press("Enter")
    expect(page.locator("#left-out")).to_be_in_viewport()
    expect(page.locator(".answers li").first).to_be_in_viewport()
    expect(page.locator(".pager")).to_contain_text("Page 3")


def test_every_answer_is_copied_as_text(open_page):
    page = open_page(360, permissions=["clipboard-read", "clipboard-write"])
    page.goto(PAGE)
    press(page, "All 3 at once", "link")
    press(page, "Copy as text")
    expect(page.locator("#copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "3 answers of 2 words\n\nUNWAXED*: DIMPLING, DUMPLING\nWAXED: DUMPLING ★\n" in copied


def test_a_missing_meaning_is_set_no_larger_than_a_real_one(open_page):
    page = open_page(360)
    sizes = set()
    for address in ("/puzzles/tia-hrl-gec-mwp/", PAGE):
        page.goto(address)
        parts = page.locator("p.meaning, .meaning summary")
        sizes |= set(
            parts.evaluate_all("all => all.map((each) => getComputedStyle(each).fontSize)")
        )
    assert len(sizes) == 1


def test_on_a_phone_the_archive_starts_with_a_puzzle_and_a_filter_lands_on_its_results(open_page):
    page = open_page(360)
    page.goto("/archive/")
    expect(page.locator(".cards li").first).to_be_in_viewport(ratio=1)
    page.get_by_text("Sort and filter").click()
    page.get_by_label("Has a perfect answer").check()
    press(page, "Filter")
    expect(page.locator("#results")).to_contain_text("match")
    expect(page.locator(".cards li").first).to_be_in_viewport(ratio=1)
