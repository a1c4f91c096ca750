// The play page: it joins the stored game to the box, the keys and the panel. The page keeps no game of its own.

import { fieldsOf, find, isPlainClick, reveal, tell } from "../page.js";
import { Box } from "./box.js";
import { display } from "./display.js";
import { afterMove, Game, wordList } from "./game.js";
import { BETWEEN_WORDS, listenToBox, listenToKeys } from "./input.js";
import { Panel, share } from "./panel.js";
import { joinHints, joinWords } from "./progress.js";
import { brokenRule, fold, inCapitals } from "./rules.js";
import { load, onChange, troubleWith, update } from "./storage.js";

/** @import { Move, Verdict } from "./game.js" */
/** @import { Question } from "./panel.js" */
/** @import { Progress } from "./progress.js" */

/** The parameters that say something about the game. They are applied once, and then leave the address. */
const SAID_ONCE = ["played", "trust", "exclude", "hints", "kept", "solved", "check"];

/**
 * @type {{ sides: string[], identity: string, isOfficial: boolean, alphabet: string, plainForms: Record<string, string>,
 *   checksums: string, trusted: string[], about: Progress["about"] }}
 */
const given = JSON.parse(find("#game", HTMLScriptElement).text);
const { identity } = given;
const rules = { ...given, isListed: wordList(given.checksums) };
const currentGame = () => new Game(load(identity), rules);
const box = new Box(find(".box", SVGSVGElement), given.sides);
const field = find("#word", HTMLInputElement);
const panel = new Panel(identity, currentGame, storeHints);
/** @type {Verdict | undefined} */
let verdict;

/**
 * @param {string} kept
 * @param {number} count which may be less than before, if the server has merged hints of an earlier format
 */
function storeHints(kept, count) {
  const stored = load(identity);
  // A tab that only follows the game must not write, or it could overwrite a letter that another has just stored.
  if (kept === stored.kept && count === stored.hintsTaken) return;
  update(identity, () => ({ kept, hintsTaken: count, unnamedHints: stored.unnamedHints + Math.max(0, stored.hintsTaken - count) }));
}

/** @param {Verdict | undefined} latest */
function show(latest) {
  const game = currentGame();
  verdict = latest ?? game.fault ?? game.standing;
  display(game, box, verdict);
  const unsaved = find("#unsaved", HTMLElement);
  unsaved.textContent = troubleWith(identity);
  unsaved.hidden = !unsaved.textContent;
}

/** @param {Move} move */
function store(move) {
  const { progress, verdict } = afterMove(load(identity), rules, move);
  update(identity, () => progress);
  return verdict;
}

/** @param {Move} move */
async function play(move) {
  const before = currentGame();
  tell(""); // as a notice may lie over the word
  show(store(move));
  const game = currentGame();
  if (game.played.join() === before.played.join() && game.rejected.length === before.rejected.length) return;
  if (troubleWith(identity)) tell(troubleWith(identity));
  await followGame();
  const check = document.getElementById("check");
  if (check instanceof HTMLInputElement) check.value = game.played.at(-1) ?? "";
  if (currentGame().isSolved) goToPanel();
}

/** Bring the panel up to the stored game. A result is never left standing for another finish. */
async function followGame() {
  if (!panel.showCopy()) {
    if (document.getElementById("result")) panel.showStandIn();
    await panel.catchUp();
  }
  show(verdict);
}

/**
 * @param {Question} question
 * @param {string} focusId
 */
async function ask(question, focusId) {
  const isShown = await panel.fetch(question, "You can go on playing.");
  show(undefined);
  if (!isShown) return;
  document.getElementById(focusId)?.focus({ preventScroll: true });
  if (focusId === "next") goToPanel();
  else reveal(focusId);
}

function goToPanel() {
  const result = document.getElementById("result");
  if (currentGame().isSolved && !result) return; // the network is cut, and the verdict must stay in view
  (result ?? document.getElementById("next") ?? panel.element).focus({ preventScroll: true });
  if (result) reveal("after");
  else reveal("hints", "start"); // with room below, so that further hints move nothing
}

/**
 * Apply what the form or a link has said. Its words replace the game's, and Undo brings those back.
 * @param {URLSearchParams} said
 */
function apply(said) {
  const wordsIn = (/** @type {string} */ name) => (said.get(name) ?? "").split(/[^\p{L}\p{M}]+/u).flatMap((word) => fold(word, given) || []);
  update(identity, ({ about, rejected, trusted, kept }) => ({
    // Only the first link to a made board says that it is one.
    about: about.isMade ? { ...given.about, isMade: true, par: given.about.par || about.par } : given.about,
    openedAt: Date.now(),
    rejected: joinWords(rejected, wordsIn("exclude").filter((word) => !brokenRule(given.sides, word))),
    trusted: [...new Set([...trusted, ...wordsIn("trust").filter((word) => !rules.isListed(word))])],
    kept: joinHints(kept, said.get("kept") ?? ""),
  }));
  const [words, earlier] = [wordsIn("played"), currentGame().played];
  if (!said.has("played") || words.join() === earlier.join()) return undefined;
  if (earlier.some((word, place) => word !== words[place])) tell(`Undo brings back ${inCapitals(earlier.join(" "))}.`);
  return store((game) => game.replace(words));
}

async function start() {
  const address = new URL(location.href);
  const [said, typed, before] = [new URLSearchParams(address.search), field.value, load(identity)];
  // Or a reload would say it all again, and a copy of the address would spoil the game.
  for (const name of SAID_ONCE) address.searchParams.delete(name);
  history.replaceState(null, "", address.href.replace("#hints", ""));
  const refusal = apply(said);
  const question = refusal ? {} : { hints: said.get("hints") ?? "", check: said.get("check") ?? "" };
  // The page came with the panel of the address's game, which may be all that the stored game is.
  const hasItsPanel = !before.kept && !before.finishes.length && !currentGame().isSolved && panel.isForTheseWords;
  const isComplete = hasItsPanel && !("refused" in panel.facts) && Boolean(panel.facts.kept || !question.hints);
  if (isComplete) panel.accept();
  else if (!panel.showCopy()) panel.showStandIn();
  document.body.classList.add("has-script");
  show(refusal);
  if (troubleWith(identity)) tell(troubleWith(identity));
  if (typed) spell((currentGame().word + typed).split(BETWEEN_WORDS));
  if (!isComplete) await panel.fetch(question);
  show(verdict);
  if (refusal) reveal("box", "start");
  else if (address.hash === "#hints") goToPanel();
}

/** @param {string[]} typed */
function spell(typed) {
  const words = typed.map((word) => fold(word, given));
  play((game) => (words.length > 1 || words[0] || !game.link ? game.spellSeveral(words) : game.delete()));
}

/** @param {HTMLElement} link one of the panel's */
async function follow({ id, dataset: { hint, start, putBack } }) {
  if (putBack) return play((game) => game.putBack(putBack));
  if (start === undefined) {
    // A hint is about the words that its panel was made for. Those of no words in particular are the exception.
    const isMeant = panel.isForTheseWords || hint === "next" || hint === "grid";
    return ask(isMeant ? { hints: hint } : {}, id || "next");
  }
  const moved = play((game) => game.replace(start ? start.split(",") : []));
  if (id !== "again") return moved.then(goToPanel);
  find("#box", HTMLElement).focus({ preventScroll: true });
  reveal("box");
}

listenToBox(box, (letter, isDragged) =>
  play((game) => {
    const refusal = game.add(letter);
    return isDragged ? undefined : refusal; // a drag may brush a letter that it cannot take
  }),
);
listenToKeys(field, {
  spell,
  delete: () => play((game) => game.delete()),
  clear: () => play((game) => game.clear()),
  enter: () => play((game) => game.enter()),
});
find("#entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  play((game) => game.enter());
});
panel.element.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-hint], a[data-start], a[data-put-back]");
  if (!(link instanceof HTMLElement) || !isPlainClick(event)) return;
  event.preventDefault();
  follow(link);
});
panel.element.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "get") return;
  event.preventDefault();
  ask({ check: fieldsOf(event.target).get("check") ?? "" }, "told");
});

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  delete: () => play((game) => game.delete()),
  undo: () => play((game) => game.undo()),
  restart: () => play((game) => game.restart()),
  took: () => play((game) => game.trust()),
  share: () => share(load(identity).about),
  "to-hints": () => followGame().then(goToPanel),
};
addEventListener("click", (event) => {
  const press = event.target instanceof Element && BUTTONS[event.target.id];
  if (!press) return;
  event.preventDefault();
  press();
});
addEventListener("online", followGame);
onChange(() => {
  show(undefined);
  followGame();
});

start();
navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(location.href));
