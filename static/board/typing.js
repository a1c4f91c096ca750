// Typing plays from anywhere on the page, not only in the word's own field.

const BETWEEN_WORDS = /[\s,;\u2013\u2014-]+/;

/**
 * @param {HTMLInputElement} field
 * @param {{ spell(words: string[]): void, delete(): void, clear(): void, enter(): void }} moves
 */
export function listenToKeys(field, moves) {
  const spell = () => moves.spell(field.value.split(BETWEEN_WORDS));
  field.addEventListener("input", (event) => isHalfALetter(event) || spell());
  field.addEventListener("compositionend", spell);

  addEventListener("keydown", (event) => {
    const focused = document.activeElement;
    const isElsewhere = focused instanceof HTMLInputElement && focused !== field;
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isEditing = focused === field && field.selectionStart !== field.value.length;
    if (/^(\p{L}|Dead)$/u.test(event.key) && focused !== field) {
      field.focus(); // and the letter then lands in it
      field.setSelectionRange(field.value.length, field.value.length);
    } else if (event.key === "Backspace" && !isEditing) {
      event.preventDefault();
      moves.delete();
    } else if (event.key === "Escape") {
      moves.clear();
    } else if (event.key === "Enter" && !focused?.matches("a, button, summary, input")) {
      moves.enter();
    }
  });
}

/**
 * Whether an accent waits for its letter. Rewriting the field now would lose it.
 * @param {Event} event
 */
function isHalfALetter(event) {
  return event instanceof InputEvent && event.isComposing && /[^\p{Ll}\p{Lu}]$/u.test(event.data ?? "");
}
