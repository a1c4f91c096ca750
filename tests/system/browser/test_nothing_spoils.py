"""No answer shows by accident, and the count of hints is true."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import (
    assert_accessible,
    enter,
    hints_taken,
    on_both_kinds_of_site,
    press,
    take_hint,
    tap_twice,
)

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_word_is_given_only_after_a_question(open_page, scripts):
    page = open_page(360, java_script_enabled=scripts)
    page.goto(f"{PLAY}?hints=starts,clue0,clue1,tile1,tile2,tile8,tile9,tile10")
    tap_twice(page, page.locator("#next"))
    expect(page.get_by_text("Are you sure?")).to_be_hidden()
    page.locator("#next").click()
    press(page, "Yes, show the first word", "link")
    expect(page.locator(".tiles p").first).to_have_text("UNWAXED")


@pytest.mark.parametrize(
    ("address", "button"), [("/archive/", "Show it anyway"), (PAGE, "Show the answers anyway")]
)
def test_a_begun_board_is_veiled_until_it_is_asked_for_and_the_finish_owns_up(
    open_page, address, button
):
    page = open_page(360)
    page.goto(PLAY)
    enter(page, "waxed")
    page.goto(address)
    part = page.locator("[data-answer-of=amn-dwx-elu-gip]")
    expect(part.get_by_role("button", name=button)).to_be_visible()
    assert "WAXED" not in part.inner_text() + part.aria_snapshot()
    expect(part.locator("polyline").first).to_be_hidden()
    assert_accessible(page)
    press(page, button)
    expect(part).to_contain_text("WAXED DUMPLING", use_inner_text=True)
    second_tab = page.context.new_page()
    second_tab.goto(PAGE)
    expect(second_tab.locator(".featured")).to_be_visible()
    page.goto(PLAY)
    enter(page, "umpling")
    press(page, "Share")
    expect(page.locator("#shared")).to_contain_text("A look at the answers")


@on_both_kinds_of_site
def test_the_forms_answers_are_not_veiled(open_page):
    page = open_page(360)
    page.goto(PLAY)
    enter(page, "waxed")
    page.goto("/?sides=mna leu xdw pig")
    press(page, "Show answers")
    expect(page.locator(".veils-drawn .featured")).to_be_visible()


def test_answers_that_are_seen_after_a_finish_do_not_count_against_it(open_page):
    page = open_page(360)
    page.goto(PLAY)
    enter(page, "waxed", "dumpling")
    press(page, "Answers", "link")
    expect(page.locator(".veils-drawn .featured")).to_be_visible()
    page.goto(PLAY)
    expect(page.locator("#hints-taken")).to_have_text("no hints")


def test_hints_lead_on_to_a_new_answer_and_a_replay_keeps_its_count(open_page):
    page = open_page(1280)
    page.goto(f"{PLAY}?hints=whole")
    for _ in range(2):
        enter(page, "unwaxed", "dimpling")
        expect(page.locator("#hints-taken")).to_have_text("1 hint")
        press(page, "Find another", "link")
        expect(page.locator("#next")).to_contain_text("the tiles")
    take_hint(page)
    expect(page.locator(".tiles p")).to_have_text(["_____", "________"])
    page.get_by_text("Check a word").click()
    page.get_by_label("Is my word in an answer").fill("lamp")
    press(page, "Check")
    expect(page.locator("#told")).to_contain_text("breaks a rule")
    assert hints_taken(page) == 2


@pytest.mark.parametrize("way", ["the form", "a link"])
def test_no_way_in_from_another_page_gives_more_than_the_first_hint(open_page, way):
    page = open_page(360)
    page.goto(f"{PLAY}?hints=starts,clue0,clue1,tile1,tile2,tile8,tile9,tile10")
    expect(page.locator("summary#next")).to_be_visible()
    before = page.locator(".tiles p").all_text_contents(), hints_taken(page)
    for _ in range(2):
        page.goto("/?sides=mna leu xdw pig" if way == "the form" else f"{PLAY}?hints=next#hints")
        if way == "the form":
            press(page, "Give me a hint")
        expect(page.locator("summary#next")).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert (page.locator(".tiles p").all_text_contents(), hints_taken(page)) == before
