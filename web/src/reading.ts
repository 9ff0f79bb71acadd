// Reads a listing off pictures, in a worker of its own.

import { facts } from "#core";
import { freshHelper, type Helper } from "./core";
import type { Scan } from "./program";
import { say, trying } from "./stage";

let reader: Helper | undefined;

export function stopReading(): void {
  reader?.dismiss();
  reader = undefined;
}

/** `onSheets` gets the pages as soon as they can be shown. If another reading begins, this one never ends. */
export async function read(wanted: Scan, onSheets: (scan: Scan) => void): Promise<Scan> {
  stopReading();
  reader = freshHelper();
  const { call } = reader;
  const scan: Scan = { ...wanted, sheets: [], recovered: undefined, confirmed: [] };
  try {
    for (const file of scan.files) {
      say(`Opening ${file.name}…`);
      const add = async () => {
        if (file.size > facts().pictureLimit) throw new Error(`it is larger than ${facts().pictureLimit >> 20} MB`);
        return call.addScan(file, scan.pages);
      };
      scan.sheets.push(...(await trying(`read ${file.name}`, add)));
    }
    onSheets(scan);
    for (const [index, { name, file, page }] of scan.sheets.entries()) {
      say(`Reading page ${index + 1} of ${scan.sheets.length}…`);
      const region = scan.regions[name] ?? "";
      await trying(`read ${name}`, () => call.readPage(scan.files[file]?.name ?? "", file, page, region));
    }
    return { ...scan, recovered: await call.finishReading() };
  } finally {
    stopReading();
  }
}

/** If the new reading only has more pages: the corrected listing with their rows after it, and the scan to match. */
export function carriedOver(corrected: string, old: Scan, scan: Scan): [string, Scan] | undefined {
  const count = old.sheets.length;
  const read = ({ sheets, regions }: Scan): string =>
    `${sheets.slice(0, count).map(({ name }) => [name, regions[name]])}`;
  if (!old.recovered || !scan.recovered || scan.sheets.length === count || read(old) !== read(scan)) return undefined;
  const { listing, marks } = scan.recovered;
  const rows = [...listing.matchAll(/.+\n/g)];
  const added = rows.filter(({ 0: row, index }) =>
    marks.places.slice(index, index + row.length).some(([sheet = 0]) => sheet >= count),
  );
  const settled = old.confirmed.map((index) => old.recovered?.marks.doubts[index]?.from);
  const confirmed = marks.doubts.flatMap(({ from }, index) => (settled.includes(from) ? [index] : []));
  return [`${corrected.replace(/[^\n]$/, "$&\n")}${added.join("")}`, { ...scan, confirmed }];
}
