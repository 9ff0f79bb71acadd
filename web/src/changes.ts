// What became of a text, found by comparing it with a later one.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

/** It bounds the time for two texts that have little in common. */
const LIMITS = { scanLimit: 5000, timeout: 100 };

export function changesBetween(old: string, now: string): ChangeSet {
  const changes = diff(old, now, LIMITS).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: Text.of(now.slice(fromB, toB).split("\n")),
  }));
  return ChangeSet.of(changes, old.length);
}
