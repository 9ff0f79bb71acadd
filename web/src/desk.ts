// The work that is open, and the ways in which another takes its place.

import { facts } from "#core";
import { tools } from "./core";
import { counted, find } from "./dom";
import { edit, view } from "./editor";
import { stop } from "./player";
import { newProgram, type Scan, stem, USUAL_OPTIONS, withFile } from "./program";
import { read, stopReading } from "./reading";
import { followCursor, showSheets } from "./sheets";
import { offer, say, show, trying } from "./stage";
import { Work } from "./work";

export let work = new Work(newProgram("untitled"));

export function lay(next: Work): void {
  void stop();
  stopReading();
  work = next;
  find("name", "input").value = work.program.name;
  edit(work, followCursor);
  showScan(work.scan);
  offer("screen", false);
  show(work.scan ? "scan" : "shelf");
  say();
}

/** The address leads to it from now on, and Back to what was open before. */
export function begin(next: Work): void {
  history.pushState(null, "", `#own=${next.id}`);
  lay(next);
  next.change({});
}

function showScan(scan: Scan | undefined): void {
  offer("scan", scan !== undefined);
  showSheets(scan, view, (name, region) => reread((old) => ({ regions: { ...old.regions, [name]: region } })));
  find("pages", "input").value = scan?.pages ?? "";
}

/** Corrections by hand stay where they are: the new reading is then a program of its own. */
export async function reread(changes: (old: Scan) => Partial<Scan>): Promise<void> {
  const { scan: old, program } = work;
  if (!old) return;
  const scan = await read({ ...old, ...changes(old) }, showScan);
  const listing = scan.recovered?.listing ?? "";
  const isCorrected = work.program.listing !== (old.recovered?.listing ?? "");
  if (isCorrected) begin(new Work({ ...program, listing }, scan));
  else {
    work.change({ listing }, scan);
    lay(work);
  }
  say(...(scan.recovered?.notes ?? []), ...(isCorrected ? ["The listing that you had edited is under Programs."] : []));
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  // One byte past the limit is enough for a refusal.
  return new Uint8Array(await file.slice(0, facts().sizeLimit + 1).arrayBuffer());
}

export async function addDataFiles(added: File[]): Promise<void> {
  const target = work;
  for (const file of added) {
    const files = await trying(`add ${file.name}`, async () => {
      const all = withFile(target.program.files, file.name.toUpperCase(), await bytesOf(file));
      if (all.reduce((size, [, bytes]) => size + bytes.length, 0) <= facts().sizeLimit) return all;
      throw new Error(`a program's files may take ${facts().sizeLimit >> 20} MB together`);
    });
    target.change({ files });
  }
}

/** `files` are the data files that it comes with. */
export async function openProgram(file: File, files = newProgram("").files): Promise<string[]> {
  const options = { ...USUAL_OPTIONS, codepage: work.program.options.codepage };
  const { listing, notes } = await trying(`open ${file.name}`, async () => tools().open(await bytesOf(file), options));
  begin(new Work({ ...newProgram(stem(file.name), listing, options), files }));
  return notes;
}

/** A program with its data files, or the pages of a listing, or data files for the program that is open. */
export async function openFiles(given: File[]): Promise<void> {
  const files = given.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const likeness = (file: File) =>
    trying(`open ${file.name}`, async () => tools().likeness(await bytesOf(file), USUAL_OPTIONS));
  const kinds = await Promise.all(files.map(likeness));
  const pictures = files.filter((_, index) => kinds[index] === "picture");
  const isNamed = (file: File): boolean => /\.(bas|asc)$/i.test(file.name) && !pictures.includes(file);
  const program = files.find(isNamed) ?? files[kinds.indexOf("program")];
  if (!program && pictures[0]) {
    const scan = { files: pictures, pages: "", sheets: [], regions: {}, recovered: undefined, confirmed: [] };
    history.pushState(null, "", "#");
    lay(new Work(newProgram(stem(pictures[0].name)), scan));
    return reread(() => ({}));
  }
  const notes = program ? await openProgram(program) : [];
  const data = files.filter((file) => file !== program);
  await addDataFiles(data);
  const withData = data.length > 0 ? `, with ${counted(data.length, "file")} (see Save)` : "";
  if (program) say(`Opened ${program.name}${withData}.`, ...notes);
  else if (data.length > 0)
    say(`No BASIC listing was found. Added as data (see Save): ${data.map((file) => file.name).join(", ")}`);
}
