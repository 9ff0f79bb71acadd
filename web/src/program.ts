// What the page works on.

import type { Options, Recovered } from "#core";
import type { Bytes } from "./bytes";
import type { Sheet } from "./worker";

export interface Program {
  name: string;
  listing: string;
  /** Names are in capitals. One that ends in a backslash is a folder. */
  files: [string, Bytes][];
  options: Options;
  /** The file that types in the user's place, or an empty string. */
  input: string;
}

/** The pictures that a listing was read from. */
export interface Scan {
  files: File[];
  pages: string;
  sheets: Sheet[];
  /** By the sheet's name, written as for `--region`. */
  regions: Record<string, string>;
  recovered: Recovered | undefined;
  /** The doubts whose reading the user has confirmed. */
  confirmed: number[];
}

export const USUAL_OPTIONS: Options = { machine: "pc", speed: "auto", caps: "auto", codepage: "437", double: false };

export function newProgram(name: string, listing = "", options = USUAL_OPTIONS): Program {
  return { name, listing, files: [], options, input: "" };
}

export function stem(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, "");
}

/** Without bytes, the file is taken away. */
export function withFile(files: Program["files"], name: string, bytes?: Bytes): Program["files"] {
  const others = files.filter(([other]) => other !== name);
  return bytes ? [...others, [name, bytes]] : others;
}
