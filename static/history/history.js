// The figures of a history, and the file that carries it to another browser. Nothing here touches the page.

import { FORMAT, read, SIDES } from "../board/progress.js";
import { isPerfect } from "../board/rules.js";

/** @import { Finish, Progress } from "../board/progress.js" */

const DAY_MS = 24 * 60 * 60 * 1000;
export const MOST_WORDS_CHARTED = 6;

/**
 * @param {Progress[]} boards
 * @param {Date} now
 */
export function totalsOf(boards, now) {
  const solved = boards.filter((board) => board.solved);
  const overPar = solved.flatMap((board) => (board.about.par && board.finishes.length ? [fewestWords(board) - board.about.par] : []));
  const charted = solved.filter(({ finishes }) => finishes.length).map((board) => Math.min(fewestWords(board), MOST_WORDS_CHARTED));
  return {
    ...streaks(solved.flatMap(({ finishes }) => finishes), now),
    solved: solved.length,
    meanOverPar: overPar.length ? sum(overPar) / overPar.length : null,
    hints: sum(boards.map(({ hintsTaken, unnamedHints }) => hintsTaken + unnamedHints)),
    perfect: sum(solved.map(({ finishes }) => new Set(finishes.map(({ words }) => words).filter(isPerfect)).size)),
    byWords: Array.from({ length: MOST_WORDS_CHARTED }, (_, n) => charted.filter((words) => words === n + 1).length),
  };
}

/** @param {Progress} board */
export function fewestWords({ finishes }) {
  return Math.min(...finishes.map(({ words }) => words.split(" ").length));
}

/**
 * Runs of days with a finish, by the player's own calendar. One that reached yesterday is alive.
 * @param {Finish[]} finishes
 * @param {Date} now
 */
function streaks(finishes, now) {
  const days = new Set(finishes.filter(({ at }) => at).map(({ at }) => dayNumber(new Date(at))));
  /** @param {number} last */
  const runUpTo = (last) => {
    let length = 0;
    while (days.has(last - length)) length++;
    return length;
  };
  const lasts = [...days].filter((day) => !days.has(day + 1));
  return { streak: runUpTo(dayNumber(now)) || runUpTo(dayNumber(now) - 1), longest: Math.max(0, ...lasts.map(runUpTo)) };
}

/** @param {Date} moment */
function dayNumber(moment) {
  return Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate()) / DAY_MS;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

const KIND = "letterboxed-history";
export const MOST_MEGABYTES = 10;

/**
 * @param {Record<string, Progress>} boards by identity
 * @param {Record<string, string>} unread entries that were set aside, as they stood
 */
export function writeHistory(boards, unread = {}) {
  return JSON.stringify({ kind: KIND, format: FORMAT, boards, unread });
}

/**
 * Read a whole file, or throw an error whose message names the cause.
 * @param {string} text
 * @returns {[string, Progress][]}
 */
export function readHistory(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error(text.includes(KIND) ? "It is cut short or damaged." : "It is not JSON, as an exported history is.");
  }
  if (file?.kind !== KIND || !(file.boards instanceof Object)) throw new Error("It is not a history that this site exported.");
  if (file.format > FORMAT) throw new Error("It comes from a newer release of this site.");
  return Object.entries(file.boards).map(([identity, stored]) => {
    const progress = SIDES.test(identity) && read(identity, stored);
    if (!progress) throw new Error(`Its entry for “${identity.slice(0, 40)}” is damaged.`);
    return [identity, progress];
  });
}
