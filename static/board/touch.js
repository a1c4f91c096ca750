// Choosing letters on the box: by a tap, by a drag, or as buttons.

/** @import { Box } from "./box.js" */

// A drag must come this much closer than a tap, so that passing a letter does not take it.
const DRAG_REACH = 0.7;
const CLICK_DELAY = 500;

/**
 * @param {Box} box
 * @param {(letter: string, isDragged: boolean) => void} choose
 */
export function listenToBox(box, choose) {
  /** @type {Element | null} */
  let held = null;
  let releasedAt = -Infinity;

  for (const { element, letter } of box.spots) {
    // Only a touch on a letter is kept from scrolling the page.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (!(event instanceof PointerEvent) || event.button) return;
      event.preventDefault();
      // Enter should now play the word, not press the button that was last used.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      held = element;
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
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(box.svg.getScreenCTM()?.inverse());
    const near = box.spots.find(({ middle }) => Math.hypot(middle.x - at.x, middle.y - at.y) < DRAG_REACH * box.reach);
    if (near && near.element !== held) {
      held = near.element;
      choose(near.letter, true);
    }
    box.stretch(near ? undefined : at);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (held) releasedAt = event.timeStamp;
      held = null;
      box.stretch();
    });
  }
}
