// What this browser has played, on other pages: a veil over a begun board's answer, and a tick on a solved day.

import { isBegun } from "./board/progress.js";
import { load, onChange } from "./board/storage.js";
import { make } from "./page.js";

function drawVeils() {
  for (const part of document.querySelectorAll("[data-answer-of]")) {
    const progress = load(part.getAttribute("data-answer-of") ?? "");
    const isVeiled = isBegun(progress) && !progress.solved && !part.hasAttribute("data-asked-for");
    part.classList.toggle("veiled", isVeiled);
    part.querySelector(".box")?.setAttribute("aria-hidden", `${isVeiled}`); // its label names the path
  }
  document.documentElement.classList.add("veils-drawn");
}

/** @param {Element} part */
function unveil(part) {
  part.setAttribute("data-asked-for", "");
  drawVeils();
}

addEventListener("click", ({ target }) => {
  const part = target instanceof Element && target.closest("[data-unveil]")?.closest("[data-answer-of]");
  if (!part) return;
  unveil(part);
  const answer = part.querySelector(".spoiler");
  if (answer instanceof HTMLElement) answer.focus({ preventScroll: true });
  if (part.matches(".split")) keepUnveiled(part);
});

/**
 * A board's own page stays unveiled in this tab, as its answers are paged and sorted.
 * @param {Element} page
 */
function keepUnveiled(page) {
  try {
    sessionStorage.setItem("unveiled", page.getAttribute("data-answer-of") ?? "");
  } catch {
    // Storage is switched off, and then nothing is veiled.
  }
}

/** @param {Element} page */
function isKeptUnveiled(page) {
  try {
    return sessionStorage.getItem("unveiled") === page.getAttribute("data-answer-of");
  } catch {
    return false;
  }
}

const page = document.querySelector(".split[data-answer-of]");
if (page && isKeptUnveiled(page)) unveil(page);
drawVeils();
onChange(drawVeils);

function tickSolved() {
  for (const day of document.querySelectorAll("[data-board]:not(:has(.tick))")) {
    if (!load(day.getAttribute("data-board") ?? "").solved) continue;
    const tick = make("span", "tick", "✓");
    tick.setAttribute("role", "img");
    tick.setAttribute("aria-label", "solved");
    day.append(tick);
  }
}

tickSolved();
onChange(tickSolved);
