// The hints and the finish. The server words both, so the page holds nothing that was not asked for.

import { find, findIfAny, make, reveal, swap } from "../page.js";
import { playedParameters } from "./display.js";
import { checksum, counted } from "./game.js";
import { playAddress } from "./progress.js";
import { inCapitals, isPerfect } from "./rules.js";
import { loadPanel, savePanel, update } from "./storage.js";

/** @import { Game } from "./game.js" */
/** @import { Finish, Progress } from "./progress.js" */
/** @import { PanelCopy } from "./storage.js" */

const MOST_SOLVED_TO_SEND = 100;

/** @typedef {{ hints?: string, check?: string }} Question the name of a hint, or a word to check */

/**
 * All of a game that its panel depends on, as the parameters of a request.
 * @param {Game} game
 */
function parametersOf(game) {
  const { kept, finishes, tried } = game.stored;
  // Where the same words have finished twice, the first count of hints stands.
  const counts = new Map(finishes.map(({ words }) => [words, finishes.find((each) => each.words === words && "hints" in each)?.hints]));
  const ids = [...counts].map(([words, hints]) => checksum(words).toString(16) + (hints === undefined ? "" : `.${hints}`));
  const solved = ids.slice(-MOST_SOLVED_TO_SEND).join();
  return { ...playedParameters(game), kept, solved, tried: game.isSolved ? tried.join() : "" };
}

/**
 * The name of the panel that a game needs. It is empty while the words played make no difference.
 * @param {Game} game
 */
function panelNameOf(game) {
  const { played, ...others } = parametersOf(game);
  return Object.values(others).some(Boolean) ? JSON.stringify([location.search, played, others]) : "";
}

export class Panel {
  element = find("#progress", HTMLElement);
  /** @type {string | undefined} the name of the panel on the page, unless that is a stand-in or a refusal */
  #shown;
  /** @type {PanelCopy | undefined} */
  #copy;

  /**
   * @param {string} identity
   * @param {() => Game} currentGame
   * @param {(kept: string, count: number) => void} storeHints
   */
  constructor(identity, currentGame, storeHints) {
    this.identity = identity;
    this.currentGame = currentGame;
    this.storeHints = storeHints;
    this.#copy = loadPanel(identity);
  }

  /** What the server says of its own reply. */
  get facts() {
    return find("[data-kept]", HTMLElement, this.element).dataset;
  }

  /** Whether the panel on the page was made for the words that are played and rejected now. */
  get isForTheseWords() {
    const { played, rejected } = this.currentGame();
    return this.facts.played === played.join() && this.facts.rejected === rejected.join();
  }

  /** Take the panel on the page as that of the stored game, with any hint that it has added. */
  accept() {
    const { kept, inAll } = this.facts;
    if (kept) this.storeHints(kept, Number(inAll));
    this.#storeHintsOfTheFinish();
    const game = this.currentGame();
    this.#shown = panelNameOf(game);
    this.#copy = { game: this.#shown, played: game.played, rejected: game.rejected, html: this.element.innerHTML };
    if (this.#shown) savePanel(this.identity, this.#copy);
    this.complete();
  }

  /** Keep the count with the finish, so that a later hint does not change it. */
  #storeHintsOfTheFinish() {
    const count = document.getElementById("hints-taken")?.dataset.count;
    const { stored, played } = this.currentGame();
    const isUncounted = (/** @type {Finish} */ finish) => finish.words === played.join(" ") && !("hints" in finish);
    if (!count || !stored.finishes.some(isUncounted)) return;
    update(this.identity, ({ finishes }) => ({ finishes: finishes.map((each) => (isUncounted(each) ? { ...each, hints: Number(count) } : each)) }));
  }

  /** Show the stored game's panel if this browser has it, and say whether it has. */
  showCopy() {
    const name = panelNameOf(this.currentGame());
    if (name !== this.#shown && name === this.#copy?.game) {
      this.element.innerHTML = this.#copy.html;
      this.#shown = name;
    }
    this.complete();
    return name === this.#shown;
  }

  /** In place of a panel for another game, show only those of its tiles that still fit. */
  showStandIn() {
    const game = this.currentGame();
    this.element.replaceChildren(find("#stand-in", HTMLTemplateElement).content.cloneNode(true));
    this.#shown = undefined;
    const tiles = this.#copy ? tilesThatFit(this.#copy, game) : [];
    const what = game.isSolved ? "Your answer is kept. Its result" : "A new hint";
    find("#hints", HTMLElement).append(...tiles, make("p", "note", `${what} can be shown once the site answers.`));
  }

  /**
   * Ask the server for the stored game's panel. A hint is dropped if the words change before it comes.
   * @param {Question} question
   * @param {string} advice what to say if the site cannot be reached. A player who is only typing is left in peace.
   * @param {() => boolean} [isNeeded] whether to ask after all, once the earlier requests are answered
   */
  async fetch(question = {}, advice = "", isNeeded = undefined) {
    const wordsOf = (/** @type {Game} */ game) => `${game.played} ${game.rejected}`;
    const askedAt = wordsOf(this.currentGame());
    const isFetched = await swap({
      selector: "[data-kept]",
      advice: this.currentGame().isSolved ? "Your answer is kept, and its result will fill in later." : advice,
      mayRepeat: this.#shown === undefined,
      isNeeded,
      address: () => {
        const [address, game] = [new URL(location.href), this.currentGame()];
        const parameters = { ...parametersOf(game), ...(wordsOf(game) === askedAt && question), part: "1" };
        for (const [name, value] of Object.entries(parameters)) if (value) address.searchParams.set(name, value);
        return address.href;
      },
      replace: (old, fresh) => {
        if (findIfAny("#more[open]", old)) findIfAny("#more", fresh)?.setAttribute("open", "");
        this.element.replaceChildren(fresh);
        if (fresh.hasAttribute("data-refused")) this.#shown = undefined;
        else this.accept();
      },
    });
    if (!isFetched && !this.showCopy()) this.showStandIn();
    return isFetched;
  }

  /** Fetch the stored game's panel, unless a request that is under way brings it. */
  catchUp() {
    return this.fetch({}, "", () => !this.showCopy());
  }

  /** Add what only this browser knows. */
  complete() {
    const { stored, played } = this.currentGame();
    showCollection(stored);
    showHintsTaken(stored, played.join(" "));
  }
}

/**
 * The rows of a copy that the words played since have not ruled out. They take no taps.
 * @param {PanelCopy} copy
 * @param {Game} game
 */
function tilesThatFit(copy, game) {
  const rows = [...new DOMParser().parseFromString(copy.html, "text/html").querySelectorAll(".tiles")];
  const patterns = [...copy.played.map(inCapitals), ...rows.map((row) => find("p", HTMLElement, row).textContent.replaceAll("_", "."))];
  const doFit = game.played.every((word, place) => new RegExp(`^${patterns[place]}$`, "u").test(inCapitals(word)));
  if (!doFit || copy.rejected.join() !== game.rejected.join()) return [];
  for (const link of rows.flatMap((row) => [...row.querySelectorAll("a")])) {
    for (const name of ["href", "data-hint", "aria-label"]) link.removeAttribute(name);
  }
  return rows.slice(Math.max(0, game.played.length - copy.played.length));
}

/**
 * List the answers of the fewest words that the player has found, but for any that the real game has rejected.
 * @param {Progress} progress
 */
function showCollection({ finishes, rejected }) {
  const section = document.getElementById("collection");
  if (!section) return;
  const found = new Set(finishes.filter(({ isListed, words }) => isListed && !words.split(" ").some((word) => rejected.includes(word))).map(({ words }) => words));
  const answers = [...found].filter((chain) => `${chain.split(" ").length}` === section.dataset.words).reverse();
  const items = answers.map((chain) => make("li", "", `${inCapitals(chain)}${isPerfect(chain) ? " ★" : ""}`));
  find("ul", HTMLUListElement, section).replaceChildren(...items);
  find("#found-count", HTMLElement).textContent = `${answers.length}`;
  section.hidden = !answers.length;
}

/**
 * Own up to the help that the server does not know of.
 * @param {Progress} progress
 * @param {string} words of the finish
 */
function showHintsTaken({ unnamedHints, sawAnswersAt, finishes }, words) {
  const taken = document.getElementById("hints-taken");
  if (!taken) return;
  const foundAt = Date.parse(finishes.find((finish) => finish.words === words)?.at ?? "");
  if (unnamedHints) taken.textContent = counted(Number(taken.dataset.count) + unnamedHints, "hint");
  if (sawAnswersAt && sawAnswersAt < foundAt) taken.textContent = "a look at the answers";
}

/** @param {Progress["about"]} about */
export async function share(about) {
  const text = [
    find("#share", HTMLElement).dataset.line,
    find("#share", HTMLElement).dataset.notation,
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
