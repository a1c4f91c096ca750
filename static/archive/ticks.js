// Ticks the days whose board this browser has solved.

import { make } from "../board/dom.js";
import { load, onChange } from "../board/storage.js";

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
