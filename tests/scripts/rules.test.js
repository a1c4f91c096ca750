// The same cases as tests/solver/engine/test_rules.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { checksum } from "../../static/board/game.js";
import { brokenRule, fold, missingLetters, routes } from "../../static/board/rules.js";

const cases = JSON.parse(readFileSync(new URL("../rules.json", import.meta.url)));

for (const [board, before, word, fault] of cases.words) {
  test(`${word} on ${board}`, () => assert.equal(brokenRule(board.split("-"), word, before), fault));
}

for (const [board, chain, sides, missing] of cases.chains) {
  test(`the path of [${chain}] on ${board}`, () => {
    assert.deepEqual(routes(board.split("-"), chain), sides);
    assert.equal(missingLetters(board.split("-"), chain), missing);
  });
}

for (const [text, number] of cases.checksums) {
  test(`the checksum of ${text}`, () => assert.equal(checksum(text), number));
}

// The page gets both from the server. Letters with no accent need not be in an alphabet to stay.
const plainForms = { œ: "oe", ß: "ss", ł: "l", ς: "σ" };
const alphabets = { es: "ñ", de: "äöüß", pl: "łóź", ru: "й" };

for (const [typed, code, folded] of cases.folding) {
  test(`${typed} folded in ${code}`, () => assert.equal(fold(typed, { alphabet: alphabets[code] ?? "", plainForms }), folded));
}
