from axe_playwright_python.sync_playwright import Axe

WIDTHS = [360, 1280]


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def assert_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], (
        page.url
    )
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
