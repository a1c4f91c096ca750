// The hints and the finish. The server words both, so the page holds nothing that was not asked for.

import { fieldsOf, find, isPlainClick, make } from "./dom.js";

/** The parameters that the game supplies, or that belong to one request. */
export const OWN_PARAMETERS = ["played", "trust", "step", "hints", "target", "check", "found"];

export class Panel {
  element = find("#progress", HTMLElement);
  #turn = 0;

  /** What the server says of its own reply. */
  get facts() {
    return find("[data-hints]", HTMLElement, this.element).dataset;
  }

  /** @param {(asked: Record<string, string>, focusId: string) => void} ask */
  listen(ask) {
    /** @param {URLSearchParams} parameters */
    const pick = (parameters) =>
      Object.fromEntries(["hints", "target", "check"].map((name) => [name, parameters.get(name) ?? ""]));
    this.element.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[data-hint]");
      if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
      event.preventDefault();
      ask(pick(new URL(link.href).searchParams), link.id || "newest");
    });
    this.element.addEventListener("submit", (event) => {
      if (!(event.target instanceof HTMLFormElement) || event.target.method !== "get") return;
      event.preventDefault();
      ask(pick(fieldsOf(event.target)), "newest");
    });
  }

  /**
   * @param {Record<string, string>} parameters
   * @returns {Promise<boolean>} whether the panel now shows the reply to this request
   */
  async fetch(parameters) {
    const turn = ++this.#turn;
    const address = new URL(location.href);
    for (const [name, value] of Object.entries({ ...parameters, part: "1" })) {
      if (value) address.searchParams.set(name, value);
    }
    this.element.setAttribute("aria-busy", "true");
    const html = await fetch(address).then((response) => response.text()).catch(() => "");
    if (turn !== this.#turn) return false; // a later request has taken over
    this.element.removeAttribute("aria-busy");
    const part = new DOMParser().parseFromString(html, "text/html").querySelector("[data-hints]");
    if (!part) {
      this.element.querySelector(".offline")?.remove();
      const message = make("p", "error offline", "The site cannot be reached. You can go on playing.");
      message.setAttribute("role", "alert");
      this.element.prepend(message);
      return false;
    }
    part.querySelector("[autofocus]")?.removeAttribute("autofocus");
    this.element.replaceChildren(part);
    return !part.hasAttribute("data-refused");
  }
}
