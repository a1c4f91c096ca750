// The hints and the finish. The server words both, so the page holds nothing that was not asked for.

import { fieldsOf, find, isPlainClick } from "./dom.js";
import { swap } from "./swap.js";

/** The parameters that the game supplies, or that belong to one request. */
export const OWN_PARAMETERS = ["played", "trust", "hints", "kept", "solved", "check", "found"];

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 20;

/** @typedef {{ hint?: string, check?: string }} Question the name of a hint, or a word to check */

export class Panel {
  element = find("#progress", HTMLElement);

  /** What the server says of its own reply. */
  get facts() {
    return find("[data-kept]", HTMLElement, this.element).dataset;
  }

  /** @param {(question: Question, focusId: string) => void} ask */
  listen(ask) {
    /** @type {MouseEvent | undefined} */
    let last;
    this.element.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[data-hint]");
      if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
      event.preventDefault();
      // The first tap of two may have brought another hint under the finger.
      if (last && isSecondTap(last, event)) return;
      last = event;
      ask({ hint: link.dataset.hint }, link.id || "newest");
    });
    this.element.addEventListener("submit", (event) => {
      if (!(event.target instanceof HTMLFormElement) || event.target.method !== "get") return;
      event.preventDefault();
      ask({ check: fieldsOf(event.target).get("check") ?? "" }, "newest");
    });
  }

  /**
   * @param {() => Record<string, string>} parameters
   * @param {string} advice what to say if the site cannot be reached
   * @param {() => void} onShown called as soon as the reply is on the page, unless it is a refusal
   */
  refresh(parameters, advice, onShown) {
    return swap({
      selector: "[data-kept]",
      advice,
      address() {
        const address = new URL(location.href);
        for (const [name, value] of Object.entries({ ...parameters(), part: "1" })) {
          if (value) address.searchParams.set(name, value);
        }
        return address.href;
      },
      replace(old, fresh) {
        fresh.querySelector("[autofocus]")?.removeAttribute("autofocus");
        old.replaceWith(fresh);
        if (!fresh.hasAttribute("data-refused")) onShown();
      },
    });
  }
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isSecondTap(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}
