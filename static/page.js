// What every script does to a page: finding and making elements, and swapping in the server's new version of a part.

/**
 * The element that matches, if there is one. A second match is an error, as either could be the one that is meant.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function findIfAny(selector, within = document) {
  const matches = within.querySelectorAll(selector);
  if (matches.length > 1) throw new Error(`The page has ${matches.length} of ${selector}`);
  return /** @type {Element | undefined} */ (matches[0]);
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = findIfAny(selector, within);
  if (element instanceof type) return element;
  throw new Error(`The page lacks ${selector}`);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function make(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}

/**
 * Whether a click asks for no new tab or window.
 * @param {MouseEvent} event
 */
export function isPlainClick(event) {
  return !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

/**
 * Bring the element into view, if it is not wholly there.
 * @param {string} id
 * @param {ScrollLogicalPosition} block where to put it
 */
export function reveal(id, block = "nearest") {
  const element = document.getElementById(id);
  const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  if (top >= 0 && bottom <= innerHeight) return;
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  element?.scrollIntoView({ block, behavior });
}

const PATIENCE_MS = 30_000;
const MESSAGE_MS = 8000;
const UNREACHED = "The site cannot be reached.";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let shownAddress = "";
let messageTimer = 0;

/**
 * @typedef {object} Swap
 * @property {string} selector finds the part, in the page and in the reply
 * @property {() => string} address called once the earlier swaps are done, so it can build on them
 * @property {(old: Element, fresh: Element, address: string) => void} [replace]
 * @property {boolean} [mayRepeat] whether to ask even for the address that was shown last
 * @property {() => boolean} [isNeeded] called once the earlier swaps are done, as they may have done its work
 * @property {string} advice what the player can do if the site cannot be reached. Without it, nothing is said.
 */

/**
 * Swaps take turns, so that of two quick presses neither is lost.
 * @param {Swap} request
 * @returns {Promise<boolean>} whether the page changed
 */
export function swap(request) {
  const turn = queue.then(() => load(request));
  queue = turn.catch(() => {});
  return turn;
}

/** @param {Swap} request */
async function load(request) {
  const { selector, address, replace = (old, fresh) => old.replaceWith(fresh), mayRepeat, isNeeded, advice } = request;
  if (isNeeded && !isNeeded()) return false;
  const asked = address();
  if (asked === shownAddress && !mayRepeat) return false; // a double tap
  const old = find(selector, Element);
  old.setAttribute("aria-busy", "true");
  const reply = await download(asked);
  old.removeAttribute("aria-busy");
  if (asked !== address()) return load(request); // the reply is late
  const fresh = findIfAny(selector, new DOMParser().parseFromString(reply.html, "text/html"));
  if (!fresh && advice) tell(`${UNREACHED} ${advice}`);
  if (fresh && find("#trouble", HTMLElement).textContent.startsWith(UNREACHED)) tell("");
  if (!fresh) return false;
  shownAddress = reply.isOk ? asked : "";
  replace(old, fresh, asked);
  return true;
}

/** @param {string} address */
async function download(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const isExplained = response.status < 500 || response.headers.has("Retry-After");
    return { html: isExplained ? await response.text() : "", isOk: response.ok };
  } catch {
    return { html: "", isOk: false };
  }
}

/**
 * Say something at the top of the screen for a few seconds, wherever the page is scrolled to.
 * @param {string} text
 */
export function tell(text) {
  find("#trouble", HTMLElement).textContent = text;
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(tell, MESSAGE_MS, "");
}
