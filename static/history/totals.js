// The figures of a history. Nothing here touches the page.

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

/** @param {string} words */
function isPerfect(words) {
  const touched = words.replace(/ ./g, "");
  return new Set(touched).size === touched.length;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
