// What only the browser can add to a finish: the answers found so far, and the text to share.

import { inCapitals } from "./letters.js";
import { find, make, reveal } from "./dom.js";
import { counted } from "./game.js";
import { checksum } from "./checksums.js";

/**
 * Put the answers that were found in place of their masks.
 * @param {import("./progress.js").Finish[]} finishes
 */
export function showCollection(finishes) {
  const section = document.getElementById("collection");
  if (!section) return;
  const found = new Set(finishes.filter(({ isListed }) => isListed).map(({ words }) => words));
  const answers = [...found].filter((chain) => `${chain.split(" ").length}` === section.dataset.words);
  const list = find("ul", HTMLUListElement, section);
  for (const chain of answers) {
    list.querySelector(`[data-checksum="${checksum(chain)}"]`)?.remove();
    list.prepend(Object.assign(make("li", "found", inCapitals(chain)), { lang: find("h1", HTMLElement).lang }));
  }
  const rest = Number(section.dataset.total) - list.children.length;
  find("#found-count", HTMLElement).textContent = `${answers.length}`;
  find("#found-rest", HTMLElement).textContent = rest > 0 ? `And ${rest.toLocaleString("en")} more.` : "";
  section.hidden = false;
}

/** @param {number} unnamed hints that the server's record lacks */
export function showHintsTaken(unnamed) {
  const taken = document.getElementById("hints-taken");
  if (taken && unnamed) taken.textContent = counted(Number(taken.dataset.count) + unnamed, "hint");
}

export async function share() {
  const list = new URLSearchParams(location.search).get("list");
  const text = [
    find("h1", HTMLElement).textContent,
    find("#notation", HTMLElement).textContent,
    find("#hints-taken", HTMLElement).textContent.replace("no", "No"),
    decodeURI(new URL("../play/", location.href).href) + (list ? `?${new URLSearchParams({ list })}` : ""),
  ].join("\n");
  const status = find("#shared", HTMLElement);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `Copied:\n${text}`;
  } catch {
    status.textContent = `Copy this:\n${text}`; // there is no clipboard without HTTPS
  }
  reveal("shared");
}

/** Copy the hints' line to post, or else select it, as there is no clipboard without HTTPS. */
export async function copyLine() {
  const line = find("#post", HTMLElement);
  try {
    await navigator.clipboard.writeText(line.textContent);
    find("#copy", HTMLElement).textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(line);
  }
}
