"""Meanings that open in place, and clues in a game."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import WIDTHS, assert_accessible, press

pytestmark = pytest.mark.system


@pytest.mark.parametrize("width", WIDTHS)
def test_a_meaning_opens_by_touch_and_closes_by_keyboard_and_the_word_stays_put(open_page, width):
    page = open_page(width, has_touch=True)
    page.clock.set_fixed_time(0)  # so that two taps are a double tap on the slowest machine
    page.goto("/puzzles/hnr-pit-goe-sad/words/?starts=apr")
    word = page.get_by_role("link", name="apron", exact=True)
    word.scroll_into_view_if_needed()
    before = word.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(before["x"] + 10, before["y"] + 10)
        page.wait_for_timeout(150)
    expect(page.locator(".meaning")).to_contain_text("APRON noun:")
    assert word.bounding_box() == pytest.approx(before, abs=1)
    expect(page.get_by_role("link", name="Wiktionary")).to_be_hidden()  # until more is asked
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".meaning")).to_have_count(0)
    expect(word).to_be_focused()


def test_a_meaning_opens_without_scripts(open_page):
    page = open_page(360, java_script_enabled=False)
    page.goto(f"{PAGE}words/")
    press(page, "dumpling", "link")
    expect(page.locator(".meaning")).to_be_in_viewport()
