// Keeping one game and the browser's storage in step.

import { askToPersist, load, update } from "./storage.js";

/** @import { Game } from "./game.js" */
/** @import { Progress } from "./progress.js" */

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
