// What only the browser can add to a finish: the answers found so far, and the text to share.

import { find, make } from "./dom.js";
import { counted } from "./game.js";
import { checksum } from "./checksums.js";

/**
 * Put the answers that were found in place of their masks.
 * @param {string[]} found
 */
export function showCollection(found) {
  const section = document.getElementById("collection");
  if (!section) return;
  const answers = found.filter((chain) => `${chain.split(" ").length}` === section.dataset.words);
  const list = find("ul", HTMLUListElement, section);
  for (const chain of answers) {
    list.querySelector(`[data-checksum="${checksum(chain)}"]`)?.remove();
    list.prepend(make("li", "found", chain.toUpperCase()));
  }
  const rest = Number(section.dataset.total) - list.children.length;
  find("#found-count", HTMLElement).textContent = `${answers.length}`;
  find("#found-rest", HTMLElement).textContent = rest > 0 ? `And ${rest.toLocaleString("en")} more.` : "";
  section.hidden = false;
}

/** @param {number} hintsTaken */
export async function share(hintsTaken) {
  const text = [
    find("h1", HTMLElement).textContent,
    find("#notation", HTMLElement).textContent,
    hintsTaken ? counted(hintsTaken, "hint") : "No hints",
    new URL("../play/", location.href).href,
  ].join("\n");
  const status = find("#shared", HTMLElement);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `Copied:\n${text}`;
  } catch {
    status.textContent = `Copy this:\n${text}`; // there is no clipboard without HTTPS
  }
}
