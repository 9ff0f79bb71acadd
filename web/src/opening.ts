// From the user's files to a program, its data files, or the pages of a listing.

import { facts } from "#core";
import { tools } from "./core";
import { begin, lay, layNew, reread, showListing, work } from "./desk";
import { counted, find } from "./dom";
import { newProgram, type Scan, stem, USUAL_OPTIONS, withFile } from "./program";
import { say, trying } from "./stage";
import { Work } from "./work";

/** The file that was opened last and what it gave, since another code page reads it otherwise. */
let last: { file: File; listing: string } | undefined;

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  // One byte past the limit is enough for a refusal.
  return new Uint8Array(await file.slice(0, facts().sizeLimit + 1).arrayBuffer());
}

async function readProgram(file: File) {
  const { options } = work.program;
  const opened = await trying(`open ${file.name}`, async () => tools().open(await bytesOf(file), options));
  last = { file, listing: opened.listing };
  return opened;
}

export async function followCodepage(): Promise<void> {
  if (last?.listing !== work.program.listing) return;
  work.change({ listing: (await readProgram(last.file)).listing });
  showListing();
}

/** Gives the names of those that were added. */
export async function addDataFiles(given: File[]): Promise<string[]> {
  const [target, added] = [work, [] as string[]];
  for (const file of given) {
    const name = file.name.toUpperCase();
    if (target.program.files.some(([other]) => other === name) && !confirm(`Replace this program's ${name}?`)) continue;
    const files = await trying(`add ${file.name}`, async () => {
      const all = withFile(target.program.files, name, await bytesOf(file));
      if (all.reduce((size, [, bytes]) => size + bytes.length, 0) <= facts().sizeLimit) return all;
      throw new Error(`a program's files may take ${facts().sizeLimit >> 20} MB together`);
    });
    target.change({ files });
    added.push(file.name);
  }
  return added;
}

/** One of the program's files changes places with the listing, so a CHAIN to either finds it as it was edited. */
export async function editFile(file: File): Promise<void> {
  const { listing, notes } = await readProgram(file);
  const { program, scan } = work;
  const own = `${program.name}.BAS`.toUpperCase();
  if (own !== file.name && program.files.some(([name]) => name === own)) {
    throw new Error(`The listing would replace the file ${own}. Give the program another name first.`);
  }
  const files = withFile(withFile(program.files, file.name), own, new TextEncoder().encode(program.listing));
  const changes = { name: stem(file.name), listing, files };
  // A scan stays with the listing that was read from it.
  if (scan) begin(new Work({ ...program, ...changes }));
  else {
    work.change(changes);
    lay(work);
  }
  say(`Opened ${file.name}. ${own} is now among its files (see Save).`, ...notes);
}

export function addPages(added: File[]): Promise<void> {
  return reread(({ files }) => ({ files: added.reduce(withNameOfItsOwn, files) }));
}

/** A camera gives each picture the same name. */
function withNameOfItsOwn(files: File[], file: File): File[] {
  let { name } = file;
  for (let count = 2; files.some((other) => other.name === name); count++) name = `${file.name} (${count})`;
  return [...files, new File([file], name)];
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
  const data = files.filter((file) => file !== program);
  if (program) {
    const { listing, notes } = await readProgram(program);
    const options = { ...USUAL_OPTIONS, codepage: work.program.options.codepage };
    begin(new Work(newProgram(stem(program.name), listing, options)));
    const { length } = await addDataFiles(data);
    find("listing").scrollIntoView({ block: "nearest" });
    say(`Opened ${program.name}${length > 0 ? `, with ${counted(length, "file")} (see Save)` : ""}.`, ...notes);
  } else if (pictures[0]) {
    const files = pictures.reduce(withNameOfItsOwn, []);
    const scan: Scan = { files, pages: "", sheets: [], regions: {}, recovered: undefined, confirmed: [] };
    layNew(new Work(newProgram(stem(pictures[0].name)), scan));
    await reread(() => ({}));
  } else {
    const added = await addDataFiles(data);
    if (added.length > 0)
      say(`No BASIC listing was found. Added as data for the next run (see Save): ${added.join(", ")}`);
  }
}
