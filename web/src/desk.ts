// The work that is open, and the ways in which another takes its place.

import { find } from "./dom";
import { edit, view } from "./editor";
import { stop } from "./player";
import { newProgram, type Scan } from "./program";
import { carriedOver, read, stopReading } from "./reading";
import { followCursor, showSheets } from "./sheets";
import { offer, say, sayFailed, show } from "./stage";
import { Work } from "./work";

export let work = new Work(newProgram("untitled"));

export function lay(next: Work): void {
  void stop();
  stopReading();
  work = next;
  find("name", "input").value = work.program.name;
  showTitle();
  showListing();
  offer("screen", false);
  show(work.scan ? "scan" : "shelf");
  say();
}

/** Back leads to what was open before. */
export function layNew(next: Work): void {
  history.pushState(null, "", "#new");
  lay(next);
}

/** It is the user's own at once. */
export function begin(next: Work): void {
  history.pushState(null, "", `#own=${next.id}`);
  lay(next);
  next.change({});
}

export function showTitle(): void {
  const { name } = work.program;
  document.title = name === "untitled" ? "rbasic" : `${name} · rbasic`;
}

export function showListing(): void {
  edit(work, followCursor);
  showScan(work.scan);
}

function showScan(scan: Scan | undefined): void {
  offer("scan", scan !== undefined);
  showSheets(scan, view, reread);
  find("pages", "input").value = scan?.pages ?? "";
}

/** Corrections stay: added pages go after them, and any other new reading is a program of its own. */
export async function reread(changes: (old: Scan) => Partial<Scan>): Promise<void> {
  if (!work.scan) return;
  const scan = await read({ ...work.scan, ...changes(work.scan) }, (opened) => {
    // A photograph may be nowhere else, so it is kept before it is read.
    if (!work.scan?.recovered) work.change({}, opened);
    showScan(opened);
  }).catch((error) => {
    showScan(work.scan);
    throw error;
  });
  const { scan: old, program } = work;
  const [before, { listing = "", notes = [] } = {}] = [old.recovered?.listing ?? "", scan.recovered];
  if (before && !listing) {
    showScan(old);
    return sayFailed("No line was found, so the listing stays as it was.", ...notes.slice(1));
  }
  const isCorrected = program.listing !== before || old.confirmed.length > 0;
  const kept = isCorrected ? carriedOver(program.listing, old, scan) : ([listing, scan] as const);
  if (kept) {
    work.change({ listing: kept[0] }, kept[1]);
    showListing();
  } else begin(new Work({ ...program, listing }, scan));
  say(...notes, ...(kept ? [] : ["The listing that you had edited is under Programs."]));
}
