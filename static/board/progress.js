// The stored game of one board, as plain data: its present format, the earlier ones, and merging two copies.

import { inCapitals, missingLetters } from "./rules.js";

/**
 * @typedef {object} Finish
 * @property {string} words with spaces between them
 * @property {string} at when, in ISO 8601; empty if it was stored before finishes were dated
 * @property {boolean} isListed whether no word was taken on trust
 * @property {number} [hints] how many it took, once the server has counted them
 *
 * @typedef {object} Replaced
 * @property {string[]} played
 * @property {string} word
 * @property {string[]} [by] the words that took its place, if it was not a restart
 *
 * @typedef {object} Progress
 * @property {number} format
 * @property {string[]} played
 * @property {string} word the letters of the word in hand
 * @property {Replaced} restarted the game that Undo brings back
 * @property {string[]} tried the words that have ever been played, the latest last
 * @property {string[]} rejected the words that the real game has rejected
 * @property {number} movedAt in milliseconds since 1970
 * @property {number} openedAt when one of the board's pages was last opened, likewise
 * @property {number} sawAnswersAt when its answers were first shown, likewise, or 0
 * @property {string[]} trusted words that our list lacks and the game took
 * @property {Finish[]} finishes
 * @property {boolean} solved
 * @property {string} kept the hints that were taken, as puzzles/play/taken_hints.py writes it
 * @property {number} hintsTaken how many those are
 * @property {number} unnamedHints how many more an earlier format had counted
 * @property {{ sides: string, list: string, day: string, par: number, isMade?: boolean, isDaily?: boolean, sheet?: string }} about
 */

export const FORMAT = 4;
const MOST_IN_A_LIST = 50; // words, as an address may have no more
export const SIDES = /^\p{Ll}{1,8}(-\p{Ll}{1,8}){1,7}$/u;

/**
 * @param {string} identity
 * @returns {Progress}
 */
export function fresh(identity) {
  const game = { played: [], word: "", restarted: { played: [], word: "" }, tried: [], rejected: [], trusted: [] };
  const times = { movedAt: 0, openedAt: 0, sawAnswersAt: 0 };
  const hints = { kept: "", hintsTaken: 0, unnamedHints: 0 };
  const about = { sides: identity, list: "", day: "", par: 0 };
  return { format: FORMAT, ...game, ...times, finishes: [], solved: false, ...hints, about };
}

/**
 * Read what any release has stored. It is null if that is not a board's progress.
 * @param {string} identity
 * @param {any} stored
 * @returns {Progress | null}
 */
export function read(identity, stored) {
  try {
    const progress = stored.format ? { ...fresh(identity), ...stored, format: FORMAT } : fromFormat2(identity, stored);
    progress.tried = joinWords(progress.restarted.played, progress.tried, progress.played); // format 3 had no such list
    return isSound(progress) ? progress : null;
  } catch {
    return null; // some part is of another type
  }
}

/**
 * @param {string} identity
 * @param {any} stored
 * @returns {Progress}
 */
function fromFormat2(identity, { played, word, trusted, found, solved, hints, target, hintsTaken }) {
  /** @type {Finish[]} */
  const finishes = found.map((/** @type {string} */ words) => ({ words, at: "", isListed: true }));
  // Only answers of the fewest words were collected, but a longer one may still be on the box.
  if (!missingLetters(identity.split("-"), played) && !found.includes(played.join(" "))) {
    const isListed = !played.some((/** @type {string} */ each) => trusted.includes(each));
    finishes.push({ words: played.join(" "), at: "", isListed });
  }
  const named = hints ? hints.split(",").length : 0;
  const taken = { kept: hints && `${target}:${hints}`, hintsTaken: named, unnamedHints: Math.max(0, hintsTaken - named) };
  return { ...fresh(identity), played, word, trusted, finishes, solved, ...taken };
}

/** @param {Progress} progress */
function isSound({ played, word, restarted, tried, rejected, trusted, finishes, solved, kept, about, ...numbers }) {
  const texts = [word, restarted.word, ...[played, restarted.played, restarted.by ?? [], tried, rejected, trusted].flatMap((words) => words.map((w) => w))];
  return (
    texts.every((text) => typeof text === "string" && /^[\p{Ll}\p{Lo}]*$/u.test(text)) &&
    [numbers.movedAt, numbers.openedAt, numbers.sawAnswersAt, numbers.hintsTaken, numbers.unnamedHints, about.par].every((number) => Number.isInteger(number) && number >= 0) &&
    [kept, about.list, about.sides, about.day].every((text) => typeof text === "string") &&
    finishes.every(({ words, at, hints = 0 }) => Number.isInteger(hints) && words.match(/^[\p{Ll} ]+$/u) && (at === "" || at.match(/^\d{4}-/) && Date.parse(at))) &&
    typeof solved === "boolean" &&
    SIDES.test(about.sides) &&
    (about.day === "" || Boolean(Date.parse(about.day)))
  );
}

/** @param {Progress} progress */
export function isBegun({ played, word, restarted, kept }) {
  return Boolean(played.length || word || restarted.played.length || kept);
}

/**
 * What a board goes by, as `Puzzle.title` has it: its date if it is a day's puzzle, or else its sides.
 * @param {Pick<Progress["about"], "sides" | "day" | "isDaily">} about
 */
export function titleOf({ sides, day, isDaily }) {
  if (!day) return inCapitals(sides).replaceAll("-", " ");
  const date = new Date(day).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });
  return isDaily ? `Our board of ${date}` : date;
}

/**
 * The address of a board's play page.
 * @param {string} pattern one with SIDES in place of the board
 * @param {Progress["about"]} about
 */
export function playAddress(pattern, { sides, list, isMade, sheet }) {
  const query = `${new URLSearchParams({ ...(list && { list }), ...(isMade && { made: "1" }), ...(sheet && { sheet }) })}`;
  return `${pattern.replace("SIDES", sides)}${query && `?${query}`}`;
}

/**
 * Lists of words as one, with each word once. Past the limit, the earliest go.
 * @param {string[][]} lists
 */
export function joinWords(...lists) {
  return [...new Set(lists.flat())].slice(-MOST_IN_A_LIST);
}

/**
 * Lines of taken hints as one. The server merges entries that are about the same answer.
 * @param {string[]} lines
 */
export function joinHints(...lines) {
  return [...new Set(lines.flatMap((line) => line.split(";")))].filter(Boolean).join(";");
}

/**
 * Everything that either copy has. The game is the later one's, and Undo can reach the other's.
 * @param {Progress} first
 * @param {Progress} second
 * @returns {Progress}
 */
export function merge(first, second) {
  const isSecondLater = second.movedAt > first.movedAt || !(first.movedAt || first.played.length || first.word);
  const [earlier, later] = isSecondLater ? [first, second] : [second, first];
  const isOvertaken = earlier.played.every((word, n) => later.played[n] === word);
  const finishes = new Map([...earlier.finishes, ...later.finishes].map((each) => [each.at + each.words, each]));
  return {
    ...later,
    restarted: isOvertaken ? later.restarted : { played: earlier.played, word: earlier.word },
    tried: joinWords(first.tried, second.tried),
    rejected: joinWords(first.rejected, second.rejected),
    trusted: [...new Set([...first.trusted, ...second.trusted])],
    finishes: [...finishes.values()].sort((a, b) => a.at.localeCompare(b.at)),
    sawAnswersAt: Math.min(first.sawAnswersAt, second.sawAnswersAt) || first.sawAnswersAt || second.sawAnswersAt,
    solved: first.solved || second.solved,
    kept: joinHints(first.kept, second.kept),
    hintsTaken: Math.max(first.hintsTaken, second.hintsTaken),
    unnamedHints: Math.max(first.unnamedHints, second.unnamedHints),
  };
}
