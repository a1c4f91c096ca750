// The moves of the game, and its words, which the page knows only as checksums. Nothing here touches the page.

import { brokenRule, inCapitals, missingLetters, obstacle } from "./rules.js";

const MAX_WORDS = 50;
const MAX_LETTERS = 64;

/**
 * @typedef {object} Verdict
 * @property {string} text
 * @property {boolean} [isWrong]
 * @property {boolean} [mayBeTrusted] our list lacks the word, but the game may not
 */

export class Game {
  /** @type {string[]} */
  played = [];
  word = ""; // as typed, so it may break a rule
  restarted = { played: /** @type {string[]} */ ([]), word: "" };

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

  /** The start of the word in hand that keeps the rules. */
  get playablePart() {
    const wrong = [...this.word].findIndex((letter, n) => obstacle(this.sides, this.word.slice(0, n), letter));
    return wrong < 0 ? this.word : this.word.slice(0, wrong);
  }

  /** @returns {Verdict | undefined} what is wrong with the word in hand, for as long as it is */
  get warning() {
    const start = this.playablePart;
    if (start === this.word) return undefined;
    return { text: `${obstacle(this.sides, start, this.word[start.length])}.`, isWrong: true };
  }

  /** @returns {Verdict | undefined} what there is to say of the game as it stands */
  get standing() {
    return this.isSolved ? { text: `Solved in ${counted(this.played.length, "word")}!` } : this.warning;
  }

  /**
   * Add a letter that was chosen on the box, unless it cannot come next.
   * @param {string} letter
   * @returns {Verdict | undefined}
   */
  add(letter) {
    if (this.isSolved || this.warning) return this.warning;
    const fault = obstacle(this.sides, this.word, letter);
    if (!fault) this.word += letter;
    // Starting the next word from its first letter, which is already there, is no mistake.
    else if (this.word !== letter) return { text: `${fault}.`, isWrong: true };
  }

  /**
   * Make the word in hand these letters. A wrong one stays, so that the word is what was typed.
   * @param {string} text
   */
  spell(text) {
    const link = this.link;
    const rest = text.startsWith(link) ? text.slice(link.length) : text;
    const isLinkTwice = link && rest.startsWith(link) && obstacle(this.sides, link, link);
    this.word = this.isSolved ? "" : (link + rest.slice(isLinkTwice ? 1 : 0)).slice(0, MAX_LETTERS);
    return this.warning;
  }

  /**
   * Play each word that a space follows, up to one that is refused. The last stays in hand.
   * @param {string[]} words
   */
  spellSeveral(words) {
    /** @type {Verdict | undefined} */
    let verdict;
    for (const word of words.slice(0, -1)) {
      this.spell(word);
      if (this.word !== this.link) verdict = this.enter();
      if (verdict?.isWrong) return verdict;
    }
    return this.spell(words.at(-1) ?? "") ?? verdict;
  }

  clear() {
    this.word = this.isSolved ? "" : this.link;
  }

  /** A letter; or, with none to take, the last word is opened again. */
  delete() {
    if (this.word.length > this.link.length) this.word = this.word.slice(0, -1);
    else this.word = this.played.pop() ?? "";
  }

  /** The word in hand; or, with none, the last word played; or, with none, the last restart. */
  undo() {
    if (!this.word && !this.played.length) {
      const { played, word } = this.restarted;
      this.restarted = { played: [], word: "" };
      return this.resume(played, word);
    }
    if (this.word.length <= this.link.length) this.played.pop();
    this.clear();
  }

  restart() {
    if (!this.word && !this.played.length) return;
    // A few letters never take the place of the game that Undo would bring back.
    if (this.played.length || !this.restarted.played.length) this.restarted = { played: this.played, word: this.word };
    this.played = [];
    this.clear();
    return { text: "Restarted. Undo brings your words back." };
  }

  /** @param {number} kept how many of the played words stay */
  backUp(kept) {
    this.restarted = { played: this.played, word: this.word };
    return this.replay(this.played.slice(0, kept));
  }

  /** @returns {Verdict | undefined} */
  enter() {
    if (!this.word) return;
    const refusal = this.#refusal();
    if (refusal) return { ...refusal, isWrong: true };
    const shown = inCapitals(this.word);
    this.played.push(this.word);
    this.clear();
    const left = missingLetters(this.sides, this.played).length;
    if (!left) return this.standing;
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
    this.played = [];
    this.clear();
    for (const word of words) {
      const fault = brokenRule(this.sides, word, this.played.at(-1));
      if (fault) return { text: fault, isWrong: true };
      this.word = word;
      const verdict = this.enter();
      if (verdict?.isWrong) return verdict;
    }
  }

  /**
   * @param {string[]} played
   * @param {string} word
   */
  resume(played, word) {
    return this.replay(played) ?? this.spell(word);
  }

  /** @returns {Verdict | undefined} */
  #refusal() {
    const shown = inCapitals(this.word);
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

/**
 * CRC-32, of the text in UTF-8.
 * @param {string} text
 */
export function checksum(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/**
 * @param {string} packed
 * @returns {(word: string) => boolean} whether the list has a word
 */
export function wordList(packed) {
  const bytes = new DataView(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)).buffer);
  const checksums = new Set();
  for (let at = 0; at < bytes.byteLength; at += 4) checksums.add(bytes.getUint32(at));
  return (word) => checksums.has(checksum(word));
}
