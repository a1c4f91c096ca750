import assert from "node:assert/strict";
import { test } from "node:test";

import { fresh, merge, read } from "../../static/board/progress.js";
import { readHistory, totalsOf, writeHistory } from "../../static/history/history.js";

const BOARD = "amn-dwx-elu-gip";
const FORMAT_2 = {
  ...{ played: ["unwaxed"], word: "di", trusted: ["awaxed"], found: ["waxed dumpling"], solved: true },
  ...{ hints: "lengths,tile3", target: "9f3c.1", hintsTaken: 3 },
};

const finish = (words, at) => ({ words, at: at && new Date(at).toISOString(), isListed: true });
const solvedOn = (...days) => ({ ...fresh(BOARD), solved: true, finishes: days.map((day) => finish("waxed dumpling", day)) });

test("what format 2 stored opens whole", () => {
  assert.deepEqual(read(BOARD, FORMAT_2), {
    ...fresh(BOARD),
    ...{ played: ["unwaxed"], word: "di", tried: ["unwaxed"], trusted: ["awaxed"], solved: true },
    ...{ finishes: [finish("waxed dumpling", "")], kept: "9f3c.1:lengths,tile3", hintsTaken: 2, unnamedHints: 1 },
  });
});

test("what format 3 stored opens whole", () => {
  const stored = {
    ...{ format: 3, played: ["waxed"], word: "du", restarted: { played: ["wax"], word: "x" }, movedAt: 5, trusted: ["awaxed"] },
    ...{ finishes: [finish("waxed dumpling", "2025-03-10T12:00")], solved: true, kept: "9f3c.0:count,hasx", hintsTaken: 2 },
    ...{ unnamedHints: 1, about: { sides: "mna-leu-xdw-pig", list: "", day: "2025-03-10", par: 5 } },
  };
  assert.deepEqual(read(BOARD, stored), { ...stored, format: 4, tried: ["wax", "waxed"], rejected: [], openedAt: 0, sawAnswersAt: 0 });
});

test("a longer answer that format 2 left on the box becomes a finish", () => {
  const { finishes } = read(BOARD, { ...FORMAT_2, played: ["exuding", "gawp", "palm"], found: [] });
  assert.deepEqual(finishes, [finish("exuding gawp palm", "")]);
});

test("a merge keeps both games and every finish, and doing it again changes nothing", () => {
  const ours = { ...solvedOn("2025-03-10T12:00"), played: ["wax"], movedAt: 1, kept: "a.0:count" };
  const theirs = { ...solvedOn("2025-03-11T12:00"), played: ["palm"], movedAt: 2, kept: "b.0:link" };
  const merged = merge(ours, theirs);
  assert.deepEqual([merged.played, merged.restarted.played], [["palm"], ["wax"]]);
  assert.deepEqual([merged.finishes.length, merged.kept], [2, "a.0:count;b.0:link"]);
  assert.deepEqual(merge(merged, theirs), merged);
  assert.deepEqual(merge(fresh(BOARD), read(BOARD, FORMAT_2)), read(BOARD, FORMAT_2));
});

for (const [now, streak] of [["2025-03-10T23:59", 3], ["2025-03-11T23:59", 3], ["2025-03-12T00:01", 0]]) {
  test(`at ${now} the streak is ${streak}`, () => {
    const board = solvedOn("", "2025-03-01T12:00", "2025-03-08T23:59", "2025-03-09T00:01", "2025-03-10T09:00");
    const totals = totalsOf([board], new Date(now));
    assert.deepEqual([totals.streak, totals.longest], [streak, 3]);
  });
}

test("a board counts by its fewest words, and a perfect answer once", () => {
  const board = solvedOn("2025-03-09T12:00", "2025-03-10T12:00");
  board.finishes.push(finish("exuding gawp palm", ""));
  board.about.par = 5;
  const { solved, meanOverPar, perfect, byWords } = totalsOf([board, fresh(BOARD)], new Date());
  assert.deepEqual([solved, meanOverPar, perfect, byWords], [1, -3, 1, [0, 1, 0, 0, 0, 0]]);
});

const exported = writeHistory({ [BOARD]: solvedOn("2025-03-10T12:00") });

test("an export reads back as it was", () => {
  assert.deepEqual(readHistory(exported), [[BOARD, solvedOn("2025-03-10T12:00")]]);
});

for (const [text, cause] of [
  ["date,board", /not JSON/],
  [exported.slice(0, 90), /cut short/],
  ['{"sides": []}', /not a history/],
  ["null", /not a history/],
  [exported.replace('"format":4', '"format":5'), /newer release/],
  [exported.replace('"played":[]', '"played":"wax"'), /entry for “amn-dwx-elu-gip” is damaged/],
  [exported.replace(`"sides":"${BOARD}"`, '"sides":"../../admin"'), /is damaged/],
  [exported.replace('"at":"2025', '"at":"soon'), /is damaged/],
]) {
  test(`a wrong file is refused: ${cause}`, () => assert.throws(() => readHistory(text), cause));
}
