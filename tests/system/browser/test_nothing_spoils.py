"""No answer shows by accident, and the count of hints is true."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import assert_accessible, enter, hints_taken, press, take_hint

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/"


@pytest.mark.parametrize("width", [320, 1280])
def test_a_double_tap_gives_one_hint_and_no_control_moves(open_page, width):
    def places():
        return page.locator(".offers :is(.next, .chip)").evaluate_all(
            "all => all.slice(0, 6).map((each) => [each.offsetLeft, each.offsetTop])"
        )

    page = open_page(width, reduced_motion="reduce")
    page.goto(PLAY)
    before = places()
    for count, name in enumerate(["First hint", "The linking letter", "The first letter"], 1):
        control = page.locator(".offers").get_by_text(name).last
        control.scroll_into_view_if_needed()
        area = control.bounding_box()
        for _ in range(2):
            page.mouse.click(area["x"] + 20, area["y"] + 15)
            page.wait_for_timeout(200)
        page.wait_for_timeout(400)
        expect(page.locator(".hints li")).to_have_count(count)
        assert places() == before


@pytest.mark.parametrize("scripts", [True, False])
def test_a_word_is_given_only_after_a_question(open_page, scripts):
    page = open_page(360, java_script_enabled=scripts)
    page.goto(PLAY)
    page.get_by_text("Give a word away").dblclick()
    expect(page.get_by_text("Are you sure?").first).to_be_hidden()
    page.get_by_text("Give a word away").click()
    press(page, "Yes, show the first word", "link")
    expect(page.locator(".hints")).to_have_text("The first word UNWAXED")


def test_a_board_that_is_begun_is_veiled_everywhere_until_it_is_solved(open_page):
    page = open_page(360)
    page.goto(PLAY)
    take_hint(page, "count")
    for address, button in (("/archive/", "Show it anyway"), (PAGE, "Show the answers anyway")):
        page.goto(address)
        part = page.locator("[data-answer-of=amn-dwx-elu-gip]")
        expect(part.get_by_role("button", name=button)).to_be_visible()
        assert "WAXED" not in part.inner_text() + part.aria_snapshot()
        expect(part.locator("polyline").first).to_be_hidden()
        assert_accessible(page)
        press(page, button)
        expect(part).to_contain_text("WAXED DUMPLING", use_inner_text=True)
    press(page, "Shortest", "link")
    page.reload()
    expect(page.locator(".featured")).to_be_visible()
    page.goto(PLAY)
    enter(page, "waxed", "dumpling")
    page.goto("/archive/")
    expect(page.get_by_text("WAXED DUMPLING")).to_be_visible()


def test_hints_lead_on_to_a_new_answer_and_a_replay_keeps_its_count(open_page):
    page = open_page(1280)
    page.goto(PLAY)
    take_hint(page, "whole")
    for _ in range(2):
        enter(page, "unwaxed", "dimpling")
        expect(page.locator("#hints-taken")).to_have_text("1 hint")
        press(page, "Find another", "link")
        expect(page.locator("#progress")).to_contain_text("Nothing is shown until you ask")
    take_hint(page, "lengths")
    expect(page.locator(".hints")).to_contain_text("5 and 8 letters")
    page.get_by_text("Is my word in an answer").click()
    page.get_by_label("A word to check").fill("lamp")
    press(page, "Check")
    expect(page.locator(".hints")).to_contain_text("breaks a rule")
    assert hints_taken(page) == 2
