// The play page: it joins the game to the box, the keys, the panel and the browser's storage.

import { Box, colour } from "./box.js";
import { find, make } from "./dom.js";
import { share, showCollection } from "./finish.js";
import { Game } from "./game.js";
import { OWN_PARAMETERS, Panel } from "./panel.js";
import { wordList } from "./checksums.js";
import { load, save } from "./storage.js";
import { listenToBox } from "./touch.js";
import { listenToKeys } from "./typing.js";

/** @import { Verdict } from "./game.js" */
/** @import { Question } from "./panel.js" */

/** @type {{ sides: string[], identity: string, isOfficial: boolean, checksums: string, trusted: string[], played: string[] }} */
const given = JSON.parse(find("#game", HTMLScriptElement).text);
const progress = load(given.identity);
const trusted = [...progress.trusted, ...given.trusted];
const game = new Game(given.sides, wordList(given.checksums), given.isOfficial, trusted);
const box = new Box(find(".box", SVGSVGElement), given.sides);
const panel = new Panel();
const field = find("#word", HTMLInputElement);
const status = find("#verdict", HTMLElement);
const took = find("#took", HTMLButtonElement);

/** @param {Verdict | undefined | void} verdict */
function show(verdict) {
  box.draw(game.played, game.word);
  field.value = game.word.toUpperCase();
  field.placeholder = game.isSolved ? "" : "Tap or type";
  const peek = game.isSolved ? "" : panel.facts.peek;
  const text = verdict?.text ?? peek ?? "";
  if (status.textContent !== text) status.textContent = text;
  status.className = verdict?.isWrong ? "wrong" : verdict ? "" : "peek";
  took.hidden = !verdict?.mayBeTrusted;
  const chain = find("#chain", HTMLElement);
  chain.replaceChildren(...game.played.map((word, n) => make("span", colour(n), word.toUpperCase())));
  chain.scrollLeft = chain.scrollWidth;
  find("#box", HTMLElement).classList.toggle("solved", game.isSolved);
  find("#to-hints", HTMLElement).textContent = game.isSolved ? "Result" : "Hint";
  for (const link of document.querySelectorAll("a[data-carries]")) {
    if (link instanceof HTMLAnchorElement) link.href = withPlayed(link.href);
  }
  remember();
}

function remember() {
  Object.assign(progress, { played: [...game.played], word: game.word, trusted: [...game.trusted] });
  progress.solved ||= game.isSolved;
  save(given.identity, progress);
}

function playedParameters() {
  const trust = game.played.filter((word) => game.trusted.has(word));
  return { played: game.played.join(","), trust: trust.join(",") };
}

/** @param {string} href */
function withPlayed(href) {
  const address = new URL(href);
  for (const [name, value] of Object.entries(playedParameters())) {
    if (value && !game.isSolved) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address.href;
}

/**
 * Make a move. The panel is asked for again only if what it shows may have changed.
 * @param {() => Verdict | undefined | void} move
 */
async function play(move) {
  const [before, wasSolved] = [game.played.join(), game.isSolved];
  show(move());
  if (game.played.join() === before) return;
  const check = document.getElementById("check");
  if (check instanceof HTMLInputElement) check.value = game.played.at(-1) ?? "";
  if (!(progress.hints || game.isSolved || wasSolved)) return;
  if ((await refresh()) && game.isSolved) reveal("notation");
}

/** @param {Question} question */
function refresh({ hint = "", check = "" } = {}) {
  const parameters = () => ({
    ...playedParameters(),
    hints: [...new Set([...progress.hints.split(","), hint])].filter(Boolean).join(),
    target: progress.target,
    check,
    found: progress.found.length ? "1" : "",
  });
  return panel.refresh(parameters, () => {
    const chain = game.played.join(" ");
    if (panel.facts.collected && !progress.found.includes(chain)) progress.found.push(chain);
    if (check) progress.hintsTaken++;
    adoptHints();
    showCollection(progress.found);
    if (hint || check || status.className === "peek") show();
    remember();
  });
}

/** Store the hints that the panel shows, and count those that are new. */
function adoptHints() {
  const { hints = "", target = "" } = panel.facts;
  const known = progress.hints.split(",");
  progress.hintsTaken += hints.split(",").filter((name) => name && !known.includes(name)).length;
  Object.assign(progress, { hints, target });
}

/** @param {string} id */
function reveal(id) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  document.getElementById(id)?.scrollIntoView({ block: "nearest", behavior });
}

function restart() {
  if (game.isSolved) progress.hintsTaken = 0;
  game.restart();
}

/** The address's words and hints, if it has any, take the place of those that were stored. */
function resume() {
  const address = new URL(location.href);
  const hasWords = address.searchParams.has("played");
  const hints = panel.facts.hints;
  const verdict = game.replay(hasWords ? given.played : progress.played);
  if (!hasWords && !verdict) game.spell(progress.word);
  if (hints) adoptHints();
  // Or a reload would go back to them, and a copy of the address would spoil them.
  for (const name of OWN_PARAMETERS) address.searchParams.delete(name);
  history.replaceState(null, "", address);
  show(verdict);
  const isCurrent = !progress.found.length && !game.isSolved && (hints ? hasWords || !game.played.length : !progress.hints);
  if (!isCurrent) refresh();
}

listenToBox(box, (letter, isDragged) =>
  play(() => {
    const verdict = game.add(letter);
    return isDragged ? undefined : verdict; // a drag may brush a letter that it cannot take
  }),
);
listenToKeys(field, {
  spell: (text) => play(() => (text || !game.link ? game.spell(text) : game.delete())),
  delete: () => play(() => game.delete()),
  clear: () => play(() => game.clear()),
  enter: () => play(() => game.enter()),
});
find("#entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  play(() => game.enter());
});
panel.listen(async (question, focusId) => {
  if (await refresh(question)) document.getElementById(focusId)?.focus();
});

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  delete: () => play(() => game.delete()),
  undo: () => play(() => game.undo()),
  restart: () => play(restart),
  again: () => play(restart).then(() => reveal("box")),
  took: () => play(() => game.trust()),
  share: () => share(progress.hintsTaken),
  "to-hints": () => {
    panel.element.focus({ preventScroll: true });
    reveal("progress");
  },
};
addEventListener("click", (event) => {
  const press = event.target instanceof Element && BUTTONS[event.target.id];
  if (!press) return;
  event.preventDefault();
  press();
});

document.body.classList.add("has-script");
resume();
