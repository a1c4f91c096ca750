"""A visitor from a search, on a phone, who wants today's answer or a hint."""

import pytest
from playwright.sync_api import expect

from puzzles import gameday
from tests.support import game_json
from tests.system.browser.steps import assert_accessible, reject

pytestmark = pytest.mark.system
SCREENS = [{"width": 320, "height": 568}, {"width": 390, "height": 844}]


def test_todays_answer_and_first_hint_are_each_one_press_away_without_scrolling(
    open_page, new_site
):
    site = new_site().start()
    (site.folder / "today.json").write_bytes(game_json(printDate=str(gameday.today())))
    site.run("import_puzzles", "today.json")
    for screen in [*SCREENS, {"width": 1280, "height": 800}]:
        for start in ("/", "/today/"):
            for button, parts in {"Answers": "#box, .best > p", "Hint": ".tiles"}.items():
                page = open_page(390, base_url=site.address, viewport=screen)
                page.goto(start)
                link = page.locator(".today").get_by_role("link", name=button)
                expect(link).to_be_in_viewport(ratio=1)
                link.click()
                expect(page.locator(parts)).to_have_count(2)
                for part in page.locator(parts).all():
                    expect(part).to_be_in_viewport(ratio=0.99)
                page.close()
    page = open_page(390, base_url=site.address)
    for address in ("/", "/today/"):
        page.goto(address)
        assert_accessible(page)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_best_answer_is_the_largest_text_and_stays_in_view_after_a_rejection(open_page, screen):
    page = open_page(390, viewport=screen)
    page.goto("/puzzles/tia-hrl-gec-mwp/")
    reject(page, "THALAMIC")
    expect(page.locator("#left-out")).to_contain_text("THALAMIC")
    expect(page.locator(".best .letters")).to_be_in_viewport(ratio=1)
    best, heading = (
        page.locator(part).evaluate("each => parseFloat(getComputedStyle(each).fontSize)")
        for part in (".best .letters", "h1")
    )
    assert best > heading
