"""A player on a phone, who has the real game in another tab."""

import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import (
    assert_accessible,
    enter,
    hints_taken,
    press,
    take_hint,
    tap_twice,
    type_played_words,
)

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/"


@pytest.fixture
def page(open_page):
    page = open_page(390, reduced_motion="reduce")
    page.set_viewport_size({"width": 390, "height": 844})
    return page


def test_from_the_form_to_the_finish(page):
    page.goto("/")
    page.get_by_label("The sides").fill("QKI HMU SOA ERF")
    type_played_words(page, "fish home emir")
    press(page, "Give me a hint")
    expect(page.locator("#advice")).to_contain_text("5 in all. Take back")
    expect(page.locator("#advice")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    press(page, "Back up", "link")
    expect(page.locator("#chain")).to_be_empty()
    expect(page.locator("#advice")).to_have_count(0)
    while page.locator("a#next").count():
        take_hint(page)
        for part in [page.locator("#next"), *page.locator(".tiles").all()]:
            expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".clue").first).to_be_visible()
    assert_accessible(page)
    for what in ("the first word", "the whole answer"):
        expect(page.locator("#next")).to_contain_text(what)
        page.locator("#next").press("Enter")
        press(page, f"Yes, show {what}", "link")
    expect(page.locator("#next")).to_have_text("That is the whole answer.")
    enter(page, *page.locator(".tiles p").all_text_contents())
    expect(page.locator("#hints-taken")).to_have_text(f"{hints_taken(page)} hints")
    expect(page.locator("#share")).to_be_in_viewport()

    press(page, "Solve", "link")
    press(page, "QKI HMU SOA ERF", "link")
    expect(page.locator("#result")).to_contain_text("Solved in")
    press(page, "History", "link")
    expect(page.locator("#solved")).to_have_text("1")


def test_a_doubtful_word_is_marked_with_the_first_hint_and_the_safe_way_is_kept(page):
    page.goto("/?sides=ITE VXC MPO SDA")
    press(page, "Give me a hint")
    expect(page.get_by_text("may be rejected")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    press(page, "Take hints to a safe answer instead", "link")
    expect(page.locator(".tiles")).to_have_count(3)
    page.reload()
    expect(page.locator(".tiles")).to_have_count(3)


def test_a_double_tap_on_the_hint_key_takes_no_hint_and_on_the_button_one(page):
    page.set_viewport_size({"width": 390, "height": 640})
    page.goto(PLAY)
    # Put the button where the key was, as a scroll does on some screens.
    page.evaluate(
        """document.querySelector("#to-hints").addEventListener("click", (event) => {
          const place = { position: "fixed", left: 0, top: `${event.clientY - 30}px` };
          Object.assign(document.querySelector("#next").style, place);
        })"""
    )
    tap_twice(page, page.locator("#to-hints"))
    assert hints_taken(page) == 0
    tap_twice(page, page.locator("#next"))
    expect(page.locator("#next")).to_contain_text("how the words start")
    assert hints_taken(page) == 1


def test_a_double_tap_on_the_last_enter_or_on_find_another_does_one_thing(page):
    page.goto(PLAY)
    page.keyboard.type("waxed dumpling")
    tap_twice(page, page.locator("#enter"))
    expect(page.locator("#shared")).to_be_empty()
    expect(page.locator("#result")).to_be_visible()
    tap_twice(page, page.locator("#again"))
    expect(page.locator("#next")).to_be_visible()
    expect(page.get_by_label("Your word")).to_be_empty()
    assert hints_taken(page) == 0
    assert page.url.endswith(PLAY)


def test_a_double_tap_on_next_page_opens_no_row(page):
    page.goto("/puzzles/hnr-pit-goe-sad/")
    page.get_by_role("link", name="Next page").evaluate(
        "link => link.scrollIntoView({ block: 'end' })"
    )
    tap_twice(page, page.get_by_role("link", name="Next page"))
    expect(page.locator(".pager")).to_contain_text("Page 2")
    assert "show=" not in page.url


def test_quick_taps_on_one_key_and_on_neighbouring_tiles_all_count(page):
    page.goto(PLAY)
    page.keyboard.type("waxe")
    tap_twice(page, page.locator("#delete"))
    expect(page.get_by_label("Your word")).to_have_value("WA")
    take_hint(page)
    for tile in ("#tile1", "#tile2"):
        page.locator(tile).click()
    expect(page.locator(".tiles p").first).to_have_text("_NW____")


def test_letters_go_in_where_the_caret_is(page):
    page.goto("/puzzles/wlr-aks-eio-tnm/play/")
    page.keyboard.type("wers")
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("alk")
    expect(page.get_by_label("Your word")).to_have_value("WALKERS")


def test_a_double_tap_that_drifts_onto_the_next_tile_turns_over_one(page):
    page.goto(f"{PLAY}?hints=next#hints")
    expect(page.locator("#tile1")).to_be_in_viewport()
    tile = page.locator("#tile1").bounding_box()
    for drift in (-4, 8):
        page.mouse.click(tile["x"] + tile["width"] + drift, tile["y"] + 10)
    page.wait_for_load_state("networkidle")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.locator(".tiles p").first).to_have_text("_N_____")


@pytest.mark.parametrize(
    ("sides", "typed", "said"),
    [
        ("qki hmu soa erf", "fish hmoe", "HMOE breaks a rule"),
        ("qki hmu soa erf", "fish homr", "HOMR is not in our word list"),
        ("mna leu xdw pig", "waxad", "WAXAD is not in the game"),
    ],
)
def test_a_mistyped_played_word_is_reported_in_view(page, sides, typed, said):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"/?sides={sides}")
    type_played_words(page, typed)
    press(page, "Give me a hint")
    expect(page.get_by_text(said)).to_be_in_viewport(ratio=1)


def test_a_link_with_a_wrong_word_spends_no_hint_and_says_why(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{PLAY}?played=waxad&hints=next#hints")
    expect(page.locator("#verdict")).to_contain_text("WAXAD is not in the game")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    assert hints_taken(page) == 0


def test_a_review_names_a_word_that_was_taken_back_and_tries_again_from_it(page):
    page.goto(f"{PLAY}?list=english")
    enter(page, "waxed")
    press(page, "Undo")
    enter(page, "exuding", "gawp", "palm")
    expect(page.locator("#review")).to_contain_text("WAXED, which you took back, is half")
    expect(page.locator("#review")).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)
    press(page, "Try again after WAXED", "link")
    expect(page.locator("#chain")).to_have_text("WAXED")
    press(page, "Undo")
    expect(page.locator("#result")).to_contain_text("3 words")


@pytest.mark.parametrize("height", [667, 844])
def test_a_finish_is_one_screen_with_no_keys_for_typing(open_page, height):
    page = open_page(390, viewport={"width": 390, "height": height}, reduced_motion="reduce")
    page.goto("/puzzles/rie-txb-kdo-fsa/play/")
    enter(page, "boxed", "deft", "trad", "disk")
    for part in (".box", "#result", "#review", "#again", "#share"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for part in ("#delete", "#enter", "#word", ".meanings"):
        expect(page.locator(part)).to_be_hidden()
    press(page, "Show a better word", "link")
    expect(page.locator("#better0")).to_contain_text("was better")
    page.reload()
    expect(page.locator("#better0")).to_contain_text("was better")
    expect(page.locator("#hints-taken")).to_have_text("no hints")


def test_undo_brings_back_the_hints_from_before_a_word(page):
    page.goto("/puzzles/yil-rne-wsh-vda/play/")
    take_hint(page, 6)
    tiles = page.locator(".tiles p").all_inner_texts()
    enter(page, "inhaled")
    take_hint(page, 2)
    press(page, "Undo")
    expect(page.locator(".tiles p")).to_have_text(tiles, use_inner_text=True)


def test_an_answer_that_the_game_rejected_is_not_counted_as_found(page):
    page.goto("/puzzles/mna-leu-xdw-pig/play/?list=english&played=waxed,dumpling")
    expect(page.locator("#found-count")).to_have_text("1")
    page.goto("/puzzles/mna-leu-xdw-pig/play/?list=english&played=unwaxed,dumpling&exclude=waxed")
    expect(page.locator("#collection li")).to_have_text(["UNWAXED DUMPLING"])
