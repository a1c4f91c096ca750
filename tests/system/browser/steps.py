import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.system.site import eventually

WIDTHS = [360, 1280]
on_both_kinds_of_site = pytest.mark.parametrize(
    "open_page", ["site", "site_with_todays_puzzle"], indirect=True
)
KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const all = await Promise.all(opened.map((cache) => cache.keys()));
  return all.flat().map((request) => new URL(request.url).pathname);
}"""


def press(page, name, role="button"):
    page.keyboard.press("Shift")  # so that this is no second tap, however soon it comes
    page.get_by_role(role, name=name).first.click()


def open_fold(page, summary):
    """Open a fold, unless it is open."""
    page.keyboard.press("Shift")
    for closed in page.locator("details:not([open]) > summary:visible", has_text=summary).all()[:1]:
        closed.click()


def type_played_words(page, words):
    """Fill in the home page's folded field."""
    open_fold(page, "I have played")
    page.get_by_label("Words you have played").fill(words)


def reject(page, word):
    page.get_by_text("Did the game reject").wait_for()
    open_fold(page, "Did the game reject")
    press(page, f"The game rejected {word}")


def assert_accessible(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], (
        page.url
    )
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def enter(page, *words):
    """Type words on the play page once it is there. Keys that come while it opens go nowhere."""
    page.locator("#word").wait_for(state="attached")
    page.wait_for_load_state()
    for word in words:
        page.keyboard.type(word)
        page.keyboard.press("Enter")


def middle_of(page, letter, part=".reach"):
    area = page.locator(f"[data-letter={letter}] {part}").bounding_box()
    return {"x": area["x"] + area["width"] / 2, "y": area["y"] + area["height"] / 2}


def take_hint(page, times=1):
    """Press the hint button, and wait until the panel has the hint."""
    for _ in range(times):
        taken = hints_taken(page)
        page.keyboard.press("Shift")
        page.locator(".has-script a#next").click()
        eventually(lambda taken=taken: hints_taken(page) > taken)


def tap_twice(page, control):
    """A double tap, slow enough for the page to move in between."""
    page.wait_for_load_state("networkidle")  # as the script may yet replace the control
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(600)
    area = control.bounding_box()
    for _ in range(2):
        page.mouse.click(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
        page.wait_for_timeout(150)
    page.wait_for_load_state("networkidle")


def hints_taken(page):
    return page.evaluate(
        """Object.entries(localStorage)
          .filter(([key]) => key.startsWith("letterboxed:"))
          .reduce((sum, [, text]) => sum + JSON.parse(text).hintsTaken, 0)"""
    )


def cut_off(page, status=None):
    """Cut the network, or have a proxy answer every request with that status."""
    page.context.route(
        "**/*", lambda route: route.fulfill(status=status) if status else route.abort()
    )
