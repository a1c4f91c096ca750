"""The site has one style for a fold, a link, a button and a note."""

from collections import defaultdict

import pytest

from tests.support import PAGE

pytestmark = pytest.mark.system
ADDRESSES = [
    *("/", "/history/", "/make/?seed=1", "/archive/", "/archive/2025/3/", "/credits/"),
    *(f"{PAGE}?list=english&exclude=wax", f"{PAGE}all/?word=waxed", f"{PAGE}words/"),
    *(f"{PAGE}play/?played=palm&list=english&hints=next", f"{PAGE}play/?played=waxed,dumpling"),
]
# For each kind: its elements, the part of them that is looked at, and what must be the same.
KINDS = {
    "fold": ("summary:not(.button)", "::before", "content width border-color"),
    "link": ("main :is(p:not(.tiles *), h2) > a:not(.button)", None, "text-decoration"),
    "button": ("button, .button", None, "border-radius border-width font-weight"),
    "plain button": (".plain:not([aria-current])", None, "background-color border-color color"),
    "note": (".note, .error", None, "background-color border-radius padding"),
}
STYLES = """(elements, [part, names]) => elements.map((each) =>
  names.split(" ").map((name) => getComputedStyle(each, part).getPropertyValue(name)).join())"""


def test_each_kind_looks_the_same_on_every_page(open_page):
    page, looks = open_page(1280), defaultdict(dict)
    for address in ADDRESSES:
        page.goto(address, wait_until="networkidle")
        for kind, (selector, *what) in KINDS.items():
            shown = page.locator(selector).filter(visible=True)
            looks[kind] |= dict.fromkeys(shown.evaluate_all(STYLES, what), address)
    assert {kind: each for kind, each in looks.items() if len(each) != 1} == {}
