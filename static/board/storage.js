// The browser's storage, with one entry for each board, and keeping a game in step with it. Other tabs write to it too.

import { fresh, read, SIDES } from "./progress.js";

/** @import { Progress } from "./progress.js" */
/** @import { Game } from "./game.js" */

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

/**
 * Keep a copy of the hints or the finish that the server last sent for a board.
 * @param {string} identity
 * @param {string[]} played
 * @param {string} html
 */
export function savePanel(identity, played, html) {
  const others = Object.entries(parsed(PANELS) ?? {}).filter(([other]) => other !== identity);
  const panels = [...others, [identity, { played: played.join(), html }]].slice(-MOST_PANELS);
  try {
    localStorage.setItem(PANELS, JSON.stringify(Object.fromEntries(panels)));
  } catch {
    // The page says so already, as the game cannot be stored either.
  }
}

/**
 * @param {string} identity
 * @param {string[]} played
 * @returns {string | undefined}
 */
export function loadPanel(identity, played) {
  const panel = parsed(PANELS)?.[identity];
  return panel?.played === played.join() ? panel.html : undefined;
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

export class SavedGame {
  #lastSeen = "";

  /**
   * @param {Game} game
   * @param {string} identity
   * @param {Progress["about"]} about
   */
  constructor(game, identity, about) {
    this.game = game;
    this.identity = identity;
    this.about = about;
  }

  get progress() {
    return load(this.identity);
  }

  /** Take up the stored game, if it has changed since this page last saw it. */
  follow() {
    const stored = this.progress;
    if (movesOf(stored) === this.#lastSeen) return;
    this.#lastSeen = movesOf(stored);
    for (const word of stored.trusted) this.game.trusted.add(word);
    const verdict = this.game.resume(stored.played, stored.word);
    // Another word list may refuse a word. The game as it was then waits behind Undo.
    const isCutShort = this.game.played.length < stored.played.length;
    this.game.restarted = isCutShort ? { played: stored.played, word: stored.word } : stored.restarted;
    return verdict;
  }

  saveMoves() {
    const { played, word, restarted, trusted } = this.game;
    const moves = { played: [...played], word, restarted };
    this.#lastSeen = movesOf(moves);
    this.change((stored) => ({ ...moves, trusted: [...new Set([...stored.trusted, ...trusted])], movedAt: Date.now() }));
  }

  /** Date the finish that is on the box. The same words count once a day. */
  saveFinish() {
    const { played, isListed } = this.game;
    const finish = { words: played.join(" "), at: new Date().toISOString(), isListed: played.every(isListed) };
    const today = new Date().toDateString();
    this.change(({ finishes }) => {
      const isRepeat = finishes.some(({ words, at }) => words === finish.words && new Date(at).toDateString() === today);
      return { solved: true, finishes: isRepeat ? finishes : [...finishes, finish] };
    });
    askToPersist();
  }

  /** @param {(stored: Progress) => Partial<Progress>} changes */
  change(changes) {
    update(this.identity, (stored) => ({ about: this.about, ...changes(stored) }));
  }
}

/** @param {Pick<Progress, "played" | "word" | "restarted">} moves */
function movesOf({ played, word, restarted }) {
  return JSON.stringify([played, word, restarted]);
}
