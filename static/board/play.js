// The play page: it joins the game to the box, the keys, the panel and the browser's storage.

import { find, reveal } from "../page.js";
import { Box } from "./box.js";
import { display, playedParameters } from "./display.js";
import { checksum, Game, wordList } from "./game.js";
import { BETWEEN_WORDS, listenToBox, listenToKeys } from "./input.js";
import { OWN_PARAMETERS, Panel, share, showCollection, showHintsTaken } from "./panel.js";
import { isBegun, joinRecords } from "./progress.js";
import { fold } from "./rules.js";
import { loadPanel, onChange, savePanel, SavedGame, troubleWith } from "./storage.js";

/** @import { Verdict } from "./game.js" */
/** @import { Question } from "./panel.js" */
/** @import { Progress } from "./progress.js" */

const MOST_SOLVED_TO_SEND = 100;

/** @type {{ sides: string[], identity: string, isOfficial: boolean, alphabet: string, plainForms: Record<string, string>, checksums: string, trusted: string[], played: string[], about: Progress["about"] }} */
const given = JSON.parse(find("#game", HTMLScriptElement).text);
const game = new Game(given.sides, wordList(given.checksums), given.isOfficial, given.trusted);
const saved = new SavedGame(game, given.identity, given.about);
const box = new Box(find(".box", SVGSVGElement), given.sides);
const panel = new Panel();
const field = find("#word", HTMLInputElement);
/** @type {Verdict | undefined} */
let verdict;

/** @param {Verdict | undefined | void} latest */
function show(latest) {
  verdict = latest ?? game.standing;
  display(game, box, verdict);
  const unsaved = find("#unsaved", HTMLElement);
  unsaved.textContent = troubleWith(given.identity);
  unsaved.hidden = !unsaved.textContent;
}

/**
 * Make a move. The panel is asked for again only if what it shows may have changed.
 * @param {() => Verdict | undefined | void} move
 */
async function play(move) {
  const before = game.played.join();
  saved.follow();
  const [wasSolved, latest] = [game.isSolved, move()];
  saved.saveMoves();
  if (game.isSolved && !wasSolved) saved.saveFinish();
  show(latest);
  if (game.played.join() === before) return;
  const check = document.getElementById("check");
  if (check instanceof HTMLInputElement) check.value = game.played.at(-1) ?? "";
  if (isPanelInUse()) await refresh();
  if (game.isSolved) goToPanel();
}

function isPanelInUse() {
  return Boolean(saved.progress.kept || game.isSolved || document.querySelector("#result, .advice, #hints .note"));
}

/** @param {Question} question */
function refresh({ hint = "", check = "" } = {}) {
  const parameters = () => {
    const { kept, finishes } = saved.progress;
    const ids = new Set(finishes.map(({ words }) => checksum(words).toString(16)));
    const solved = [...ids].slice(-MOST_SOLVED_TO_SEND).join();
    return { ...playedParameters(game), kept, solved, hints: hint, check, found: solved && "1" };
  };
  const advice = game.isSolved ? "Your answer is kept, and its result will fill in later." : "You can go on playing.";
  return panel.refresh(parameters, advice, () => {
    const { kept = "", inAll } = panel.facts;
    if (kept) saved.change(() => ({ kept, hintsTaken: Number(inAll) }));
    savePanel(given.identity, game.played, panel.element.innerHTML);
    completePanel(hint || check ? undefined : verdict);
  });
}

/** @param {Verdict | undefined} latest */
function completePanel(latest) {
  showCollection(saved.progress.finishes);
  showHintsTaken(saved.progress, game.played.join(" "));
  show(latest);
}

function goToPanel() {
  const result = document.getElementById("result");
  if (game.isSolved && !result) return; // the network is cut, and the verdict must stay in view
  (result ?? document.getElementById("next") ?? panel.element).focus({ preventScroll: true });
  if (result) reveal("after");
  else reveal("hints", "start"); // with room below, so that further hints move nothing
}

/** Go on with the stored game. Words and hints in the address are added to it, and erase nothing. */
function resume() {
  const address = new URL(location.href);
  const [stored, typed] = [saved.progress, field.value];
  let latest = saved.follow();
  if (given.played.some((word, n) => word !== stored.played[n])) {
    game.restart();
    latest = game.replay(given.played);
    saved.saveMoves();
    if (game.isSolved && !stored.finishes.some(({ words }) => words === game.played.join(" "))) saved.saveFinish();
  }
  // The form's "Give me a hint" knows nothing of a game in progress.
  const wantsNext = address.searchParams.get("hints") === "next" && isBegun(stored);
  const kept = panel.facts.kept;
  if (wantsNext) for (const hint of document.querySelectorAll(".tiles, .advice")) hint.remove();
  if (kept && !wantsNext) saved.change(() => ({ kept: joinRecords(stored.kept, kept) }));
  // Or a reload would go back to them, and a copy of the address would spoil them.
  for (const name of OWN_PARAMETERS) address.searchParams.delete(name);
  history.replaceState(null, "", address.href.replace("#hints", ""));
  // The hints as they last were, for when the site cannot be reached.
  const copy = !panel.facts.kept && loadPanel(given.identity, game.played);
  if (copy) panel.element.innerHTML = copy;
  saved.change(() => ({ openedAt: Date.now() }));
  completePanel(latest);
  const isStale = wantsNext || saved.progress.kept || game.isSolved || stored.finishes.length;
  const refreshed = isStale && refresh({ hint: wantsNext ? "next" : "" });
  if (address.hash === "#hints") Promise.resolve(refreshed).then(goToPanel);
  if (typed) spell((game.word + typed).split(BETWEEN_WORDS));
}

/** @param {string[]} typed */
function spell(typed) {
  const words = typed.map((word) => fold(word, given));
  play(() => (words.length > 1 || words[0] || !game.link ? game.spellSeveral(words) : game.delete()));
}

listenToBox(box, (letter, isDragged) =>
  play(() => {
    const refusal = game.add(letter);
    return isDragged ? undefined : refusal; // a drag may brush a letter that it cannot take
  }),
);
listenToKeys(field, {
  spell,
  delete: () => play(() => game.delete()),
  clear: () => play(() => game.clear()),
  enter: () => play(() => game.enter()),
});
find("#entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  play(() => game.enter());
});
panel.listen(
  async (question, focusId) => {
    if (!(await refresh(question))) return;
    document.getElementById(focusId)?.focus({ preventScroll: true });
    if (focusId === "next") goToPanel();
    else reveal(focusId);
  },
  (kept) => play(() => game.backUp(kept)).then(goToPanel),
);

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  delete: () => play(() => game.delete()),
  undo: () => play(() => game.undo()),
  restart: () => play(() => game.restart()),
  again: () => {
    find("#box", HTMLElement).focus({ preventScroll: true });
    reveal("box");
    play(() => void game.restart());
  },
  took: () => play(() => game.trust()),
  share: () => share(given.about),
  "to-hints": async () => {
    if (game.isSolved) await refresh(); // in case the network was cut at the finish
    goToPanel();
  },
};
addEventListener("click", (event) => {
  const press = event.target instanceof Element && BUTTONS[event.target.id];
  if (!press) return;
  event.preventDefault();
  press();
});
addEventListener("online", () => isPanelInUse() && refresh());
onChange(() => {
  show(saved.follow());
  if (isPanelInUse()) refresh();
});

document.body.classList.add("has-script");
resume();
navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(location.href));
