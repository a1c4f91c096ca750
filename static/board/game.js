// The moves of the game. Nothing here touches the page.

import { brokenRule, missingLetters, obstacle } from "./rules.js";

const MAX_WORDS = 50;

/**
 * @typedef {object} Verdict
 * @property {string} text
 * @property {boolean} [isWrong]
 * @property {boolean} [mayBeTrusted] our list lacks the word, but the game may not
 */

export class Game {
  /** @type {string[]} */
  played = [];
  word = "";

  /**
   * @param {string[]} sides
   * @param {(word: string) => boolean} isListed
   * @param {boolean} isOfficial whether the list is the game's own
   * @param {string[]} trusted
   */
  constructor(sides, isListed, isOfficial, trusted) {
    this.sides = sides;
    this.isListed = isListed;
    this.isOfficial = isOfficial;
    this.trusted = new Set(trusted);
  }

  /** The letter that the word in hand must start with, if any. */
  get link() {
    return this.played.at(-1)?.slice(-1) ?? "";
  }

  get isSolved() {
    return !missingLetters(this.sides, this.played);
  }

  /**
   * @param {string} letter
   * @returns {Verdict | undefined}
   */
  add(letter) {
    if (this.isSolved) return;
    const fault = obstacle(this.sides, this.word, letter);
    if (!fault) this.word += letter;
    // Typing the next word from its first letter, which is already there, is no mistake.
    else if (this.word !== letter) return { text: `${fault}.`, isWrong: true };
  }

  /**
   * Make the word in hand these letters, as far as they are allowed.
   * @param {string} text
   */
  spell(text) {
    this.clear();
    const letters = text.startsWith(this.link) ? text.slice(this.link.length) : text;
    return [...letters].map((letter) => this.add(letter)).find(Boolean);
  }

  clear() {
    this.word = this.isSolved ? "" : this.link;
  }

  /** A letter; or, with none to take, the last word is opened again. */
  delete() {
    if (this.word.length > this.link.length) this.word = this.word.slice(0, -1);
    else this.word = this.played.pop() ?? "";
  }

  /** The word in hand; or, with none, the last word played. */
  undo() {
    if (this.word.length <= this.link.length) this.played.pop();
    this.clear();
  }

  restart() {
    this.played = [];
    this.clear();
  }

  /** @returns {Verdict | undefined} */
  enter() {
    if (!this.word) return;
    const refusal = this.#refusal();
    if (refusal) return { ...refusal, isWrong: true };
    const shown = this.word.toUpperCase();
    this.played.push(this.word);
    this.clear();
    const left = missingLetters(this.sides, this.played).length;
    if (!left) return { text: `Solved in ${counted(this.played.length, "word")}!` };
    return { text: `${shown} is good. ${counted(left, "letter")} to go.` };
  }

  trust() {
    this.trusted.add(this.word);
    return this.enter();
  }

  /**
   * Play words again, up to the first that is refused.
   * @param {string[]} words
   */
  replay(words) {
    this.restart();
    for (const word of words) {
      const fault = brokenRule(this.sides, word, this.played.at(-1));
      if (fault) return { text: fault, isWrong: true };
      this.word = word;
      const verdict = this.enter();
      if (verdict?.isWrong) return verdict;
    }
  }

  /** @returns {Verdict | undefined} */
  #refusal() {
    const shown = this.word.toUpperCase();
    const fault = brokenRule(this.sides, this.word, this.played.at(-1));
    if (fault) return { text: fault };
    if (this.played.length >= MAX_WORDS) return { text: `A chain has ${MAX_WORDS} words at most.` };
    if (this.isListed(this.word)) return;
    if (this.isOfficial) return { text: `${shown} is not in the game’s dictionary.` };
    if (this.trusted.has(this.word)) return;
    return { text: `${shown} is not in our word list.`, mayBeTrusted: true };
  }
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
