// Follows a switch, a filter, an answer or a word without leaving the page, so the player keeps their place.

import { fieldsOf, find, findIfAny, isPlainClick, swap } from "../page.js";

let shownQuery = location.search;

/**
 * @param {URL} target its fragment names what takes the place of `anchor`
 * @param {Element} anchor
 * @param {Element | null} control what has the focus, and should have it again
 */
function follow(target, anchor, control) {
  const pressedOn = new URLSearchParams(location.search);
  const place = control ? controlsIn(anchor).indexOf(control) : -1;
  let top = anchor.getBoundingClientRect().top;
  swap({
    selector: "main",
    address: () => withEarlierPresses(target, pressedOn),
    advice: "Try again in a moment.",
    replace(old, fresh, address) {
      const successor = findIfAny(target.hash, fresh);
      if (!successor || !(fresh instanceof HTMLElement)) return location.assign(address);
      if (anchor.isConnected) top = anchor.getBoundingClientRect().top;
      // As tall as before, or the browser would scroll up from the end of a shorter page.
      fresh.style.minHeight = `${old.clientHeight}px`;
      history.pushState(null, "", address);
      shownQuery = location.search;
      for (const { id } of old.querySelectorAll("details[id][open]")) {
        findIfAny(`#${id}`, fresh)?.setAttribute("open", "");
      }
      // The footer credits the source of the meanings that are shown.
      find("footer", HTMLElement).replaceWith(find("footer", HTMLElement, fresh.ownerDocument));
      old.replaceWith(fresh);
      scrollBy(0, successor.getBoundingClientRect().top - top);
      const focused = successor.matches("a, [tabindex]") ? successor : controlsIn(successor)[place];
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    },
  });
}

/**
 * A press changes some parameters. The others take the values that they have by now.
 * @param {URL} target
 * @param {URLSearchParams} pressedOn
 */
function withEarlierPresses(target, pressedOn) {
  const address = new URL(target);
  const now = new URLSearchParams(location.search);
  for (const name of new Set([...pressedOn.keys(), ...now.keys()])) {
    if ((target.searchParams.get(name) ?? "") !== (pressedOn.get(name) ?? "")) continue;
    if (now.has(name)) address.searchParams.set(name, now.get(name) ?? "");
    else address.searchParams.delete(name);
  }
  return address.href;
}

/** @param {Element} element */
function controlsIn(element) {
  return [...element.querySelectorAll("a, button, input:not([type=hidden])")];
}

addEventListener("popstate", () => location.search !== shownQuery && location.reload());

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-in-place] a");
  if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
  if (link.origin !== location.origin || link.pathname !== location.pathname) return;
  event.preventDefault();
  follow(new URL(link.href), link.closest("a[id], li, [data-in-place]") ?? link, link);
});

addEventListener("submit", (event) => {
  const form = event.target;
  const anchor = form instanceof HTMLFormElement && form.method === "get" && form.closest("[data-in-place]");
  if (!anchor) return;
  const address = new URL(form.action);
  if (!address.hash) return; // its reply starts at the top
  event.preventDefault();
  address.search = `${fieldsOf(form)}`;
  follow(address, anchor, document.activeElement);
});

// Without HTTPS there is no clipboard, so the answers are selected instead.
addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || target.id !== "copy") return;
  try {
    await navigator.clipboard.writeText(target.dataset.text ?? "");
    target.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(find(".every", HTMLElement));
  }
});
