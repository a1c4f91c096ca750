// The browser's storage, with one entry for each board. Other tabs write to it too.

import { fresh, read, SIDES } from "./progress.js";

/** @import { Progress } from "./progress.js" */

const PREFIX = "letterboxed:";
const UNREAD = "letterboxed-unread:"; // entries that could not be read, and were set aside
const PANELS = "letterboxed-panels"; // copies, which can be thrown away
const MOST_PANELS = 30;

/** @type {Map<string, Progress>} what could not be stored, which lasts until the page is left */
const unsaved = new Map();
const setAside = new Set();

/**
 * @param {string} key
 * @returns {any} null if the storage is switched off, or the entry is missing or no JSON
 */
function parsed(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} identity */
export function load(identity) {
  return unsaved.get(identity) ?? read(identity, parsed(PREFIX + identity)) ?? fresh(identity);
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
    const text = localStorage.getItem(PREFIX + identity);
    if (text && !read(identity, parsed(PREFIX + identity))) {
      localStorage.setItem(`${UNREAD}${identity}:${Date.now()}`, text);
      setAside.add(identity);
    }
    localStorage.setItem(PREFIX + identity, JSON.stringify(progress));
    unsaved.delete(identity);
    return true;
  } catch {
    unsaved.set(identity, progress); // storage is switched off, or full
    return false;
  }
}

/**
 * What a player must know about how a board is being kept, if anything.
 * @param {string} identity
 */
export function troubleWith(identity) {
  if (unsaved.has(identity)) return "This browser’s storage is full or switched off, so this game and its finish will be lost when you leave the page.";
  return setAside.has(identity) ? "What this browser had stored for this board could not be read. It is set aside, and an export of your history includes it." : "";
}

/** @param {string} prefix */
function keysAfter(prefix) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
  } catch {
    return [];
  }
}

/** @returns {Record<string, Progress>} by identity */
export function loadAll() {
  return Object.fromEntries(keysAfter(PREFIX).flatMap((identity) => (SIDES.test(identity) ? [[identity, load(identity)]] : [])));
}

export function loadUnread() {
  return Object.fromEntries(keysAfter(UNREAD).map((key) => [key, localStorage.getItem(UNREAD + key) ?? ""]));
}

/** @typedef {{ game: string, played: string[], rejected: string[], html: string }} PanelCopy */

/**
 * Keep a copy of the hints or the finish that the server last sent for a board.
 * @param {string} identity
 * @param {PanelCopy} copy
 */
export function savePanel(identity, copy) {
  const others = Object.entries(parsed(PANELS) ?? {}).filter(([other]) => other !== identity);
  try {
    localStorage.setItem(PANELS, JSON.stringify(Object.fromEntries([...others, [identity, copy]].slice(-MOST_PANELS))));
  } catch {
    // The page says so already, as the game cannot be stored either.
  }
}

/**
 * @param {string} identity
 * @returns {PanelCopy | undefined} unless it does not say which game it was made for
 */
export function loadPanel(identity) {
  const copy = parsed(PANELS)?.[identity];
  return typeof copy?.game === "string" ? copy : undefined;
}

/**
 * Call back whenever another tab may have changed what is stored, as after Back.
 * @param {() => void} listener
 */
export function onChange(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}
