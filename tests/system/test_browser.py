import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support import PAGE, game_json
from tests.system.site import PASSWORD, Site, Visitor

pytestmark = pytest.mark.system
WIDTHS = [360, 1280]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), WEB_CONCURRENCY="2").start()
    site.add_staff()
    (site.folder / "puzzle.json").write_bytes(game_json())
    site.run("import_puzzles", "puzzle.json")
    yield site
    site.stop()


@pytest.fixture
def open_page(browser, site):
    contexts, violations = [], []

    def open_at(width, **options):
        viewport = {"width": width, "height": 800}
        contexts.append(browser.new_context(base_url=site.address, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda line: "Security Policy" in line.text and violations.append(line))
        page.on("pageerror", lambda error: violations.append(error))
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert violations == []


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", WIDTHS)
def test_a_players_way(open_page, width, scripts):
    page = open_page(width, java_script_enabled=scripts)
    main = page.locator("main")
    page.goto("/")
    page.get_by_label("The sides").fill("VYQ, FIG, OTE, XLU")
    press(page, "Give me a hint")
    expect(main).to_contain_text("It takes 2 words")
    press(page, "Next hint", "link")
    expect(main).to_contain_text("8 and 6 letters")
    assert "foxglove" not in page.content().lower()

    page.get_by_label("Words you have played").fill("foxglove")
    page.keyboard.press("Enter")
    expect(main).to_contain_text("Still missing: I Q T U Y")
    press(page, "Answers", "link")
    expect(page.get_by_role("img", name="path of FOXGLOVE, EQUITY")).to_be_visible()
    press(page, "The game rejected EQUITY")
    expect(main).to_contain_text("Left out: EQUITY")
    expect(page.locator(".answers")).not_to_contain_text("EQUITY")
    page.get_by_label("Words you have played").fill("foxglove equity")
    press(page, "Continue")
    expect(main).to_contain_text("You finished in 2 words and 14 letters")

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
    press(player, name, "link")
    expect(player.locator(".answers")).to_contain_text("DEWAXED DUMPLING")
    press(page, name, "link")
    press(page, "Replace words", "link")
    upload(b"unwaxed\ndimpling")
    player.reload()
    expect(player.locator(".answers")).to_contain_text("UNWAXED DIMPLING")


def test_letters_appear_on_the_box_as_they_are_typed_or_pasted(open_page):
    page = open_page(1280, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_label("The sides").press_sequentially("tiah")
    expect(page.locator(".box")).to_have_text("TIAH")
    page.evaluate(
        "navigator.clipboard.writeText('Left: MWP\\nTop: TIA\\nRight: HRL\\nBottom: GEC')"
    )
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator(".box")).to_have_text("TIAHRLGECMWP")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", WIDTHS)
def test_players_pages_fit_the_screen_and_pass_axe(open_page, site, width, scheme):
    Visitor(site).post("/", sides="tia hrl gec mwp")
    page = open_page(width, color_scheme=scheme)
    for address in [
        *("/", "/archive/", "/archive/?q=99", "/archive/2025/3/", "/absent/", "/puzzles/tta-hrl/"),
        *(PAGE, f"{PAGE}?list=english&more=1&page=2", f"{PAGE}?played=lamp&exclude=wax"),
        *(f"{PAGE}hints/?step=5", f"{PAGE}hints/?played=waxed,dumpling", f"{PAGE}words/"),
        *("/puzzles/tia-hrl-gec-mwp/", "/puzzles/nrx-jpu-fic-gby/", "/puzzles/qxz-jvw-bc/"),
        "/puzzles/tia-hrl-gec-mwp/words/?letter=w",
    ]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == width, address
        results = Axe().run(page)
        assert results.violations_count == 0, f"{address}\n{results.generate_report()}"
