// Lists the boards that the service worker has kept, the latest first.

import { titleOf } from "../board/progress.js";
import { loadAll } from "../board/storage.js";
import { find, make } from "../page.js";

const stored = Object.values(loadAll()).map(({ about }) => about);
const names = (await globalThis.caches?.keys())?.filter((name) => name.startsWith("letterboxed-boards-")) ?? [];
for (const { url } of names.length ? await (await caches.open(names[0])).keys() : []) {
  const sides = decodeURI(new URL(url).pathname.split("/").at(-3) ?? "");
  const item = make("li", "", "");
  const title = titleOf(stored.find((about) => about.sides === sides) ?? { sides, day: "" });
  item.append(Object.assign(make("a", "", title), { href: url }));
  find("#kept", HTMLElement).prepend(item);
}
