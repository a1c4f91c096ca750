// The rules, capitals and folding, as solver/engine has them. tests/rules.json holds both to the same cases.

const MIN_WORD_LENGTH = 3;

/**
 * A side for each letter, never one twice in a row, or null if there is no such way.
 * @param {string[]} sides
 * @param {string} word
 * @returns {number[] | null}
 */
export function route(sides, word) {
  // Going backwards leaves each letter only the sides from which the rest can be played.
  /** @type {number[][]} */
  const options = [];
  for (const letter of [...word].reverse()) {
    const neededNext = options[0]?.length === 1 ? options[0][0] : -1;
    options.unshift([...sides.keys()].filter((n) => sides[n].includes(letter) && n !== neededNext));
    if (!options[0].length) return null;
  }
  let last = -1;
  return options.map((choices) => (last = choices.filter((side) => side !== last)[0]));
}

/**
 * A route for each playable word. Each starts where the last one ended, if it can.
 * @param {string[]} sides
 * @param {string[]} chain
 * @returns {number[][]}
 */
export function routes(sides, chain) {
  for (let count = chain.length; count > 0; count--) {
    const words = chain.slice(0, count);
    const whole = route(sides, words.map((word, n) => word.slice(n && 1)).join(""));
    if (!whole) continue;
    const joined = words.map((word) => [...whole.splice(0, word.length - 1), whole[0]]);
    return [...joined, ...routes(sides, chain.slice(count))];
  }
  return [];
}

/**
 * Why a letter cannot come next in a word, or "" if it can.
 * @param {string[]} sides
 * @param {string} start
 * @param {string} letter
 */
export function obstacle(sides, start, letter) {
  if (!sides.join("").includes(letter)) return `${inCapitals(letter)} is not on the board`;
  if (route(sides, start + letter)) return "";
  const pair = [start.slice(-1), letter].map(inCapitals);
  return `${pair.join(" and ")} come in a row from the same side`;
}

/**
 * A sentence that names the rule, or "" if the word may follow `before`.
 * @param {string[]} sides
 * @param {string} word
 * @param {string} before
 */
export function brokenRule(sides, word, before = "") {
  const letters = [...word];
  const link = inCapitals(before.slice(-1));
  const faults = [
    word.length < MIN_WORD_LENGTH ? "a word has three letters or more" : "",
    ...letters.map((letter) => obstacle(sides, "", letter)),
    ...letters.map((letter, n) => obstacle(sides, word.slice(0, n), letter)),
    inCapitals(word).startsWith(link)
      ? ""
      : `it must start with ${link}, the last letter of ${inCapitals(before)}`,
  ];
  const fault = faults.find(Boolean);
  return fault ? `${inCapitals(word)} breaks a rule: ${fault}.` : "";
}

/**
 * @param {string[]} sides
 * @param {string[]} chain
 */
export function missingLetters(sides, chain) {
  const used = chain.join("");
  return [...new Set(sides.join(""))].filter((letter) => !used.includes(letter)).sort().join("");
}

/**
 * One capital for each letter. `toUpperCase` would make SS of ß.
 * @param {string} text
 */
export function inCapitals(text) {
  return text.replaceAll("ß", "ẞ").toUpperCase();
}

/**
 * The letters alone, in lower case, with a base letter for each that the alphabet lacks.
 * @param {string} text
 * @param {{ alphabet: string, plainForms: Record<string, string> }} language
 */
export function fold(text, { alphabet, plainForms }) {
  const letters = text.normalize("NFKC").toLowerCase().match(/[\p{Ll}\p{Lo}]/gu) ?? [];
  const bases = letters.map((letter) => (alphabet.includes(letter) ? letter : [...letter.normalize("NFD")][0]));
  return bases.map((base) => (alphabet.includes(base) ? base : (plainForms[base] ?? base))).join("");
}

/** @param {string} words */
export function isPerfect(words) {
  const touched = words.replace(/ ./g, "");
  return new Set(touched).size === touched.length;
}
