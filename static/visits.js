// The stored game on other pages: its rejected words, a veil over a begun board's answer, and a tick on a solved day.

import { isBegun, joinWords } from "./board/progress.js";
import { brokenRule } from "./board/rules.js";
import { load, onChange, update } from "./board/storage.js";
import { find, findIfAny, make } from "./page.js";

function drawVeils() {
  for (const part of document.querySelectorAll("[data-answer-of]")) {
    const progress = load(part.getAttribute("data-answer-of") ?? "");
    const isVeiled = isBegun(progress) && !progress.solved && !progress.sawAnswersAt;
    part.classList.toggle("veiled", isVeiled);
    for (const box of part.querySelectorAll(".box")) box.setAttribute("aria-hidden", `${isVeiled}`); // its label names the path
  }
  document.documentElement.classList.add("veils-drawn");
}

/**
 * Lift a board's veil for good. A later finish then says that the answers were seen.
 * @param {Element} part
 */
function unveil(part) {
  update(part.getAttribute("data-answer-of") ?? "", ({ sawAnswersAt }) => ({ sawAnswersAt: sawAnswersAt || Date.now() }));
  drawVeils();
}

function tickSolved() {
  for (const day of document.querySelectorAll("[data-board]:not(:has(.tick))")) {
    if (!load(day.getAttribute("data-board") ?? "").solved) continue;
    const tick = make("span", "tick", "✓");
    tick.setAttribute("role", "img");
    tick.setAttribute("aria-label", "solved");
    day.append(tick);
  }
}

/**
 * Keep one of a board's pages in step with the stored game. Its address counts only when it is first followed.
 * @param {DOMStringMap} page
 */
function followGame({ identity = "", played = "", rejected = "", play = "" }) {
  const [visit] = performance.getEntriesByType("navigation");
  const isNew = visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
  const leftOut = rejected.split(",").filter((word) => !brokenRule(identity.split("-"), word));
  if (!update(identity, (stored) => ({ rejected: joinWords(stored.rejected, isNew ? leftOut : []) }))) return;
  const stored = load(identity);
  if ([...stored.rejected].sort().join() !== leftOut.sort().join()) {
    const address = new URL(location.href);
    address.searchParams.set("exclude", stored.rejected.join());
    location.replace(address);
  }
  // Words that only came along from the game must not replace it, as it may have moved on since.
  const areWordsNew = played !== stored.played.join() && (isNew || !stored.played.length);
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link) return;
    if (link.dataset.putBack) update(identity, (now) => ({ rejected: now.rejected.filter((word) => word !== link.dataset.putBack) }));
    if (link.pathname !== play) return;
    const address = new URL(link.href);
    for (const name of areWordsNew ? ["exclude"] : ["exclude", "played"]) address.searchParams.delete(name);
    link.href = address.href;
  });
}

addEventListener("click", ({ target }) => {
  const part = target instanceof Element && target.closest("[data-unveil]")?.closest("[data-answer-of]");
  if (!part) return;
  unveil(part);
  find(".spoiler", HTMLElement, part).focus({ preventScroll: true });
});

drawVeils();
tickSolved();
onChange(drawVeils);
onChange(tickSolved);

const board = findIfAny("[data-identity]");
if (board instanceof HTMLElement) {
  const { identity = "", sides = "", list = "", day = "", kind } = board.dataset;
  update(identity, ({ about }) => ({ openedAt: Date.now(), about: { ...about, sides, list, day, isDaily: kind === "daily" } }));
  followGame(board.dataset);
  // Whoever comes from a page with the form has asked for the answers there.
  const home = find(".brand", HTMLAnchorElement).href;
  const isAskedFor = [home, `${home}today/`].includes(document.referrer.split("?")[0]);
  if (board.matches("[data-answer-of]") && (isAskedFor || !board.matches(".veiled"))) unveil(board);
}
