// A program as one word, for a link or a shared page: `v1=`, then JSON, packed with gzip, in base 64.

import { facts } from "#core";
import { fromBase64, packed, toBase64, unpacked } from "./bytes";
import { type Program, USUAL_OPTIONS } from "./program";

const VERSION = "v1";

export const isParcel = (word: string): boolean => /^v\d+=/.test(word);

const pastLimit = (): Error => new Error(`it unpacks to more than the limit of ${facts().sizeLimit >> 20} MB`);

export async function wrap({ name, listing, files, options, input }: Program): Promise<string> {
  const json = new Blob([
    JSON.stringify({ name, listing, files: files.map(([file, bytes]) => [file, toBase64(bytes)]), options, input }),
  ]);
  if (json.size > facts().sizeLimit) throw pastLimit();
  return `${VERSION}=${toBase64(await packed(json))}`;
}

export async function unwrap(word: string): Promise<Program> {
  if (!word.startsWith(`${VERSION}=`)) throw new Error("it was made by a newer rbasic");
  const damaged = (): never => {
    throw new Error("it is damaged or cut short");
  };
  const unpack = async () => unpacked(fromBase64(word.slice(VERSION.length + 1)), facts().sizeLimit);
  const json = await unpack().catch(damaged);
  if (!json) throw pastLimit();
  return json.text().then(parsed).catch(damaged);
}

/** It is a stranger's, so each field is held to its type. */
function parsed(json: string): Program {
  const like = <T>(sample: T, value: unknown): T => {
    if (typeof value !== typeof sample) throw new TypeError();
    return value as T;
  };
  const { name, listing, files, options, input } = JSON.parse(json);
  const option = ([key, usual]: [string, unknown]) => [key, like(usual, options[key])];
  return {
    name: like("", name),
    listing: like("", listing),
    files: files.map(([file, bytes]: unknown[]) => [like("", file).toUpperCase(), fromBase64(like("", bytes))]),
    options: Object.fromEntries(Object.entries(USUAL_OPTIONS).map(option)),
    input: like("", input),
  };
}
