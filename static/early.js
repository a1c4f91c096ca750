// What cannot wait for the modules to load: the guard against double taps, and typing on the play page.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;
const DRIFT_PIXELS = 20; // less than from the middle of one tile to that of the next

/** @type {{ x: number, y: number, at: number } | null} */
let lastTap = null;
/** @type {Element | null | undefined} what it pressed, unless that was on the page before */
let lastPressed;
try {
  lastTap = JSON.parse(sessionStorage.getItem("tap") ?? "null");
} catch {
  // Storage is switched off, so the guard ends with the page.
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  return target instanceof Element ? (target.closest("a, button, summary, label, [role=button]") ?? target) : null;
}

/**
 * The second tap of two is dropped if the first has brought something else under the finger, or if the
 * finger has only drifted onto a neighbour.
 * @param {MouseEvent} event
 */
function guardTap(event) {
  if (event.type === "click" && !event.detail) return; // a key, or a screen reader
  const [tap, pressed] = [{ x: event.clientX, y: event.clientY, at: Date.now() }, controlAt(event.target)];
  const distance = lastTap ? Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) : Infinity;
  if (lastTap && tap.at - lastTap.at < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS) {
    const nowThere = controlAt(document.elementFromPoint(lastTap.x, lastTap.y));
    // A tile that has turned over is in its old place, and its neighbour may be tapped.
    const isInPlace = nowThere === lastPressed || (nowThere?.id && nowThere.id === lastPressed?.id && nowThere !== pressed);
    if (!isInPlace || (pressed !== nowThere && distance < DRIFT_PIXELS)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
  }
  if (event.type !== "click") return;
  [lastTap, lastPressed] = [tap, pressed];
  try {
    sessionStorage.setItem("tap", JSON.stringify(tap));
  } catch {
    // As above.
  }
}

addEventListener("pointerdown", guardTap, true);
addEventListener("click", guardTap, true);

// A letter goes to the word's field from anywhere on the play page, and waits there for the game.
addEventListener("keydown", (event) => {
  lastTap = null;
  const field = document.getElementById("word");
  if (!(field instanceof HTMLInputElement && field.closest(".scripted")) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^(\p{L}|Dead)$/u.test(event.key) && !(document.activeElement instanceof HTMLInputElement)) {
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  } else if (event.key === "Enter" && event.target === field && !document.body.classList.contains("has-script")) {
    event.preventDefault();
    field.value += " ";
  }
});
