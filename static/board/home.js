// The home page: it draws the box as the sides are typed, and offers the last board. The form works without it.

import { find, swap } from "../page.js";
import { playAddress, titleOf } from "./progress.js";
import { loadAll, onChange } from "./storage.js";

const field = find("#sides", HTMLInputElement);
const stage = find("#sketch", HTMLElement);

function redraw() {
  const address = () => `${stage.dataset.source}?${new URLSearchParams({ sides: field.value })}`;
  swap({ selector: "#sketch .box", address, advice: "What you type stays here." });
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

// Enter among the played words asks for a hint. Without this script, the server sees to that if there are any.
find("#played", HTMLInputElement).addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  find("[name=hints]", HTMLButtonElement).click();
});

function offerLastBoard() {
  const [last] = Object.values(loadAll()).sort((a, b) => (b.openedAt || b.movedAt) - (a.openedAt || a.movedAt));
  if (!last) return;
  const offer = find("#last", HTMLElement);
  const href = playAddress(offer.dataset.play ?? "", last.about);
  Object.assign(find("a", HTMLAnchorElement, offer), { href, textContent: titleOf(last.about) });
  offer.hidden = false;
}

offerLastBoard();
onChange(offerLastBoard);
