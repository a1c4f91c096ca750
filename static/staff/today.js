// The bookmarklet, and its other end: the box for today's puzzle on the admin's home page.

const MARK = "#game=";
const KEPT = "game"; // in this tab until it is saved, so that it outlasts a login and a reload

/**
 * The bookmarklet's whole code, which runs on the game's page. The puzzle travels after the `#`,
 * so no server sees it before staff press Save.
 * @param {string} address
 */
function sendGameData(address) {
  const game = Reflect.get(window, "gameData");
  if (!game?.sides) return alert("This page has no Letter Boxed puzzle. Open the game, and press this again.");
  const target = address + encodeURIComponent(JSON.stringify(game));
  if (!open(target)) location.href = target;
}

if (location.hash.startsWith(MARK)) {
  sessionStorage.setItem(KEPT, decodeURIComponent(location.hash.slice(MARK.length)));
  history.replaceState(null, "", location.pathname + location.search);
}

if (location.hash === "#saved") {
  sessionStorage.removeItem(KEPT);
  history.replaceState(null, "", location.pathname);
}

const [box, link] = [document.getElementById("puzzle"), document.getElementById("bookmarklet")];
if (box instanceof HTMLTextAreaElement && link instanceof HTMLAnchorElement) {
  const say = (/** @type {string} */ text) => document.getElementById("brought")?.replaceChildren(text);
  link.href = `javascript:${encodeURIComponent(`(${sendGameData})(${JSON.stringify(link.href + MARK)})`)}`;
  link.parentElement?.removeAttribute("hidden");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    say("Drag that button to your bookmarks, and press it on the game’s page.");
  });
  if (document.getElementById("id_puzzle_error")) sessionStorage.removeItem(KEPT); // it was refused, so it must not come back
  const game = sessionStorage.getItem(KEPT);
  if (game && !box.value) {
    box.value = game;
    say("The puzzle is in the box. Nothing is stored until you press Save.");
  }
  // If the login has run out, Save leads to the login page, and from there back to an empty box.
  box.form?.addEventListener("submit", () => sessionStorage.setItem(KEPT, box.value));
}
