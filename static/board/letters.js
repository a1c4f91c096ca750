// Capitals and folding, as solver/engine/languages.py has them.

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
