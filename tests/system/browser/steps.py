from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WIDTHS = [360, 1280]


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def assert_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], (
        page.url
    )
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def enter(page, *words):
    for word in words:
        page.keyboard.type(word)
        page.keyboard.press("Enter")


def middle_of(page, letter, part=".reach"):
    area = page.locator(f"[data-letter={letter}] {part}").bounding_box()
    return {"x": area["x"] + area["width"] / 2, "y": area["y"] + area["height"] / 2}


def take_hint(page, name):
    """Ask for a hint, even one that is folded away, and wait until the panel has it."""
    page.locator(f"[data-hint={name}]").last.dispatch_event("click")
    page.wait_for_timeout(550)  # a press sooner than this, in the same place, is a double tap
    expect(page.locator("[aria-busy]")).to_have_count(0)


def hints_taken(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0] ?? '{}').hintsTaken ?? 0")
