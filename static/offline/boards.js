// Lists the boards that the service worker has kept, the latest first.

import { inCapitals } from "../board/rules.js";
import { find, make } from "../page.js";

const names = (await globalThis.caches?.keys())?.filter((name) => name.startsWith("letterboxed-boards-")) ?? [];
for (const { url } of names.length ? await (await caches.open(names[0])).keys() : []) {
  const sides = decodeURI(new URL(url).pathname.split("/").at(-3) ?? "");
  const item = make("li", "", "");
  item.append(Object.assign(make("a", "letters", inCapitals(sides).replaceAll("-", " ")), { href: url }));
  find("#kept", HTMLElement).prepend(item);
}
