// Typing plays from anywhere on the page, not only in the word's own field.

/**
 * @param {HTMLInputElement} field
 * @param {{ spell(words: string[]): void, delete(): void, clear(): void, enter(): void }} moves
 */
export function listenToKeys(field, moves) {
  field.addEventListener("input", () => moves.spell(wordsIn(field.value)));

  addEventListener("keydown", (event) => {
    const focused = document.activeElement;
    const isElsewhere = focused instanceof HTMLInputElement && focused !== field;
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isEditing = focused === field && field.selectionStart !== field.value.length;
    if (/^[a-z]$/i.test(event.key) && focused !== field) {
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
 * Split at spaces, commas and dashes. The last is empty if one of those ends the text.
 * @param {string} text
 */
function wordsIn(text) {
  const words = text.normalize("NFD").toLowerCase().split(/[\s,;\u2013\u2014-]+/);
  return words.map((word) => word.replace(/[^a-z]/g, ""));
}
