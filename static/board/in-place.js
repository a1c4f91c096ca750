// Follows a switch, a filter or an answer without leaving the page, so the player keeps their place.

import { fieldsOf, find, isPlainClick } from "./dom.js";

let turn = 0;

/**
 * @param {URL} address its fragment names what takes the place of `anchor`
 * @param {Element} anchor
 * @param {Element | null} control what has the focus, and should have it again
 */
async function follow(address, anchor, control) {
  const ours = ++turn;
  const html = await fetch(address).then((response) => response.text()).catch(() => "");
  if (ours !== turn) return;
  const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  const successor = main?.querySelector(address.hash);
  if (!main || !successor) return location.assign(address);
  const top = anchor.getBoundingClientRect().top;
  const place = control ? controlsIn(anchor).indexOf(control) : -1;
  // As tall as before, or the browser would scroll up from the end of a shorter page.
  main.style.minHeight = `${find("main", HTMLElement).offsetHeight}px`;
  history.pushState(null, "", address);
  find("main", HTMLElement).replaceWith(main);
  scrollBy(0, successor.getBoundingClientRect().top - top);
  const focused = successor.matches("[tabindex]") ? successor : controlsIn(successor)[place];
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  shown = location.search;
}

/** @param {Element} element */
function controlsIn(element) {
  return [...element.querySelectorAll("a, button, input:not([type=hidden])")];
}

let shown = location.search;
addEventListener("popstate", () => location.search !== shown && location.reload());

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-in-place] a");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin || !isPlainClick(event)) return;
  event.preventDefault();
  follow(new URL(link.href), link.closest("li, [data-in-place]") ?? link, link);
});

addEventListener("submit", (event) => {
  const form = event.target;
  const anchor = form instanceof HTMLFormElement && form.method === "get" && form.closest("[data-in-place]");
  if (!anchor) return;
  event.preventDefault();
  const address = new URL(form.action);
  address.search = `${fieldsOf(form)}`;
  follow(address, anchor, document.activeElement);
});
