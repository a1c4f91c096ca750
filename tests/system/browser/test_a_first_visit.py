"""A visitor from a search, on a phone, who wants today's answer or a hint."""

import pytest
from playwright.sync_api import Error, expect

from tests.system.browser.steps import (
    assert_accessible,
    on_both_kinds_of_site,
    open_fold,
    press,
    reject,
)

pytestmark = pytest.mark.system
SCREENS = [{"width": 320, "height": 568}, {"width": 390, "height": 844}]
with_todays_puzzle = pytest.mark.parametrize(
    "open_page", ["site_with_todays_puzzle"], indirect=True
)


@with_todays_puzzle
@pytest.mark.parametrize("start", ["/", "/today/"])
def test_typed_sides_are_not_drawn_on_todays_card(open_page, start):
    page = open_page(390)
    page.goto(start)
    page.get_by_label("The sides").fill("tia hrl gec mwp")
    expect(page.locator("#sketch")).to_have_text("TIAHRLGECMWP")
    expect(page.locator(".today .box")).to_have_text("MNALEUXDWPIG")


@with_todays_puzzle
def test_a_selector_that_matches_twice_is_an_error(open_page):
    page = open_page(390)
    page.goto("/")
    with pytest.raises(Error, match=r"The page has 2 of \.box"):
        page.evaluate("import('/static/page.js').then(({ find }) => find('.box', Element))")


@on_both_kinds_of_site
@pytest.mark.parametrize(("played", "scripts"), [("fish", True), ("fish", False), ("", True)])
def test_enter_among_the_played_words_asks_for_a_hint(open_page, played, scripts):
    page = open_page(390, java_script_enabled=scripts)
    page.goto("/today/")
    page.get_by_label("The sides").fill("qki hmu soa erf")
    open_fold(page, "I have played")
    page.get_by_label("Words you have played").fill(played)
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_contain_text("Next hint")
    assert "/play/" in page.url


def test_enter_on_the_form_for_making_ticks_no_line_that_is_in_doubt(open_page):
    page = open_page(390)
    page.goto("/make/")
    open_fold(page, "For a class")
    page.get_by_label("The vocabulary").fill("planet\ncomet\nWeek 2: fish, bird\norbit")
    press(page, "Make it")
    expect(page.get_by_label("Use row 3")).not_to_be_checked()
    with page.expect_navigation():
        page.get_by_label("Word 1", exact=True).press("Enter")
    expect(page.locator("#keys")).to_contain_text("PLANET")
    expect(page.locator("#rows [name=ticked]:not(:checked)")).to_have_count(3)


@with_todays_puzzle
def test_history_and_the_last_board_name_a_puzzle_by_its_date(open_page):
    page = open_page(390)
    page.goto("/puzzles/today/play/?played=waxed")
    title = page.locator("h1").inner_text()
    page.wait_for_selector(".has-script")
    for address, part in {"/history/": "#unfinished a", "/": "#last a"}.items():
        page.goto(address)
        expect(page.locator(part)).to_have_text(title)


@with_todays_puzzle
def test_todays_answer_and_first_hint_are_each_one_press_away_without_scrolling(open_page):
    for screen in [*SCREENS, {"width": 1280, "height": 800}]:
        for start in ("/", "/today/"):
            for button, parts in {"Answers": "#box, .best > p", "Hint": ".tiles"}.items():
                page = open_page(390, viewport=screen)
                page.goto(start)
                link = page.locator(".today").get_by_role("link", name=button)
                expect(link).to_be_in_viewport(ratio=1)
                link.click()
                expect(page.locator(parts)).to_have_count(2)
                for part in page.locator(parts).all():
                    expect(part).to_be_in_viewport(ratio=0.99)
                page.close()
    page = open_page(390)
    for address in ("/", "/today/"):
        page.goto(address)
        assert_accessible(page)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_best_answer_is_the_largest_text_and_stays_in_view_after_a_rejection(open_page, screen):
    page = open_page(390, viewport=screen)
    page.goto("/puzzles/tia-hrl-gec-mwp/")
    reject(page, "THALAMIC")
    expect(page.locator("#left-out")).to_contain_text("THALAMIC")
    expect(page.locator(".best .letters")).to_be_in_viewport(ratio=1)
    best, heading = (
        page.locator(part).evaluate("each => parseFloat(getComputedStyle(each).fontSize)")
        for part in (".best .letters", "h1")
    )
    assert best > heading
