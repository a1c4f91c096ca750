// The moves of the game, and its words, which the page knows only as checksums. Nothing here touches the page.

import { joinWords } from "./progress.js";
import { brokenRule, inCapitals, missingLetters, obstacle } from "./rules.js";

/** @import { Progress, Replaced } from "./progress.js" */

const MAX_WORDS = 50;
const MAX_LETTERS = 64;

/**
 * @typedef {object} Verdict
 * @property {string} text
 * @property {boolean} [isWrong]
 * @property {boolean} [mayBeTrusted] our list lacks the word, but the game may not
 */

/**
 * @typedef {object} Rules what the page knows of its board and its word list
 * @property {string[]} sides
 * @property {(word: string) => boolean} isListed
 * @property {boolean} isOfficial whether the list is the game's own
 * @property {string[]} trusted
 *
 * @typedef {(game: Game) => Verdict | undefined | void} Move
 */

/**
 * The stored game after one thing that the player did. Every move goes through here.
 * @param {Progress} stored
 * @param {Rules} rules
 * @param {Move} move
 * @returns {{ progress: Progress, verdict: Verdict | undefined }}
 */
export function afterMove(stored, rules, move) {
  const game = new Game(stored, rules);
  const before = game.played.join();
  const verdict = move(game) ?? undefined;
  const { played, word, restarted, rejected } = game;
  const tried = joinWords(stored.tried, played);
  const progress = { ...stored, played, word, restarted, rejected, tried, trusted: [...game.trusted], movedAt: Date.now() };
  if (!game.isSolved || played.join() === before) return { progress, verdict };
  // The same words count once a day.
  const finish = { words: played.join(" "), at: new Date().toISOString(), isListed: played.every(rules.isListed) };
  const today = new Date().toDateString();
  const isRepeat = stored.finishes.some(({ words, at }) => words === finish.words && new Date(at).toDateString() === today);
  return { progress: { ...progress, solved: true, finishes: isRepeat ? stored.finishes : [...stored.finishes, finish] }, verdict };
}

/** A stored game as this page's word list allows it. It is made afresh for each move. */
export class Game {
  /** @type {string[]} */
  played = [];
  word = ""; // as typed, so it may break a rule

  /**
   * @param {Progress} stored
   * @param {Rules} rules
   */
  constructor(stored, { sides, isListed, isOfficial, trusted }) {
    this.stored = stored;
    this.sides = sides;
    this.isListed = isListed;
    this.isOfficial = isOfficial;
    this.trusted = new Set([...stored.trusted, ...trusted]);
    this.rejected = stored.rejected;
    this.restarted = stored.restarted;
    /** Why the stored game stops short here, if it does. */
    this.fault = this.#resume(stored);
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

  /** The word in hand; or, with none, a restart or other words that replaced the game; or else the last word. */
  undo() {
    const isAsReplaced = !this.played.length || this.played.join() === this.restarted.by?.join();
    const hasWordInHand = this.word.length > this.link.length;
    if (isAsReplaced && !hasWordInHand && (this.restarted.played.length || this.restarted.word)) {
      const earlier = this.restarted;
      this.restarted = { played: [], word: "" };
      return this.#resume(earlier);
    }
    if (!hasWordInHand) this.played.pop();
    this.clear();
  }

  restart() {
    if (!this.word && !this.played.length) return;
    this.replace([]);
    return { text: "Restarted. Undo brings your words back." };
  }

  /**
   * Put other words in place of those that are played. Undo brings the old ones back.
   * @param {string[]} words
   */
  replace(words) {
    const earlier = { played: this.played, word: this.word };
    const verdict = this.#replay(words);
    // A few letters never take the place of the game that Undo would bring back.
    if (earlier.played.length || (earlier.word && !this.restarted.played.length)) this.restarted = { ...earlier, by: [...this.played] };
    return verdict;
  }

  /** @param {string} word one that the real game had rejected */
  putBack(word) {
    this.rejected = this.rejected.filter((other) => other !== word);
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
  #replay(words) {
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
   * Another word list may refuse a word. The whole game then waits behind Undo.
   * @param {Replaced} game
   */
  #resume({ played, word }) {
    const refusal = this.#replay(played);
    if (refusal) this.restarted = { played, word };
    return refusal ?? this.spell(word);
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
