from io import BytesIO
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from solver.pastes import MAX_CLUE_LENGTH
from tests.system.browser.steps import assert_accessible, press

pytestmark = pytest.mark.system
PAPERS = [(paper, is_wide) for paper in ("A4", "Letter") for is_wide in (False, True)]


def printed(page, paper="A4", is_wide=False):
    """The text of each sheet, with the header and the footer that a browser adds."""
    pdf = page.pdf(format=paper, landscape=is_wide, display_header_footer=True)
    return [
        "".join(sheet.extract_text().lower().split()) for sheet in PdfReader(BytesIO(pdf)).pages
    ]


@pytest.mark.parametrize(("paper", "is_wide"), PAPERS)
def test_a_worksheet_takes_one_page_without_the_answer_and_its_key_another(
    open_page, paper, is_wide
):
    page = open_page(1280)
    for address, words in {
        "/make/?words=objectify,youthful&bank=0": ["objectify", "youthful"],
        "/make/?words=angst,third,dope&bank=0": ["angst", "third", "dope"],
    }.items():
        page.goto(address)
        sheet, key = printed(page, paper, is_wide)
        assert "threelettersormore" in sheet
        assert "/make/" in sheet
        assert [word for word in words if word in sheet] == []
        assert "".join(words) in key


def test_a_set_survives_a_reload_and_prints_its_keys_last(open_page):
    page = open_page(360)
    page.goto("/make/")
    page.get_by_text("For a class").click()
    page.get_by_label("The vocabulary").fill("planet\norbit\ncomet\nmoon")
    page.get_by_label("How many boards").fill("3")
    press(page, "Make it")
    expect(page.get_by_role("button", name="Print the worksheets")).to_be_visible()
    boards = page.locator("#made h2").all_text_contents()
    page.reload()
    assert page.locator("#made h2").all_text_contents() == boards
    assert_accessible(page)
    *sheets, keys = printed(page)
    assert len(sheets) == len(boards) == 3
    assert all(word in keys for word in ("planet", "orbit", "comet"))
    assert all("wordbank" in sheet and "thekey" not in sheet for sheet in sheets)


@pytest.mark.parametrize(("paper", "is_wide"), PAPERS)
def test_each_sheet_takes_one_page_with_the_longest_clues_and_a_full_bank(
    open_page, paper, is_wide
):
    words = """because early heart island library minute natural question surprise eight guard
        breath centre circle famous fruit history imagine medicine notice""".split()  # noqa: SIM905
    clue = ("what a teacher might write at some length " * 4)[:MAX_CLUE_LENGTH]
    page = open_page(1280)
    vocabulary = "\n".join(f"{word}: {clue}" for word in words)
    page.goto(f"/make/?{urlencode({'vocabulary': vocabulary, 'seed': 1})}")
    count = page.locator("#made article").count()
    sheets = printed(page, paper, is_wide)[:count]
    assert [("name" in sheet, "playitonline" in sheet) for sheet in sheets] == [
        (True, True)
    ] * count
