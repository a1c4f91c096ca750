// Redraws the box as the sides are typed. The form works without it.

import { find } from "./dom.js";

const field = find("#sides", HTMLInputElement);
const stage = find("#sketch", HTMLElement);
let asked = 0;
let drawn = 0;

async function redraw() {
  const turn = ++asked;
  const query = new URLSearchParams({ sides: field.value });
  // Offline, the last drawing simply stays.
  const response = await fetch(`${stage.dataset.source}?${query}`).catch(() => null);
  if (!response?.ok) return;
  const box = await response.text();
  if (turn < drawn) return; // a later reply came first
  drawn = turn;
  stage.innerHTML = box;
}

field.addEventListener("input", redraw);
// The field would join pasted lines with spaces, and the rows of a drawn square would be lost.
field.addEventListener("paste", (event) => {
  const rows = event.clipboardData?.getData("text").trim().split(/\s*[\r\n]\s*/) ?? [];
  if (rows.length < 5) return;
  event.preventDefault();
  field.setRangeText(rows.join(" / "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  redraw();
});
// Going back restores the field without an input event.
addEventListener("pageshow", () => field.value && redraw());
