// The browser's storage, with one entry for each board, and keeping a game in step with it. Other tabs write to it too.

import { fresh, read, SIDES } from "./progress.js";

/** @import { Progress } from "./progress.js" */
/** @import { Game } from "./game.js" */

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
