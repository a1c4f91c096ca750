// The file that carries a history from one browser to another.

import { FORMAT, read, SIDES } from "../board/progress.js";

/** @import { Progress } from "../board/progress.js" */

const KIND = "letterboxed-history";
export const MOST_MEGABYTES = 10;

/** @param {Record<string, Progress>} boards by identity */
export function writeHistory(boards) {
  return JSON.stringify({ kind: KIND, format: FORMAT, boards });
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
