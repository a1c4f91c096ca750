"""Typing, dragging and sharing, as a player does them."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import enter, middle_of

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/?list=english"


@pytest.mark.parametrize("way", ["type", "insert_text"])
def test_words_with_spaces_between_are_played_in_turn_and_all_can_be_read(open_page, way):
    page = open_page(320)
    page.goto("/puzzles/tia-hrl-gec-mwp/play/")
    page.get_by_label("Your word").focus()
    getattr(page.keyboard, way)("Palm, map  plea ache elm mile el")
    words = page.locator("#chain span")
    expect(words).to_have_text(["PALM", "MAP", "PLEA", "ACHE", "ELM", "MILE"])
    expect(page.get_by_label("Your word")).to_have_value("EL")
    expect(page.locator("#missing")).to_have_text("Still missing: G R T W")
    for word in words.all():
        word.scroll_into_view_if_needed()
        expect(word).to_be_in_viewport(ratio=1)


def test_a_wrong_letter_stays_with_its_warning_and_no_other_word_is_played(open_page):
    page = open_page(1280)
    page.goto(PLAY)
    page.keyboard.type("waxded")
    expect(page.locator("#verdict")).to_have_text("X and D come in a row from the same side.")
    page.keyboard.press("Enter")
    expect(page.locator("#chain")).to_be_empty()
    for _ in range(3):
        page.keyboard.press("Backspace")
    expect(page.locator("#verdict")).to_be_empty()


@pytest.mark.parametrize("part", ["text", ".reach", "circle >> nth=0"])
def test_a_drag_takes_the_letters_where_it_turns_and_none_that_it_passes(open_page, part):
    page = open_page(360, reduced_motion="reduce")
    page.goto(PLAY)
    for word in ("mu", "ag", "wl", "xp", "waxed", "dumpling", "lag"):
        page.mouse.move(**middle_of(page, word[0], part))
        page.mouse.down()
        for letter in word[1:]:
            page.mouse.move(**middle_of(page, letter, part), steps=12)
        page.mouse.up()
        expect(page.get_by_label("Your word")).to_have_value(word.upper())
        page.keyboard.press("Escape")


def test_a_crowded_boards_letters_can_be_tapped_beside_their_dots(open_page):
    page = open_page(360)
    page.goto("/puzzles/abcdefgh-ijklmnop/play/")
    reach, dot = (page.locator("[data-letter=c] circle").nth(n).bounding_box() for n in (1, 0))
    assert reach["width"] > 2 * dot["width"]


def test_share_follows_the_main_action_and_its_confirmation_is_in_view(open_page):
    page = open_page(320, permissions=["clipboard-write"], reduced_motion="reduce")
    page.goto(PLAY)
    enter(page, "waxed", "dumpling")
    expect(page.locator("#result")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#shared")).to_contain_text("No hints")
    expect(page.locator("#shared")).to_be_in_viewport(ratio=1)
