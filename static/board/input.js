// Choosing letters: by a tap, by a drag, or by typing.

/** @import { Box, Point, Spot } from "./box.js" */

// A drag takes a letter where it turns, rests or ends, and not one that it only passes.
const LEAST_TURN = 0.6; // radians
const REST_MS = 250;
const DRAG_REACH = 0.8; // of a tap's
const CLICK_DELAY = 500;

/**
 * @param {Box} box
 * @param {(letter: string, isDragged: boolean) => void} choose
 */
export function listenToBox(box, choose) {
  /** @type {{ spot: Spot, at: Point } | undefined} the letter last taken, and where the finger was */
  let held;
  /** @type {{ spot: Spot, at: Point } | undefined} one that it has reached since, at its nearest */
  let reached;
  let restTimer = 0;
  let releasedAt = -Infinity;

  /** @param {PointerEvent} event */
  const placeOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(box.svg.getScreenCTM()?.inverse());

  function takeReached() {
    if (!reached) return;
    [held, reached] = [reached, undefined];
    choose(held.spot.letter, true);
  }

  for (const spot of box.spots) {
    const { element, letter } = spot;
    // Only a touch on a letter is kept from scrolling the page.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (!(event instanceof PointerEvent) || event.button) return;
      event.preventDefault();
      // Enter should now play the word, not press the button that was last used.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      held = { spot, at: placeOf(event) };
      choose(letter, false);
    });
    // A screen reader may click with no pointer.
    element.addEventListener("click", (event) => {
      if (event.timeStamp - releasedAt > CLICK_DELAY) choose(letter, false);
    });
    element.addEventListener("keydown", (event) => {
      if (!(event instanceof KeyboardEvent) || ![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      choose(letter, false);
    });
  }

  addEventListener("pointermove", (event) => {
    if (!held) return;
    const at = placeOf(event);
    const near = box.spots.find(({ middle }) => distance(middle, at) < DRAG_REACH * box.reach);
    // Just past the letter, it is too soon to tell which way the finger goes.
    if (reached && near !== reached.spot && (near || distance(reached.at, at) > box.reach / 2)) {
      if (turn(held.at, reached.at, at) > LEAST_TURN) takeReached();
      reached = undefined;
    }
    if (near === held.spot) held.at = at;
    else if (near && (!reached || distance(near.middle, at) < distance(near.middle, reached.at))) reached = { spot: near, at };
    clearTimeout(restTimer);
    if (near) restTimer = setTimeout(takeReached, REST_MS);
    box.stretch(near === held.spot ? undefined : at);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (held) releasedAt = event.timeStamp;
      if (type === "pointerup") takeReached();
      held = reached = undefined;
      box.stretch();
    });
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * The angle by which a path changes its direction at the middle point.
 * @param {Point} from
 * @param {Point} middle
 * @param {Point} to
 */
function turn(from, middle, to) {
  const change = Math.atan2(to.y - middle.y, to.x - middle.x) - Math.atan2(middle.y - from.y, middle.x - from.x);
  return Math.acos(Math.cos(change));
}

export const BETWEEN_WORDS = /[\s,;\u2013\u2014-]+/;

/**
 * @param {HTMLInputElement} field
 * @param {{ spell(words: string[]): void, delete(): void, clear(): void, enter(): void }} moves
 */
export function listenToKeys(field, moves) {
  const spell = () => moves.spell(field.value.split(BETWEEN_WORDS));
  field.addEventListener("input", (event) => isHalfALetter(event) || spell());
  field.addEventListener("compositionend", spell);

  addEventListener("keydown", (event) => {
    const focused = document.activeElement;
    const isElsewhere = focused instanceof HTMLInputElement && focused !== field;
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isEditing = focused === field && field.selectionStart !== field.value.length;
    if (event.key === "Backspace" && !isEditing) {
      event.preventDefault();
      moves.delete();
    } else if (event.key === "Escape") {
      moves.clear();
    } else if (event.key === "Enter" && !focused?.matches("a, button, summary, input")) {
      moves.enter();
    }
  });
}

/**
 * Whether an accent waits for its letter. Rewriting the field now would lose it.
 * @param {Event} event
 */
function isHalfALetter(event) {
  return event instanceof InputEvent && event.isComposing && /[^\p{Ll}\p{Lu}]$/u.test(event.data ?? "");
}
