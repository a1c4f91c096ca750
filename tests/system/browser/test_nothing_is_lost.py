"""A game survives other tabs, Back, a restart, a visit elsewhere and a cut network."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import enter, hints_taken, press, take_hint

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/"


@pytest.fixture
def page(open_page):
    page = open_page(360, reduced_motion="reduce")
    page.goto(PLAY)
    return page


def test_an_older_tab_follows_the_game_and_a_letter_there_erases_nothing(page):
    newer = page.context.new_page()
    newer.goto(PLAY)
    enter(newer, "waxed", "dumpling")
    press(newer, "Find another", "link")
    enter(newer, "unwaxed")
    expect(page.locator("#chain")).to_have_text("UNWAXED")
    page.keyboard.type("i")
    newer.reload()
    expect(newer.get_by_label("Your word")).to_have_value("DI")
    expect(newer.locator("#collection")).to_contain_text("WAXED DUMPLING")


def test_a_move_builds_on_what_is_stored_even_if_the_page_missed_the_change(page):
    enter(page, "wax")
    page.evaluate(
        """() => {
          const [[key, text]] = Object.entries(localStorage);
          const changes = { played: ["waxed"], word: "d", solved: true };
          localStorage.setItem(key, JSON.stringify({ ...JSON.parse(text), ...changes }));
        }"""
    )
    page.get_by_role("button", name="U, right").press("Space")
    expect(page.locator("#chain")).to_have_text("WAXED")
    assert page.evaluate("JSON.parse(Object.values(localStorage)[0]).solved")


def test_undo_brings_back_the_letters_that_were_revealed_for_an_answer(page):
    take_hint(page, "lengths")
    take_hint(page, "tile1")
    enter(page, "waxed")
    expect(page.locator("#progress")).to_contain_text("start afresh")
    press(page, "Undo")
    expect(page.locator("#verdict")).to_have_text("_N_____ ________")
    assert hints_taken(page) == 2


def test_the_forms_hint_adds_one_to_a_game_in_progress(page):
    enter(page, "waxed")
    for expected in (["1 more word"], ["1 more word", "8 letters"]):
        page.goto("/?sides=mna leu xdw pig")
        press(page, "Give me a hint")
        expect(page.locator(".hints li")).to_contain_text(expected)
        expect(page.locator("#chain")).to_have_text("WAXED")
    assert hints_taken(page) == 2


@pytest.mark.parametrize("way", ["Result", "the network's return"])
def test_a_finish_on_a_cut_network_is_kept_and_its_result_fills_in(page, way):
    page.wait_for_load_state("networkidle")
    page.route("**/*", lambda route: route.abort())
    enter(page, "waxed", "dumpling")
    expect(page.locator("#trouble")).to_contain_text("Your answer is kept")
    page.unroute("**/*")
    if way == "Result":
        press(page, "Result", "link")
    else:
        page.context.set_offline(True)
        page.context.set_offline(False)
    expect(page.locator("#collection")).to_contain_text("1 of 3 two-word answers found")


def test_undo_takes_back_a_restart_even_after_a_reload(page):
    page.keyboard.type("waxed dum")
    page.get_by_role("button", name="Restart").dblclick()
    page.reload()
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("WAXED")
    expect(page.get_by_label("Your word")).to_have_value("DUM")


def test_a_half_spelled_word_survives_a_visit_to_all_words(page):
    page.keyboard.type("waxed dum")
    press(page, "All words", "link")
    press(page, "Play and hints", "link")
    expect(page.get_by_label("Your word")).to_have_value("DUM")


def test_other_words_in_the_address_can_be_undone(page):
    enter(page, "waxed")
    page.goto(f"{PLAY}?played=palm")
    expect(page.locator("#chain")).to_have_text("PALM")
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("WAXED")


def test_a_game_that_another_list_cuts_short_can_be_had_back(page):
    page.goto(f"{PLAY}?list=english&played=awaxed&trust=awaxed")
    page.goto(PLAY)
    expect(page.locator("#verdict")).to_contain_text("AWAXED is not in the game")
    page.keyboard.press("Escape")
    page.goto(f"{PLAY}?list=english")
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("AWAXED")
