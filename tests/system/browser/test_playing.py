import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import (
    WIDTHS,
    assert_accessible,
    enter,
    middle_of,
    open_fold,
    press,
    take_hint,
)

pytestmark = pytest.mark.system
PLAY = f"{PAGE}play/"  # on its own dictionary


def tap(page, letters):
    for letter in letters:
        page.touchscreen.tap(**middle_of(page, letter))


def drag(page, letters):
    screen = page.context.new_cdp_session(page)
    points = [[middle_of(page, letter)] for letter in letters]
    kinds = ["touchStart", *["touchMove"] * (len(letters) - 1), "touchEnd"]
    for kind, touches in zip(kinds, [*points, []], strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("way", ["touch", "keyboard", "no scripts"])
def test_a_whole_game(open_page, way, width, scheme):
    scripts = way != "no scripts"
    page = open_page(
        width,
        color_scheme=scheme,
        has_touch=way == "touch",
        java_script_enabled=scripts,
        reduced_motion="reduce",
    )
    page.goto(PLAY)
    for word, played in (("waxed", "waxed"), ("dumpling", "waxed dumpling")):
        if way == "touch":
            (tap if word == "waxed" else drag)(page, word)
            page.get_by_role("button", name="Enter").tap()
        elif way == "keyboard":
            enter(page, word)
        else:
            page.get_by_label("Words you have played").fill(played)
            press(page, "Continue")
        expect(page.locator("#chain")).to_contain_text(word.upper())
        if scripts:
            assert_accessible(page)
    expect(page.locator("#progress")).to_contain_text("It is the best answer")
    expect(page.locator("#share")).to_have_attribute("data-notation", "W - D(5), D - G(8)")
    if scripts:  # axe is a script itself
        expect(page.locator("#share")).to_be_in_viewport()
        assert_accessible(page)


def test_the_box_the_word_and_the_buttons_fit_a_small_phone(open_page):
    page = open_page(360)
    page.goto(PLAY)
    enter(page, "wax", "xa")
    assert page.evaluate("scrollY") == 0
    for part in ("#word", "#verdict", ".box", "#chain", "#missing", "#restart", "#enter"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_verdict_needs_no_request_and_a_wrong_word_costs_no_good_one(open_page):
    page, requests = open_page(1280), []
    page.goto(PLAY, wait_until="networkidle")
    page.on("request", lambda request: requests.append(request.url))
    enter(page, "waxed", "dump")
    expect(page.locator("#verdict")).to_have_text("DUMP is not in the game\u2019s dictionary.")
    expect(page.locator("#took")).to_be_hidden()
    page.keyboard.type("i")
    expect(page.locator("#verdict")).to_contain_text("P and I come in a row from the same side")
    expect(page.get_by_role("button", name="I, left")).to_be_disabled()
    expect(page.locator("#chain")).to_have_text("WAXED")
    assert requests == []


def test_a_word_that_our_list_lacks_may_be_taken_on_the_games_word(open_page):
    page = open_page(1280)
    page.goto(f"{PLAY}?list=english")
    enter(page, "awaxed")
    expect(page.locator("#verdict")).to_have_text("AWAXED is not in our word list.")
    press(page, "The game took it")
    page.reload()
    enter(page, "umpling")
    expect(page.locator("#progress")).to_contain_text("Solved in 2 words")


def test_delete_undo_restart_and_a_reload(open_page):
    page = open_page(1280)
    word, chain = page.get_by_label("Your word"), page.locator("#chain")
    page.goto(PLAY)
    for name in ("W, bottom", "A, top", "X, bottom"):  # as a screen reader or a switch does
        page.get_by_role("button", name=name).press("Space")
    enter(page, "ed")
    page.keyboard.type("um")
    page.reload()
    expect(word).to_have_value("DUM")
    for button, letters, words in [
        ("Delete", "DU", "WAXED"),
        ("Undo", "D", "WAXED"),
        ("Delete", "WAXED", ""),
        ("Enter", "D", "WAXED"),
        ("Undo", "", ""),
    ]:
        press(page, button)
        expect(word).to_have_value(letters)
        expect(chain).to_have_text(words)
    enter(page, "wax")
    press(page, "Restart")
    expect(chain).to_be_empty()


def test_hints_come_a_letter_at_a_time_follow_the_words_and_survive_a_reload(open_page):
    page = open_page(360, reduced_motion="reduce")
    peek = page.locator("#verdict")
    page.goto(PLAY)
    take_hint(page)
    press(page, "Reveal letter 2 of word 2", "link")
    expect(peek).to_have_text("_______ _I______")
    assert_accessible(page)
    page.reload()
    expect(peek).to_have_text("_______ _I______")
    assert "dimpling" not in page.content().lower()
    enter(page, "waxed")
    expect(page.locator("#progress")).to_contain_text("start afresh")
    page.get_by_text("Check a word").click()
    press(page, "Check")
    expect(page.locator("#told")).to_contain_text("WAXED is in an answer of the fewest")


def test_a_game_that_format_2_stored_in_the_browser_goes_on(open_page):
    stored = (
        '{"played":["unwaxed"],"word":"di","trusted":[],"found":["waxed dumpling"],"solved":true,'
        '"hints":"lengths","target":"","hintsTaken":1}'
    )
    page = open_page(1280)
    page.goto("/rules/")
    page.evaluate("text => localStorage.setItem('letterboxed:amn-dwx-elu-gip', text)", stored)
    page.goto(PLAY)
    expect(page.locator("#verdict")).to_have_text("D_______")
    enter(page, "mpling")
    expect(page.locator("#collection")).to_contain_text("2 of 3 two-word answers found")


def test_answers_are_collected_shared_and_ticked_in_the_calendar(open_page, site):
    page = open_page(1280, permissions=["clipboard-read", "clipboard-write"])
    page.goto(PLAY)
    enter(page, "waxed", "dumpling")
    expect(page.locator("#collection")).to_contain_text("1 of 3 two-word answers found")
    press(page, "Find another", "link")
    expect(page.locator("#next")).to_contain_text("nothing shows until you ask")
    expect(page.locator("#box")).to_be_focused()
    take_hint(page)
    expect(page.locator(".tiles").first).to_be_visible()
    enter(page, "unwaxed", "dimpling")
    expect(page.locator("#progress")).to_contain_text("editor\u2019s own answer")
    expect(page.locator("#collection li")).to_have_text(["UNWAXED DIMPLING", "WAXED DUMPLING ★"])
    press(page, "Share")
    expect(page.locator("#shared")).to_contain_text("Copied")
    shared = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert shared[1:] == ["U - D(7), D - G(8)", "1 hint", site.address + PLAY]
    press(page, "Calendar", "link")
    expect(page.get_by_role("img", name="solved")).to_have_count(1)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_paths_draw_themselves_unless_the_visitor_prefers_less_motion(open_page, motion, moves):
    page = open_page(1280, reduced_motion=motion)
    page.goto(PAGE)
    name = page.locator("#box polyline").first.evaluate(
        "line => getComputedStyle(line).animationName"
    )
    assert (name == "draw") == moves


def test_a_visitor_plays_todays_board_and_then_a_new_one_without_typing_any_sides(open_page):
    page = open_page(360)
    page.goto("/")
    press(page, "play a board that we made", "link")
    expect(page.locator(".heading")).to_contain_text("Our board of")
    expect(page.locator(".heading")).to_contain_text("Par 5")
    expect(page.get_by_text("Choose a new board")).to_have_count(0)
    enter(
        page,
        *page.request.get(f"/api/solve?sides={page.url.split('/')[-3]}").json()["answers"][0][
            "words"
        ],
    )
    expect(page.locator("#progress")).to_contain_text("as few as the best. Par is 5")
    open_fold(page, "Choose a new board")
    press(page, "A new easy board", "link")
    expect(page.locator(".heading")).not_to_contain_text("Our board of")
    expect(page.locator("[data-letter]")).to_have_count(12)
    page.goto("/history/")
    expect(page.locator("#par")).to_have_text("\u22123")
