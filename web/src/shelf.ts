// The list of programs: the bundled ones, and the user's own.

import { facts } from "#core";
import { button, counted, find, make } from "./dom";
import { readAll, remove } from "./store";
import { unstored } from "./work";

function link(href: string, name: string, about: string): HTMLElement {
  return make("a", { href }, name, make("small", {}, about));
}

export function listBundled(): void {
  const items = facts().programs.map(({ name, about }) => make("li", {}, link(`#play=${name}`, name, about)));
  find("bundled").replaceChildren(...items);
}

export async function listOwn(onRemoved: (id: string) => void): Promise<void> {
  // Without a store there is nothing to list, and the first change says so.
  const stored = await readAll().catch(() => []);
  const all = new Map([...stored, ...unstored].map((item) => [item.id, item]));
  const items = [...all.values()]
    .sort((one, other) => other.time - one.time)
    .map(({ id, time, program }) => {
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const rows = counted(program.listing.match(/.+/g)?.length ?? 0, "row");
      const discard = button("Delete", async () => {
        if (!confirm(`Delete ${program.name} and its files from this browser?`)) return;
        onRemoved(id);
        for (const work of unstored) if (work.id === id) work.discard();
        await remove(id);
        await listOwn(onRemoved);
      });
      discard.ariaLabel = `Delete ${program.name}`;
      return make("li", {}, link(`#own=${id}`, program.name, `${when} · ${rows}`), discard);
    });
  find("own-heading").hidden = items.length === 0;
  find("own").replaceChildren(...items);
}
