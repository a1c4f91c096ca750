"""Every public page on a narrow screen, and with the browser's text at twice its size."""

import pytest

from tests.support import PAGE
from tests.system.site import Visitor

pytestmark = pytest.mark.system
RICH = "/puzzles/tia-hrl-gec-mwp/"
PAGES = [
    *("/", "/?sides=MWG HRL GEC TIA", "/rules/", "/absent/", "/puzzles/tta-hrl/"),
    *("/archive/", "/archive/?q=99", "/archive/?answers=hidden", "/archive/2025/3/"),
    *("/archive/records/", "/archive/?perfect=1", f"{PAGE}play/?hints=grid,next"),
    *("/make/", "/make/?seed=1", "/make/?words=blacksmith", f"{PAGE}?list=renamed"),
    *(PAGE, f"{PAGE}?list=english&more=1&page=2", f"{PAGE}?played=lamp&exclude=wax"),
    *(
        RICH,
        f"{RICH}all/",
        f"{RICH}?show=paperweight,telemetric&order=likely",
        f"{RICH}?played=calm",
    ),
    *(f"{PAGE}words/", f"{RICH}words/?starts=pa&ends=ght", f"{RICH}words/?contains=4"),
    *(
        "/history/",
        "/offline/",
        "/credits/",
        "/make/?seed=1&clues=1",
        f"{PAGE}words/?define=dumpling",
    ),
    *(
        f"{PAGE}play/",
        f"{RICH}play/?hints=starts,clue0,clue1,word",
        f"{PAGE}play/?played=waxed,dumpling",
    ),
]
FIND_FAULTS = """() => {
  const faults = [], screen = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > screen) faults.push("it scrolls sideways");
  const isShown = (element) => element.checkVisibility() && element.offsetWidth !== 1;

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = new Range();
    // An address has no spaces to break at.
    const parent = text.parentElement;
    if (!isShown(parent) || parent.closest("svg, .address")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const pieces = [...range.getClientRects()];
      const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
      // Only a word nearly as wide as the screen has to break.
      if (pieces.length > 1 && width < 0.8 * screen) faults.push(`${word} is broken`);
      const frame = parent.closest("button, td, li, .stage, body");
      const edge = frame.getBoundingClientRect().right + 1;
      if (pieces.some((piece) => piece.right > edge)) faults.push(`${word} sticks out`);
    }
  }

  for (const field of [...document.querySelectorAll("input, select")].filter(isShown)) {
    const look = getComputedStyle(field), isSelect = field.matches("select");
    const { font, letterSpacing, textTransform } =
      field.value || isSelect ? look : getComputedStyle(field, "::placeholder");
    const sample = document.body.appendChild(document.createElement("span"));
    Object.assign(sample.style, { font, letterSpacing, textTransform });
    Object.assign(sample.style, { position: "fixed", whiteSpace: "pre" });
    const text = isSelect ? field.selectedOptions[0].text : field.value || field.placeholder;
    sample.textContent = text;
    const padding = parseFloat(look.paddingLeft) + parseFloat(look.paddingRight);
    const room = field.clientWidth - padding - (isSelect ? 16 : 0);
    if (text && sample.offsetWidth > room) faults.push(`${text} is clipped`);
    sample.remove();
  }
  return faults;
}"""


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize(("width", "text_size"), [(320, 16), (320, 32), (390, 32), (1280, 32)])
def test_no_page_breaks_a_word_clips_a_field_or_scrolls_sideways(
    open_page, site, width, text_size, scripts
):
    Visitor(site).post("/", sides="tia hrl gec mwp")
    page = open_page(width, java_script_enabled=scripts)
    chromium = page.context.new_cdp_session(page)
    chromium.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
    faults = {}
    for address in PAGES:
        page.goto(address)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_size}px"
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        if found := page.evaluate(FIND_FAULTS):
            faults[address] = sorted(set(found))
    assert not faults, "\n".join(f"{address}: {found}" for address, found in faults.items())
