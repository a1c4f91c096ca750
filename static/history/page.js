// The history page: it shows what this browser has stored, and exports and imports it.

import { counted } from "../board/game.js";
import { isBegun, merge, playAddress, titleOf } from "../board/progress.js";
import { loadAll, loadUnread, onChange, update } from "../board/storage.js";
import { find, make } from "../page.js";
import { fewestWords, MOST_MEGABYTES, MOST_WORDS_CHARTED, readHistory, totalsOf, writeHistory } from "./history.js";

/** @import { Progress } from "../board/progress.js" */

const MOST_FINISHED_LISTED = 30;
const root = find("#history", HTMLElement);
const chooser = find("#file", HTMLInputElement);

function show() {
  const boards = Object.values(loadAll()).sort((a, b) => b.movedAt - a.movedAt);
  const unfinished = boards.filter((board) => isBegun(board) && !board.solved);
  const finished = boards.filter((board) => board.solved).sort((a, b) => lastFinish(b).localeCompare(lastFinish(a)));
  const { meanOverPar, byWords, ...counts } = totalsOf(boards, new Date());
  const par = meanOverPar?.toLocaleString("en", { maximumFractionDigits: 1, signDisplay: "exceptZero" }) ?? "none";
  for (const [id, figure] of Object.entries({ ...counts, par })) {
    find(`#${id}`, HTMLElement).textContent = figure.toLocaleString("en").replace("-", "\u2212");
  }
  find("#empty", HTMLElement).hidden = unfinished.length + finished.length > 0;
  find(".totals", HTMLElement).hidden = unfinished.length + finished.length === 0;
  find("#chart", HTMLElement).replaceChildren(...(Math.max(...byWords) ? bars(byWords) : []));
  find("#unfinished", HTMLElement).replaceChildren(
    ...unfinished.map((board) => row(board, `${counted(board.played.length, "word")} played`)),
  );
  find("#finished", HTMLElement).replaceChildren(
    ...finished.slice(0, MOST_FINISHED_LISTED).map((board) => row(board, outcome(board))),
  );
}

/** @param {Progress} board */
function lastFinish({ finishes }) {
  return finishes.at(-1)?.at ?? "";
}

/** @param {Progress} board */
function outcome(board) {
  const words = board.finishes.length ? counted(fewestWords(board), "word") : "";
  const when = lastFinish(board) && `solved ${dated(lastFinish(board))}`;
  return [words, board.about.par && `par ${board.about.par}`, when].filter(Boolean).join(", ");
}

/** @param {string} moment */
function dated(moment) {
  return new Date(moment).toLocaleDateString("en", { dateStyle: "medium" });
}

/**
 * @param {Progress} board
 * @param {string} remark
 */
function row({ about }, remark) {
  const link = make("a", "", titleOf(about));
  link.setAttribute("href", playAddress(root.dataset.play ?? "", about));
  const item = make("li", "", "");
  item.append(link, make("span", "quiet", remark));
  return item;
}

/** @param {number[]} byWords */
function bars(byWords) {
  return byWords.map((count, n) => {
    const item = make("li", "", n + 1 < MOST_WORDS_CHARTED ? counted(n + 1, "word") : `${n + 1} or more`);
    const bar = item.appendChild(make("b", "", `${count}`));
    bar.style.width = `${(100 * count) / Math.max(...byWords)}%`;
    return item;
  });
}

function exportHistory() {
  const file = new Blob([writeHistory(loadAll(), loadUnread())], { type: "application/json" });
  const download = `letter-boxed-history-${new Date().toISOString().slice(0, 10)}.json`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  find("#storage", HTMLDetailsElement).open = true;
}

/** @param {File} file */
async function importHistory(file) {
  if (file.size > MOST_MEGABYTES << 20) throw new Error(`It is over the limit of ${MOST_MEGABYTES} MB.`);
  const boards = readHistory(await file.text());
  const unsaved = boards.filter(([identity, theirs]) => !update(identity, (ours) => merge(ours, theirs)));
  if (unsaved.length) throw new Error(`This browser has no room for ${counted(unsaved.length, "board")} of it.`);
  return `Imported ${counted(boards.length, "board")}.`;
}

find("#export", HTMLElement).addEventListener("click", exportHistory);
find("#import", HTMLElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  const status = find("#imported", HTMLElement);
  if (!file) return;
  try {
    Object.assign(status, { textContent: await importHistory(file), className: "note" });
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    Object.assign(status, { textContent: `${file.name} was not imported. ${cause}`, className: "error" });
  }
  chooser.value = ""; // so that the same file can be chosen again
  show();
});

show();
onChange(show);
root.hidden = false;

/** @param {boolean} isKept whether the browser has agreed not to clear the history when it is short of room */
function showPromise(isKept) {
  const promise = isKept ? "has agreed to keep it." : "has not promised to keep it, so export it now and then.";
  find("#persists", HTMLElement).textContent = `This browser ${promise}`;
  find("#persist", HTMLElement).hidden = isKept || !navigator.storage;
}

// Firefox puts this question to the player, so only the button asks it.
find("#persist", HTMLElement).addEventListener("click", async () => {
  const isKept = await navigator.storage.persist();
  showPromise(isKept);
  if (!isKept) find("#persists", HTMLElement).prepend("The answer was no. ");
});
showPromise(Boolean(await navigator.storage?.persisted()));
