// The service worker. It always asks the network first, and keeps copies only for when that fails:
// one release's files, and the play pages of the boards that were opened last.

/** @typedef {{ name: string, files: string[], offlinePage: string }} Release */
const worker = /** @type {ServiceWorkerGlobalScope & { release: Release }} */ (/** @type {unknown} */ (self));
const { name: release, files, offlinePage } = worker.release;

const PREFIX = "letterboxed-";
const FILES = `${PREFIX}files-${release}`;
const BOARDS = `${PREFIX}boards-${release}`;
const MOST_BOARDS = 30;
const PATIENCE_MS = 8000;
const LEFT_ALONE = /^(admin|api)(\/|$)|^healthz$/;
// Only a board's own address matches. That of a day, such as "today", is never kept.
const PLAY_PAGE = /^(puzzles\/(?:[a-z]|%\w\w)+(?:-(?:[a-z]|%\w\w)+)+\/)play\/$/;

/** @param {URL} url */
function pathOf(url) {
  return url.pathname.slice(new URL(worker.registration.scope).pathname.length);
}

/**
 * The address of the same play page without words or hints, if this is a play page.
 * @param {URL} url
 */
function plainPlayPage(url) {
  const board = PLAY_PAGE.exec(pathOf(url))?.[1];
  const list = url.searchParams.get("list");
  return board && `${worker.registration.scope}${board}play/${list ? `?${new URLSearchParams({ list })}` : ""}`;
}

/**
 * It fails if the site is down or busy. A board that the site no longer has is passed over.
 * @param {string} address
 */
async function keepBoard(address) {
  const cache = await caches.open(BOARDS);
  const response = await fetch(address);
  if (response.status >= 500 || response.status === 429) throw new Error(`${address} gave ${response.status}`);
  if (!response.ok || response.redirected) return;
  await cache.put(address, response);
  for (const oldest of (await cache.keys()).slice(0, -MOST_BOARDS)) await cache.delete(oldest);
}

async function olderCaches() {
  return (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== FILES && key !== BOARDS);
}

/** An older release's boards name its scripts, so they are fetched again. If one fails, that release stays for now. */
async function install() {
  await (await caches.open(FILES)).addAll(files);
  for (const key of await olderCaches()) {
    if (!key.startsWith(`${PREFIX}boards-`)) continue;
    for (const request of await (await caches.open(key)).keys()) await keepBoard(request.url);
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const key of await olderCaches()) await caches.delete(key);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const board = request.mode === "navigate" && plainPlayPage(url);
  const kept = await caches.open(board ? BOARDS : FILES);
  const copy = await kept.match(board || request, { ignoreVary: true });
  const posted = request.method === "POST" ? request.clone() : null;
  // A network that neither answers nor fails is as good as none.
  /** @type {Promise<Response>} */
  const givenUp = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS, copy));
  const response = await Promise.race([fetch(request), givenUp]).catch(() => null);
  // A proxy says this when the site is down. The site's own refusals say when to come back.
  if (!response || (response.status > 500 && (copy || !response.headers.has("Retry-After")))) return copy ?? excuse(posted);
  if (copy && response !== copy && response.ok && !pathOf(url)) await kept.put(request, response.clone()); // today's home page
  return response;
}

/**
 * The page that says that the site cannot be reached. Its "Try again" sends a form again, whole.
 * @param {Request | null} posted
 */
async function excuse(posted) {
  const page = await caches.match(offlinePage, { cacheName: FILES, ignoreVary: true });
  if (!page || !posted) return page ?? Response.error();
  const escaped = (/** @type {unknown} */ text) => `${text}`.replace(/[&"<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  let form = '<form method="post"><button>Try again</button>';
  (await posted.formData()).forEach((value, name) => (form += `<input type="hidden" name="${escaped(name)}" value="${escaped(value)}">`));
  const html = (await page.text()).replace(/<a id="again".*?<\/a>/, () => `${form}</form>`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  const board = plainPlayPage(new URL(event.data));
  if (board) event.waitUntil(keepBoard(board).catch(() => {}));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin || LEFT_ALONE.test(pathOf(url))) return;
  if (request.mode === "navigate" || files.includes(url.pathname)) event.respondWith(answer(request));
});
