// A board's progress, which never leaves the browser but to ask for a hint or a comparison.

/**
 * @typedef {object} Progress
 * @property {string[]} played
 * @property {string} word the letters of the word in hand
 * @property {string[]} trusted words that our list lacks and the game took
 * @property {string[]} found finished chains, with spaces between their words
 * @property {boolean} solved
 * @property {string} hints the names of the hints in view
 * @property {string} target what they were asked about
 * @property {number} hintsTaken
 */

/** @param {string} identity */
const keyOf = (identity) => `letterboxed:${identity}`;

/**
 * @param {string} identity
 * @returns {Progress}
 */
export function load(identity) {
  const words = { played: [], word: "", trusted: [], found: [], solved: false };
  const fresh = { ...words, hints: "", target: "", hintsTaken: 0 };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(keyOf(identity)) ?? "{}") };
  } catch {
    return fresh; // storage is switched off, or damaged
  }
}

/**
 * @param {string} identity
 * @param {Progress} progress
 */
export function save(identity, progress) {
  try {
    localStorage.setItem(keyOf(identity), JSON.stringify(progress));
  } catch {
    // Storage is switched off or full. The game goes on, until the page is left.
  }
}
