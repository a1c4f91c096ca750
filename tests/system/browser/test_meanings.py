"""Meanings that open in place, and clues in a game."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import WIDTHS, assert_accessible, hints_taken, press

pytestmark = pytest.mark.system


@pytest.mark.parametrize("width", WIDTHS)
def test_a_meaning_opens_by_touch_and_closes_by_keyboard_and_the_word_stays_put(open_page, width):
    page = open_page(width, has_touch=True)
    page.goto("/puzzles/hnr-pit-goe-sad/words/?starts=apr")
    word = page.get_by_role("link", name="apron", exact=True)
    word.scroll_into_view_if_needed()
    before = word.bounding_box()
    word.tap()
    expect(page.locator(".meaning")).to_contain_text("garment")
    word.tap()  # the second of a double tap
    page.wait_for_timeout(600)
    assert word.bounding_box() == pytest.approx(before, abs=1)
    expect(page.get_by_role("link", name="Wiktionary")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".meaning")).to_have_count(0)
    expect(word).to_be_focused()


def test_a_meaning_opens_without_scripts(open_page):
    page = open_page(360, java_script_enabled=False)
    page.goto(f"{PAGE}words/")
    press(page, "dumpling", "link")
    expect(page.locator(".meaning")).to_be_in_viewport()


def test_a_clue_counts_once_and_the_easier_answer_is_kept_over_a_reload(open_page):
    page = open_page(360)
    hints = page.locator(".hints")
    page.goto(f"{PAGE}play/")
    press(page, "A clue", "link")
    expect(page.locator("#progress")).to_contain_text("That word has no clue")
    assert hints_taken(page) == 0
    press(page, "Take hints to the easier one", "link")
    press(page, "A clue for the second word", "link")
    expect(hints).to_contain_text("dough")
    page.reload()
    expect(hints).to_contain_text("dough")
    page.locator("#word").focus()
    page.keyboard.type("waxed\n")
    expect(hints).to_contain_text("1 more word")
    expect(hints).to_contain_text("dough")
    assert hints_taken(page) == 2
    page.keyboard.type("umpling\n")
    expect(page.locator(".meaning")).to_have_count(2)
    assert_accessible(page)
