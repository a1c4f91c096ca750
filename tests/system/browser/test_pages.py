import pytest
from playwright.sync_api import expect

from tests.support import PAGE
from tests.system.browser.steps import (
    WIDTHS,
    assert_accessible,
    on_both_kinds_of_site,
    press,
    reject,
)
from tests.system.site import PASSWORD, Visitor

pytestmark = pytest.mark.system


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", WIDTHS)
@on_both_kinds_of_site
def test_a_players_way(open_page, width, scripts):
    page = open_page(width, java_script_enabled=scripts)
    main = page.locator("main")
    page.goto("/")
    page.get_by_label("The sides").fill("VYQ, FIG, OTE, XLU")
    press(page, "Give me a hint")
    expect(page.locator(".tiles p")).to_have_text(["________", "______"])
    press(page, "Next hint", "link")
    expect(page.locator(".tiles p")).to_have_text(["F______E", "E_____"])
    assert "foxglove" not in page.content().lower()

    press(page, "Answers", "link")
    if scripts:
        press(page, "Show the answers anyway")
    page.get_by_text("More options").click()
    page.get_by_label("Words you have played").fill("foxglove")
    page.keyboard.press("Enter")
    expect(main).to_contain_text("Still missing: I Q T U Y")
    expect(page.get_by_role("img", name="path of FOXGLOVE, EQUITY")).to_be_visible()
    reject(page, "EQUITY")
    expect(main).to_contain_text("Left out: EQUITY")
    expect(page.locator(".best .letters")).not_to_contain_text("EQUITY")
    press(page, "Put back EQUITY", "link")
    page.get_by_label("Words you have played").fill("foxglove equity")
    press(page, "Continue")
    expect(main).to_contain_text("Solved in 2 words")

    press(page, "Archive", "link")
    card = page.get_by_role("listitem").filter(has_text="VYQ FIG OTE XLU")
    expect(card.get_by_text("FOXGLOVE EQUITY")).to_be_hidden()
    card.get_by_text("Show the answer").click()
    expect(card.get_by_text("FOXGLOVE EQUITY")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", WIDTHS)
def test_staffs_way(open_page, width, scripts):
    def upload(words):
        file = {"name": "words.txt", "mimeType": "text/plain", "buffer": words}
        page.get_by_label("File").set_input_files(file)
        press(page, "Preview")
        expect(page.locator("#content")).to_contain_text("would have 2 words")
        press(page, "Save these words")
        expect(page.locator(".messagelist")).to_contain_text("now has 2 words")

    name = f"club {width} {scripts}"
    page = open_page(width, java_script_enabled=scripts)
    page.goto("/admin/solver/wordlist/")
    page.get_by_label("Username").fill("staff")
    page.get_by_label("Password").first.fill(PASSWORD)
    press(page, "Log in")
    press(page, "Add word list", "link")
    page.get_by_label("Name").fill(name)
    upload(b"dewaxed\ndumpling\nParis")

    player = open_page(width, java_script_enabled=scripts)
    player.goto(PAGE)
    player.get_by_text("More options").click()
    press(player, name, "link")
    expect(player.locator(".featured")).to_contain_text("DEWAXED may be rejected DUMPLING")
    press(page, name, "link")
    press(page, "Replace words", "link")
    upload(b"unwaxed\ndimpling")
    player.reload()
    expect(player.locator(".featured")).not_to_contain_text("DEWAXED")


@pytest.mark.parametrize(
    "pasted", ["Left: MWP\nTop: TIA\nRight: HRL\nBottom: GEC", "T I A\nM H\nW R\nP L\nG E C"]
)
@on_both_kinds_of_site
def test_letters_appear_on_the_box_as_they_are_typed_or_pasted(open_page, pasted):
    page = open_page(1280, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_label("The sides").press_sequentially("tiah")
    expect(page.locator("#sketch")).to_have_text("TIAH")
    page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#sketch")).to_have_text("TIAHRLGECMWP")


@pytest.mark.parametrize("scripts", [True, False])
@on_both_kinds_of_site
def test_the_form_asks_shows_its_error_and_keeps_the_text(open_page, scripts):
    page = open_page(360, java_script_enabled=scripts)
    page.goto("/")
    for typed in ("tta hrl gec mwp", "tia hrl gec"):
        page.get_by_label("The sides").fill(typed)
        press(page, "Show answers")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Show answers anyway")
    expect(page.locator("h1")).to_have_text("TIA HRL GEC")
    page.goto("/")
    page.get_by_label("The sides").fill("cia odb nel sry")
    press(page, "Show answers")
    expect(page.locator(".featured")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("The sides")).to_have_value("cia odb nel sry")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", WIDTHS)
def test_a_switch_a_page_and_an_answer_keep_the_players_place(open_page, width, scripts):
    page = open_page(width, java_script_enabled=scripts)
    page.goto("/puzzles/aib-mse-grd-ucl/")
    press(page, "Shortest", "link")
    expect(page.locator(".switch [aria-current]").first).to_have_text("Shortest")
    expect(page.locator("#filters")).to_be_in_viewport()
    press(page, "Next page", "link")
    expect(page.locator(".pager")).to_contain_text("Page 2")
    expect(page.locator("#list li").first).to_be_in_viewport()
    page.locator("#list a").nth(17).click()
    expect(page.locator("#chosen .answer")).to_be_in_viewport()
    expect(page.locator("#chosen .box" if width == 360 else "#box .box")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", WIDTHS)
def test_players_pages_fit_the_screen_and_pass_axe(open_page, site, width, scheme):
    Visitor(site).post("/", sides="tia hrl gec mwp")
    page = open_page(width, color_scheme=scheme)
    for address in [
        *("/", "/archive/", "/archive/?q=99", "/archive/2025/3/", "/absent/", "/puzzles/tta-hrl/"),
        *(PAGE, f"{PAGE}?list=english&more=1&page=2", f"{PAGE}?played=lamp&exclude=wax"),
        *(
            f"{PAGE}play/?hints=starts,clue0,clue1,word",
            f"{PAGE}play/?played=waxed,dumpling",
            f"{PAGE}words/",
        ),
        *(
            "/puzzles/tia-hrl-gec-mwp/",
            "/puzzles/tia-hrl-gec-mwp/all/",
            "/puzzles/nrx-jpu-fic-gby/",
            "/puzzles/qxz-jvw-bc/",
        ),
        *(
            "/puzzles/tia-hrl-gec-mwp/words/?starts=w",
            "/archive/calendar/",
            "/archive/records/",
            "/archive/?sort=shortest&perfect=1",
            "/archive/?since=soon",
            f"{PAGE}play/?hints=grid,next",
            "/rules/",
            "/make/",
        ),
        *("/make/?seed=1", "/make/?words=blacksmith", "/archive/?answers=hidden"),
        *(
            "/history/",
            "/offline/",
            "/credits/",
            "/make/?seed=1&clues=1",
            f"{PAGE}play/?played=palm&list=english&hints=next",
        ),
        "/puzzles/tia-hrl-gec-mwp/?show=paperweight,telemetric",
        "/puzzles/tia-hrl-gec-mwp-son/?order=shortest&more=1",
        "/puzzles/abcdefgh-ijklmnop-aeiobcdl-mnpfghjk/play/",
    ]:
        page.goto(address)
        assert_accessible(page)


def test_a_button_keeps_its_size_under_the_pointer(open_page):
    page = open_page(max(WIDTHS))
    page.goto("/")
    button = page.get_by_role("button", name="Give me a hint")
    before = button.bounding_box()
    button.hover()
    assert button.bounding_box() == before
