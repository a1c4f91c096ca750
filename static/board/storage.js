// The browser's storage, with one entry for each board. Other tabs write to it too.

import { fresh, read, SIDES } from "./progress.js";

/** @import { Progress } from "./progress.js" */

const PREFIX = "letterboxed:";

/** @type {Map<string, Progress>} what could not be stored, which lasts until the page is left */
const unsaved = new Map();

/** @param {string} identity */
export function load(identity) {
  try {
    const stored = unsaved.get(identity) ?? JSON.parse(localStorage.getItem(PREFIX + identity) ?? "null");
    return read(identity, stored) ?? fresh(identity);
  } catch {
    return fresh(identity); // storage is switched off, or damaged
  }
}

/**
 * Change some fields of what is stored at this moment, and say whether that could be saved.
 * @param {string} identity
 * @param {(stored: Progress) => Partial<Progress>} changes
 */
export function update(identity, changes) {
  const stored = load(identity);
  const progress = { ...stored, ...changes(stored) };
  try {
    localStorage.setItem(PREFIX + identity, JSON.stringify(progress));
    unsaved.delete(identity);
    return true;
  } catch {
    unsaved.set(identity, progress); // storage is switched off, or full
    return false;
  }
}

/** @returns {Record<string, Progress>} by identity */
export function loadAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const identities = keys.map((key) => key.slice(PREFIX.length)).filter((identity) => SIDES.test(identity));
    return Object.fromEntries(identities.map((identity) => [identity, load(identity)]));
  } catch {
    return {};
  }
}

/**
 * Call back whenever another tab may have changed what is stored, as after Back.
 * @param {() => void} listener
 */
export function onChange(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** Ask the browser not to clear the history when it is short of room, and say whether it agrees. */
export async function askToPersist() {
  return Boolean(await navigator.storage?.persist?.().catch(() => false));
}
