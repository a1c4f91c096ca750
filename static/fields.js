// Helps to mend a field: the caret waits at its end, and a warning goes once the text changes.

// The attribute `autofocus` would put the caret at the start.
const waiting = document.querySelector("[data-focus]");
if (waiting instanceof HTMLInputElement) {
  waiting.focus();
  waiting.setSelectionRange(waiting.value.length, waiting.value.length);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function dropWarnings(field) {
  const ids = field.getAttribute("aria-describedby")?.split(" ") ?? [];
  field.removeAttribute("aria-invalid");
  for (const id of ids) document.querySelector(`#${id}[role=alert]`)?.remove();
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
