// Redraws the box as the sides are typed. The form works without it.

import { find, swap } from "../page.js";

const field = find("#sides", HTMLInputElement);
const stage = find("#sketch", HTMLElement);

function redraw() {
  const address = () => `${stage.dataset.source}?${new URLSearchParams({ sides: field.value })}`;
  swap({ selector: ".box", address, advice: "What you type stays here." });
}

field.addEventListener("input", redraw);
// The field would join pasted lines with spaces, and the rows of a drawn square would be lost.
field.addEventListener("paste", (event) => {
  const rows = event.clipboardData?.getData("text").trim().split(/\s*[\r\n]\s*/) ?? [];
  if (rows.length < 5) return;
  event.preventDefault();
  field.setRangeText(rows.join(" / "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
// Going back restores the field without an input event.
addEventListener("pageshow", () => field.value && redraw());
