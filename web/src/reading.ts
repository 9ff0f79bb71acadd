// Reads a listing off pictures, in a worker of its own.

import { facts } from "#core";
import { Helper } from "./core";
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
  reader = new Helper();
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
