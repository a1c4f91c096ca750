"""A game survives other tabs, Back, a restart, a visit elsewhere and a cut network."""

import json
import re

import pytest
from playwright.sync_api import expect

from puzzles.play.taken_hints import answer_id
from tests.support import PAGE
from tests.system.browser.steps import (
    enter,
    hints_taken,
    press,
    reject,
    take_hint,
    type_played_words,
)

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
          const key = "letterboxed:amn-dwx-elu-gip", text = localStorage.getItem(key);
          const changes = { played: ["waxed"], word: "d", solved: true };
          localStorage.setItem(key, JSON.stringify({ ...JSON.parse(text), ...changes }));
        }"""
    )
    page.get_by_role("button", name="U, right").press("Space")
    expect(page.locator("#chain")).to_have_text("WAXED")
    assert page.evaluate("JSON.parse(localStorage['letterboxed:amn-dwx-elu-gip']).solved")


def test_undo_brings_back_the_letters_that_were_revealed_for_an_answer(page):
    take_hint(page)
    press(page, "letter 2 of word 1", "link")
    expect(page.locator("#tile1")).to_have_text("N")
    enter(page, "waxed")
    expect(page.locator("#progress")).to_contain_text("start afresh")
    press(page, "Undo")
    expect(page.locator("#verdict")).to_have_text("_N_____ ________")
    assert hints_taken(page) == 2


@pytest.mark.parametrize(("typed", "chain"), [("fish home", "FISHHOME"), ("", "")])
def test_the_forms_words_replace_the_games_and_undo_brings_those_back(page, typed, chain):
    for words in ("fish home emir", typed):
        page.goto("/?sides=qki hmu soa erf")
        type_played_words(page, words)
        press(page, "Give me a hint")
        expect(page.locator("#advice, .tiles").first).to_be_visible()
    expect(page.locator("#chain")).to_have_text(chain)
    expect(page.locator("#trouble")).to_have_text("Undo brings back FISH HOME EMIR.")
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("FISHHOMEEMIR")


def test_a_rejected_word_is_remembered_on_every_page_until_it_is_put_back(page):
    board = "/puzzles/vyq-fig-ote-xlu/"
    page.goto(board)
    reject(page, "EQUITY")
    expect(page.locator("#left-out")).to_contain_text("EQUITY")
    page.goto(f"{board}play/?hints=whole")
    expect(page.locator("#left-out")).to_contain_text("EQUITY")
    assert "EQUITY" not in page.locator(".tiles p").all_text_contents()
    page.goto(board)
    press(page, "Put back EQUITY", "link")
    expect(page.locator(".featured")).to_contain_text("EQUITY")
    page.go_back()
    expect(page).not_to_have_url(re.compile("equity"))
    page.goto(f"{board}play/")
    expect(page.locator("#next")).to_be_visible()
    expect(page.locator("#left-out")).to_have_count(0)


def test_a_link_back_from_another_page_does_not_rewind_the_game(page):
    enter(page, "unwaxed")
    press(page, "All words", "link")
    other = page.context.new_page()
    other.goto(PLAY)
    enter(other, "impling")
    press(page, "Play and hints", "link")
    expect(page.locator("#chain")).to_have_text("UNWAXEDDIMPLING")


@pytest.mark.parametrize("way", ["Try again", "the network's return"])
def test_a_finish_on_a_cut_network_is_kept_and_its_result_fills_in(page, way):
    page.wait_for_load_state("networkidle")
    page.route("**/*", lambda route: route.abort())
    enter(page, "waxed", "dumpling")
    expect(page.locator("#trouble")).to_contain_text("Your answer is kept")
    page.unroute("**/*")
    if way == "Try again":
        press(page, "Try again", "link")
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
    expect(page.locator("#chain")).to_have_text("WAXED")


def test_a_game_that_another_list_cuts_short_can_be_had_back(page):
    page.goto(f"{PLAY}?list=english&played=awaxed&trust=awaxed")
    page.goto(PLAY)
    expect(page.locator("#verdict")).to_contain_text("AWAXED is not in the game")
    page.keyboard.press("Escape")
    page.goto(f"{PLAY}?list=english")
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("AWAXED")


def test_a_letter_between_two_restarts_does_not_lose_the_game(page):
    enter(page, "waxed")
    press(page, "Restart")
    page.keyboard.type("w")
    press(page, "Restart")
    press(page, "Undo")
    expect(page.locator("#chain")).to_have_text("WAXED")


@pytest.mark.parametrize(
    "breakage",
    [
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new Error('off') } })",
    ],
)
def test_a_finish_that_cannot_be_stored_says_so(page, breakage):
    page.add_init_script(breakage)
    page.set_viewport_size({"width": 320, "height": 568})
    page.reload()
    for word in ("waxed", "dumpling"):
        enter(page, word)
        expect(page.locator("#trouble")).to_contain_text("will be lost")
        expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#unsaved")).to_contain_text("will be lost")


def test_an_entry_that_cannot_be_read_is_set_aside_and_exported(page):
    page.evaluate("localStorage.setItem('letterboxed:amn-dwx-elu-gip', '{\"played\": [\"waxed')")
    page.reload()
    expect(page.locator("#unsaved")).to_contain_text("set aside")
    enter(page, "palm")
    page.goto("/history/")
    with page.expect_download() as download:
        press(page, "Export")
    assert list(json.loads(download.value.path().read_text())["unread"].values()) == [
        '{"played": ["waxed'
    ]


def test_letters_that_are_typed_before_the_script_has_loaded_are_played(open_page):
    page, held = open_page(1280), []
    page.route("**/board/play.*.js", lambda route: held.append(route))
    page.goto(PLAY, wait_until="commit")
    expect(page.locator("#enter")).to_be_visible()
    page.keyboard.type("waxed\ndum")
    expect(page.locator("#chain")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#chain")).to_have_text("WAXED")
    expect(page.get_by_label("Your word")).to_have_value("DUM")


def test_a_game_and_hints_that_format_3_stored_go_on(page):
    stored = {
        **{"format": 3, "played": ["unwaxed"], "word": "di", "movedAt": 1, "hintsTaken": 5},
        "kept": f"{answer_id(['unwaxed', 'dimpling'])}.0:count,lengths,link,tile10,hasm",
    }
    page.evaluate(
        "text => localStorage.setItem('letterboxed:amn-dwx-elu-gip', text)", json.dumps(stored)
    )
    page.reload()
    expect(page.locator(".tiles p")).to_have_text("D_MP____")
    enter(page, "mpling")
    expect(page.locator("#hints-taken")).to_have_text("5 hints")


def test_a_game_that_formats_4_and_5_stored_goes_on_without_their_panel(page):
    stored = {
        **{"format": 3, "played": ["unwaxed"], "word": "d", "hintsTaken": 3, "openedAt": 5},
        "restarted": {"played": ["waxed"], "word": "du"},
        "kept": f"{answer_id(['unwaxed', 'dimpling'])}.0:lengths,starts,tile10",
    }
    panels = {"amn-dwx-elu-gip": {"played": "unwaxed", "html": "<div data-kept>Stale</div>"}}
    for key, value in {"letterboxed:amn-dwx-elu-gip": stored, "letterboxed-panels": panels}.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.reload()
    expect(page.locator(".tiles p")).to_have_text("D__P____")
    for chain in ("", "WAXED"):
        press(page, "Undo")
        expect(page.locator("#chain")).to_have_text(chain)
    assert hints_taken(page) == 3
