// What every page has: help in mending a field, the button that prints, and the service worker.

import { fieldsOf, find, findIfAny } from "./page.js";

// The attribute `autofocus` would put the caret at the start.
const waiting = findIfAny("[data-focus]");
if (waiting instanceof HTMLInputElement) {
  waiting.focus();
  waiting.setSelectionRange(waiting.value.length, waiting.value.length);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function dropWarnings(field) {
  const ids = field.getAttribute("aria-describedby")?.split(" ") ?? [];
  field.removeAttribute("aria-invalid");
  for (const id of ids) findIfAny(`#${id}[role=alert]`)?.remove();
  for (const advice of field.form?.querySelectorAll("[data-until-mended]") ?? []) advice.remove();
}

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) dropWarnings(target);
});

// A field that is styled in capitals would show ß as SS.
addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || getComputedStyle(target).textTransform !== "uppercase") return;
  for (const { index } of target.value.matchAll(/ß/g)) target.setRangeText("ẞ", index, index + 1);
});

const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// A browser has no service worker without HTTPS, and the site works all the same.
const manifest = find("link[rel=manifest]", HTMLLinkElement);
navigator.serviceWorker?.register(new URL("service-worker.js", manifest.href)).catch(() => {});

// Back or a reload would send the form again, or fail. This makes the page an ordinary one, with what was typed.
if (document.body.hasAttribute("data-posted")) {
  const form = findIfAny(".home form");
  const typed = form instanceof HTMLFormElement ? [...fieldsOf(form)].filter(([name]) => /sides|played|list|exclude/.test(name)) : [];
  history.replaceState(null, "", typed.length ? `?${new URLSearchParams(typed)}` : location.href);
}
