import pytest
import zxingcpp
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from solver.readers.pastes import MAX_CLUE_LENGTH
from tests.system.browser.steps import assert_accessible, enter, open_fold, press, take_hint

pytestmark = pytest.mark.system
PAPERS = ["A4", "Letter"]
WORDS = """because early heart island library minute natural question surprise eight guard box
    necessary science element breath centre circle famous fruit""".split()  # noqa: SIM905
# Whatever sticks out of its page, or out of its part of the page.
OVERFLOWING = """() => [...document.querySelectorAll(".sheet:not(.keys), .puzzles > *")]
  .filter((each) => each.scrollHeight > each.clientHeight + 2).map((each) => each.textContent)"""


def printed(page, paper="A4"):
    """The pages, with the header and the footer that a browser adds."""
    return list(PdfDocument(page.pdf(format=paper, display_header_footer=True)))


def text_on(sheet):
    return "".join(sheet.get_textpage().get_text_range().lower().split())


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("words", ["objectify,youthful", "angst,third,dope"])
def test_a_worksheet_takes_one_page_without_the_answer_and_its_key_another(open_page, paper, words):
    page = open_page(1280)
    page.goto(f"/make/?words={words}&bank=0")
    sheet, key = map(text_on, printed(page, paper))
    assert "threelettersormore" in sheet
    assert [word for word in words.split(",") if word in sheet] == []
    assert words.replace(",", "") in key


@pytest.mark.parametrize("paper", PAPERS)
def test_fifteen_words_print_as_the_screen_shows_them_and_a_code_plays_to_the_end(open_page, paper):
    page = open_page(360)
    page.goto("/make/")
    open_fold(page, "For a class")
    page.get_by_label("The vocabulary").fill("\n".join(f"{w}: clue {len(w)}" for w in WORDS[:15]))
    press(page, "Make it")
    expect(page.get_by_role("button", name="Print")).to_be_in_viewport()
    keys = [key.split(" ★")[0].split() for key in page.locator(".boards b").all_inner_texts()]
    page.reload()
    assert_accessible(page)
    *sheets, key_page = printed(page, paper)
    assert len(sheets) == page.locator(".sheet:not(.keys)").count() <= 4
    assert all(word in text_on(key_page) for word in WORDS[:15])
    codes = [zxingcpp.read_barcodes(sheet.render(scale=3).to_numpy()) for sheet in sheets]
    assert sum(map(len, codes)) == len(keys)

    pupil = open_page(360)
    first = min(codes[0], key=lambda code: code.position.top_left.x + code.position.top_left.y)
    pupil.goto(first.text)
    take_hint(pupil, 2 + len(keys[0]))
    expect(pupil.locator(".clue", has_text="Clue ").first).to_be_visible()
    expect(pupil.get_by_role("link", name="Answers")).to_have_count(0)
    pupil.goto("/history/")
    pupil.locator("#unfinished a").click()
    enter(pupil, *keys[0])
    expect(pupil.locator("#progress")).to_contain_text("It is the answer on your sheet.")
    press(pupil, "See the answers", "link")
    expect(pupil.locator(".best")).to_be_visible()


def test_a_doubtful_line_is_ticked_and_a_row_mended_with_the_keyboard(open_page):
    page = open_page(360)
    page.goto("/make/")
    open_fold(page, "For a class")
    page.get_by_label("The vocabulary").fill("garden\npirat\nBonus: whisper, trumpet")
    press(page, "Make it")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.get_by_label("Use row 4").check()
    page.get_by_label("Word 2").fill("pirate")
    page.keyboard.press("Enter")
    for word in ("GARDEN", "PIRATE", "WHISPER"):
        expect(page.locator(".boards")).to_contain_text(word)


@pytest.mark.parametrize("is_large", [0, 1])
def test_the_longest_clues_fit_their_pages(open_page, is_large):
    clue = ("what a teacher might write at some length " * 4)[:MAX_CLUE_LENGTH]
    words = [*WORDS, *(f"a{letter * 2}" for letter in "bcdefghijklmnopqrstuvwxyz")]
    vocabulary = "\n".join(f"{word}: {clue}" for word in words)
    page = open_page(1280)
    page.goto("/make/")
    fields = {"csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").input_value()}
    fields |= {"vocabulary": vocabulary, "seed": 1, "large": is_large}
    page.goto(page.request.post("/make/", form=fields).url)
    page.emulate_media(media="print")
    assert page.evaluate(OVERFLOWING) == []
    assert len(printed(page, "Letter")) == page.locator(".sheet").count()
