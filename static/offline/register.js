// Installs the service worker. A browser has none without HTTPS, and the site works all the same.

import { find } from "../board/dom.js";

const manifest = find("link[rel=manifest]", HTMLLinkElement);
navigator.serviceWorker?.register(new URL("service-worker.js", manifest.href)).catch(() => {});
