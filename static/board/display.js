// Showing the game: the box, the word in hand, the verdict, the chain and the missing letters.

import { find, make } from "../page.js";
import { colour } from "./box.js";
import { inCapitals, missingLetters } from "./rules.js";

/** @import { Box } from "./box.js" */
/** @import { Game, Verdict } from "./game.js" */

/**
 * @param {Game} game
 * @param {Box} box
 * @param {Verdict | undefined} verdict
 */
export function display(game, box, verdict) {
  box.draw(game.played, game.playablePart);
  const field = find("#word", HTMLInputElement);
  if (field.value !== inCapitals(game.word)) {
    const afterCaret = field.value.length - (field.selectionEnd ?? 0);
    field.value = inCapitals(game.word);
    const caret = Math.max(0, field.value.length - afterCaret);
    if (document.activeElement === field) field.setSelectionRange(caret, caret);
  }

  const status = find("#verdict", HTMLElement);
  // With no verdict, the tiles show here too, as on a phone they are out of sight of the box.
  const tiles = [...document.querySelectorAll(".tiles p")].map((row) => row.textContent).join("  ");
  const text = verdict?.text ?? tiles;
  if (status.textContent !== text) status.textContent = text;
  status.className = verdict?.isWrong ? "wrong" : verdict ? "" : "peek";
  find("#took", HTMLElement).hidden = !verdict?.mayBeTrusted;

  const words = game.played.map((word, n) => make("span", colour(n), inCapitals(word)));
  find("#chain", HTMLElement).replaceChildren(...words);
  const missing = game.played.length ? [...inCapitals(missingLetters(game.sides, game.played))] : [];
  find("#missing", HTMLElement).textContent = missing.length ? `Still missing: ${missing.join(" ")}` : "";

  find("#box", HTMLElement).classList.toggle("solved", game.isSolved);
  for (const link of document.querySelectorAll("a[data-carries]")) {
    if (link instanceof HTMLAnchorElement) link.href = withPlayed(link.href, game);
  }
}

/** @param {Game} game */
export function playedParameters(game) {
  const trust = game.played.filter((word) => game.trusted.has(word));
  return { played: game.played.join(","), trust: trust.join(","), exclude: game.rejected.join(",") };
}

/**
 * A link to another of the board's pages carries the played and the rejected words. The browser itself keeps the hints.
 * @param {string} href
 * @param {Game} game
 */
function withPlayed(href, game) {
  const address = new URL(href);
  for (const [name, value] of Object.entries({ ...playedParameters(game), kept: "", solved: "" })) {
    if (value && (name === "exclude" || !game.isSolved)) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address.href;
}
