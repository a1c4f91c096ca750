// The hints and the finish. The server words both, so the page holds nothing that was not asked for.

import { fieldsOf, find, isPlainClick, make, reveal, swap } from "../page.js";
import { checksum, counted } from "./game.js";
import { playAddress } from "./progress.js";
import { inCapitals, isPerfect } from "./rules.js";

/** The parameters that the game supplies, or that belong to one request. */
export const OWN_PARAMETERS = ["played", "trust", "hints", "kept", "solved", "check", "found"];

/** @typedef {{ hint?: string, check?: string }} Question the name of a hint, or a word to check */

export class Panel {
  element = find("#progress", HTMLElement);

  /** What the server says of its own reply. */
  get facts() {
    return find("[data-kept]", HTMLElement, this.element).dataset;
  }

  /**
   * @param {(question: Question, focusId: string) => void} ask
   * @param {(kept: number) => void} backUp
   */
  listen(ask, backUp) {
    this.element.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[data-hint], a[data-keep]");
      if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
      event.preventDefault();
      if (link.dataset.keep) backUp(Number(link.dataset.keep));
      else ask({ hint: link.dataset.hint }, link.id || "next");
    });
    this.element.addEventListener("submit", (event) => {
      if (!(event.target instanceof HTMLFormElement) || event.target.method !== "get") return;
      event.preventDefault();
      ask({ check: fieldsOf(event.target).get("check") ?? "" }, "told");
    });
  }

  /**
   * @param {() => Record<string, string>} parameters
   * @param {string} advice what to say if the site cannot be reached
   * @param {() => void} onShown called as soon as the reply is on the page, unless it is a refusal
   */
  refresh(parameters, advice, onShown) {
    return swap({
      selector: "[data-kept]",
      advice,
      address() {
        const address = new URL(location.href);
        for (const [name, value] of Object.entries({ ...parameters(), part: "1" })) {
          if (value) address.searchParams.set(name, value);
        }
        return address.href;
      },
      replace(old, fresh) {
        if (old.querySelector("#more[open]")) fresh.querySelector("#more")?.setAttribute("open", "");
        old.replaceWith(fresh);
        if (!fresh.hasAttribute("data-refused")) onShown();
      },
    });
  }
}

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
    list.prepend(Object.assign(make("li", "found", `${inCapitals(chain)}${isPerfect(chain) ? " ★" : ""}`), { lang: find("h1", HTMLElement).lang }));
  }
  const rest = Number(section.dataset.total) - list.children.length;
  find("#found-count", HTMLElement).textContent = `${answers.length}`;
  find("#found-rest", HTMLElement).textContent = rest > 0 ? `And ${rest.toLocaleString("en")} more.` : "";
  section.hidden = false;
}

/**
 * Own up to the help that the server's record lacks.
 * @param {import("./progress.js").Progress} progress
 * @param {string} words of the finish
 */
export function showHintsTaken({ unnamedHints, sawAnswersAt, finishes }, words) {
  const taken = document.getElementById("hints-taken");
  if (!taken) return;
  const foundAt = Date.parse(finishes.find((finish) => finish.words === words)?.at ?? "");
  if (unnamedHints) taken.textContent = counted(Number(taken.dataset.count) + unnamedHints, "hint");
  if (sawAnswersAt && sawAnswersAt < foundAt) taken.textContent = "a look at the answers";
}

/** @param {import("./progress.js").Progress["about"]} about */
export async function share(about) {
  const text = [
    find("#share", HTMLElement).dataset.line,
    find("#notation", HTMLElement).textContent,
    find("#hints-taken", HTMLElement).textContent.replace(/^./, (first) => first.toUpperCase()),
    playAddress(`${new URL("../../", location.href)}SIDES/play/`, about),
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
