"""Seeded walks through a game, with every step checked against a small model.

No letter is shown that was not asked for, nothing that was taken or played is lost, and what is
shared is what was played.
"""

import os
from collections import defaultdict
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import (
    KEPT,
    cut_off,
    enter,
    on_both_kinds_of_site,
    open_fold,
    press,
    type_played_words,
)
from tests.system.site import eventually

pytestmark = pytest.mark.system
BOARD = "qki-hmu-soa-erf"
PLAY = f"/puzzles/{BOARD}/play/"
SEEDS, STEPS = int(os.environ.get("WALKS", 3)), 60
SETTLED = "() => document.querySelector('.has-script') && !document.querySelector('[aria-busy]')"
LOOK = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((each) => each.textContent.toLowerCase());
  const key = Object.keys(localStorage).find((name) => name.startsWith("letterboxed:"));
  return {
    played: texts("#chain span"),
    word: document.querySelector("#word").value.toLowerCase(),
    rows: all(".tiles p").map((row) => all("a, b", row).map((tile) => [+tile.id.slice(4), tile.textContent])),
    notation: document.querySelector("#share")?.dataset.notation.toLowerCase() ?? "",
    hints_of_the_finish: document.querySelector("#hints-taken")?.dataset.count,
    found: texts("#collection li"),
    notice: document.querySelector("#trouble").textContent,
    left_out: texts("#left-out b"),
    stored: JSON.parse(localStorage[key]),
  };
}"""  # noqa: E501


class Model:
    """The game as the manual describes it."""

    def __init__(self):
        self.played, self.typed, self.rejected, self.finishes = [], "", set(), set()
        self.replaced = None  # the words and letters that Undo brings back, and what replaced them
        self.asked = defaultdict(set)  # tiles, by the number of the answer's last tile
        self.tiles_seen = {}  # by the words played, rejected and finished with
        self.hints_of = {}  # by a finish's words, as first seen

    @property
    def is_solved(self):
        return len(set("".join(self.played))) == 12

    @property
    def word(self):
        return "" if self.is_solved else "".join(self.played[-1:])[-1:] + self.typed

    @property
    def notation(self):
        return ", ".join(f"{word[0]} - {word[-1]}({len(word)})" for word in self.played)

    def go_to(self, words, typed=""):
        self.played, self.typed = list(words), typed
        if self.is_solved:
            self.finishes.add(" ".join(words))

    def replace(self, words):
        if self.played or (self.typed and not (self.replaced and self.replaced[0])):
            self.replaced = self.played, self.typed, list(words)
        self.go_to(words)

    def undo(self):
        if self.typed:
            self.typed = ""
        elif self.replaced and self.played in ([], self.replaced[2]):
            self.go_to(*self.replaced[:2])
            self.replaced = None
        else:
            self.go_to(self.played[:-1])

    def ask_for(self, name, rows):
        tiles = [[number for number, _ in row] for row in rows]
        if not tiles:
            return
        given = {"starts": [row[0] for row in tiles], "word": tiles[0], "whole": range(99)}
        asked = [int(name[4:])] if name.startswith("tile") else given.get(name, [])
        self.asked[tiles[-1][-1]].update(asked, range(tiles[0][0]))  # the played words are known

    def lost_tiles(self, rows):
        """Return the tiles that were seen at these words before, and are gone or blank now."""
        circumstances = frozenset(self.rejected), frozenset(self.finishes)
        self.tiles_seen = {k: v for k, v in self.tiles_seen.items() if k[1] == circumstances}
        key, now = (tuple(self.played), circumstances), dict(tile for row in rows for tile in row)
        seen = self.tiles_seen.get(key, {})
        lost = {n for n, letter in seen.items() if n not in now or letter not in ("_", now[n])}
        self.tiles_seen[key] = seen if lost else now
        return lost

    def unasked(self, rows):
        """Return the tiles that show a letter, though neither a hint nor the rules gave it."""
        allowed = set(self.asked[rows[-1][-1][0]]) if rows else set()
        for before, after in pairwise(rows):
            link = {before[-1][0], after[0][0]}
            allowed |= link if link & allowed else set()
        if rows and rows[0][0][0]:  # a played word ends with this letter
            allowed.add(rows[0][0][0])
        return {number for row in rows for number, letter in row if letter != "_"} - allowed


class Walk:
    """A player. Each step returns without doing anything if it is not possible just now."""

    def __init__(self, page, seed):
        self.page, self.other_tab, self.chance, self.model = page, None, Random(seed), Model()
        self.is_online, self.may_add_hints = True, 0
        self.words = page.request.get(f"/api/words?sides={BOARD}").json()["words"]
        self.seen = self.look()

    def look(self):
        self.page.wait_for_function(SETTLED)
        return self.page.evaluate(LOOK)

    def word_after(self, played):
        """Return the next word of the best answer, or a short one."""
        asked = {"sides": BOARD, "played": ",".join(played), "limit": 1}
        answers = self.page.request.get("/api/solve", params=asked).json()["answers"]
        if answers and self.chance.random() < 0.6:
            return answers[0]["words"][len(played)]
        fitting = [w for w in self.words if not played or w[0] == played[-1][-1]]
        return self.chance.choice(sorted(fitting, key=len)[:8] or [None])

    def click(self, selector):
        """Click one of the matching controls, and return the name of its hint if there is one."""
        if not (controls := self.page.locator(selector).all()):
            return None
        control = self.chance.choice(controls)
        name = control.get_attribute("data-hint") or control.get_attribute("value") or ""
        self.page.keyboard.press("Shift")
        control.click()
        return name

    def play(self):
        if not self.model.is_solved and (word := self.word_after(self.model.played)):
            self.page.keyboard.press("Escape")
            enter(self.page, word)
            self.model.go_to([*self.model.played, word])

    def type(self):
        model = self.model
        if not (model.is_solved or model.typed) and (word := self.word_after(model.played)):
            model.typed = word[bool(model.played) : 2]
            self.page.keyboard.type(model.typed)

    def undo(self):
        press(self.page, "Undo")
        self.model.undo()

    def restart(self):
        if not self.model.is_solved:
            press(self.page, "Restart")
            self.model.replace([])
        elif self.page.locator("#again").count():
            start = self.page.locator("#again").get_attribute("data-start")
            self.click("#again")
            self.model.replace(list(filter(None, start.split(","))))

    def hint(self):
        self.click("summary#next")
        self.take(self.click("#hints details[open] a, a#next, #review li a"))

    def tile(self):
        self.take(self.click(".tiles a[href]"))

    def take(self, name):
        if name and self.is_online:
            self.model.ask_for(name, self.seen["rows"])
            self.may_add_hints = 1

    def reject(self):
        """Reject a word that the hints have given, or else one on the page of answers."""
        if not self.is_online:
            return
        if not self.page.locator(".reject button").count():
            self.page.goto(f"/puzzles/{BOARD}/?exclude={','.join(self.seen['stored']['rejected'])}")
            self.page.wait_for_selector(".veils-drawn")
            self.click("[data-unveil]:visible")
        if self.page.locator(".reject button").count():
            open_fold(self.page, "Did the game reject")
            with self.page.expect_navigation():
                self.model.rejected.add(self.click(".reject button"))
        if PLAY not in self.page.url:
            self.page.wait_for_selector(".veils-drawn")
            with self.page.expect_navigation():
                press(self.page, "Play and hints", "link")

    def put_back(self):
        if self.seen["left_out"]:
            word = self.seen["left_out"][0]
            press(self.page, f"Put back {word.upper()}", "link")
            self.model.rejected.remove(word)

    def form(self):
        if not self.is_online:
            return
        played = self.model.played
        words = self.chance.choice([played, played[:-1], [], [self.word_after([])]])
        self.page.goto(self.chance.choice(["/", "/today/"]))
        self.page.get_by_label("The sides").fill(BOARD)
        expect(self.page.locator("#sketch")).to_have_text(BOARD.replace("-", "").upper())
        type_played_words(self.page, " ".join(words))
        with self.page.expect_navigation():
            press(self.page, "Give me a hint")
        self.may_add_hints = 1
        if words != played:
            self.model.replace(words)

    def link(self):
        self.page.goto(f"{PLAY}?hints=next")
        self.may_add_hints = 1

    def switch_tabs(self):
        if not self.other_tab:
            self.other_tab = self.page.context.new_page()
            self.other_tab.goto(PLAY)
        self.page, self.other_tab = self.other_tab, self.page
        self.page.bring_to_front()

    def back(self):
        self.page.go_back()
        if PLAY not in self.page.url:
            self.page.goto(PLAY)

    def reload(self):
        self.page.reload()

    def network(self):
        self.is_online = not self.is_online
        if self.is_online:
            self.page.context.unroute("**/*")
            for page in self.page.context.pages:
                page.evaluate("dispatchEvent(new Event('online'))")
        else:
            cut_off(self.page)

    def faults(self, step, now):
        model, before, stored = self.model, self.seen, now["stored"]
        added = stored["hintsTaken"] - before["stored"]["hintsTaken"]
        is_idle = step in ("switch_tabs", "back", "reload")
        is_typing = step in ("play", "type") and now["word"] not in ("", before["word"])
        words, count = tuple(now["played"]), now.get("hints_of_the_finish")
        checks = {
            "the game differs": (now["played"], now["word"]) != (model.played, model.word),
            "a letter was not asked for": model.unasked(now["rows"]),
            "a hint was lost or added": not 0 <= added <= self.may_add_hints,
            "the tiles changed": is_idle and now["rows"] != before["rows"],
            "tiles were lost": self.is_online and model.lost_tiles(now["rows"]),
            "a finish's hints changed": count and model.hints_of.setdefault(words, count) != count,
            "a rejected word is found": model.rejected & set(" ".join(now["found"]).split()),
            "a notice lies over the word": is_typing and "reached" in now["notice"],
            "a finish was lost": {each["words"] for each in stored["finishes"]} != model.finishes,
            "a rejection was lost": set(stored["rejected"]) != model.rejected,
            "the hints ignore a rejection": self.is_online and {*now["left_out"]} != model.rejected,
            "another finish is shared": now["notation"] not in ("", model.notation),
            "the result is missing": self.is_online and model.is_solved and not now["notation"],
        }
        return [fault for fault, is_so in checks.items() if is_so]

    def step(self, name):
        self.may_add_hints = 0
        getattr(self, name)()
        for _ in range(20):  # another tab hears of a change a moment later
            if not (faults := self.faults(name, now := self.look())):
                break
            self.page.wait_for_timeout(100)
        self.seen = now
        return faults


WEIGHTS = {
    **{"play": 6, "type": 1, "undo": 3, "restart": 1, "hint": 9, "tile": 3, "reject": 2},
    **{"put_back": 1, "form": 2, "link": 1, "switch_tabs": 2, "back": 1, "reload": 2, "network": 2},
}


@pytest.mark.parametrize("number", range(SEEDS))
@on_both_kinds_of_site
def test_a_random_walk(open_page, number):
    page = open_page(390, service_workers="allow", reduced_motion="reduce")
    page.goto(PLAY)
    eventually(lambda: PLAY in page.evaluate(KEPT))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    walk = Walk(page, number)
    steps = walk.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)
    for count, name in enumerate(steps, start=1):
        assert walk.step(name) == [], f"{steps[:count]}\n{vars(walk.model)}\n{walk.seen}"
