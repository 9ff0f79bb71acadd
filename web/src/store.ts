// Keeps programs in the browser. Each has a key of its own, and no tab writes over a change that it has not seen.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Program, Scan } from "./program";

/** The version of the stored format. */
const VERSION = 1;

export interface Stored {
  id: string;
  /** Another at each write. */
  revision: string;
  time: number;
  program: Program;
}

interface Schema extends DBSchema {
  programs: { key: string; value: Stored };
  scans: { key: string; value: Scan };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("rbasic", VERSION, {
    upgrade(created) {
      created.createObjectStore("programs", { keyPath: "id" });
      created.createObjectStore("scans");
    },
  });
  return opening;
}

export function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** Tells whether it wrote: it does not if what is there is not the revision that was last seen. */
export async function write(stored: Stored, seen: string | undefined, scan: Scan | undefined): Promise<boolean> {
  const transaction = (await database()).transaction(["programs", "scans"], "readwrite");
  const change = async (): Promise<boolean> => {
    const programs = transaction.objectStore("programs");
    if ((await programs.get(stored.id))?.revision !== seen) return false;
    await programs.put(stored);
    if (scan) await transaction.objectStore("scans").put(scan, stored.id);
    return true;
  };
  const [isWritten] = await Promise.all([change(), transaction.done]);
  return isWritten;
}

export async function read(id: string): Promise<[Stored | undefined, Scan | undefined]> {
  const opened = await database();
  return Promise.all([opened.get("programs", id), opened.get("scans", id)]);
}

export async function readAll(): Promise<Stored[]> {
  return (await database()).getAll("programs");
}

export async function remove(id: string): Promise<void> {
  const opened = await database();
  await Promise.all([opened.delete("programs", id), opened.delete("scans", id)]);
}
