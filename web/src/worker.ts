// What runs off the page's thread. It only hands calls to the core, and keeps its turns coming.

import { expose } from "comlink";
import * as core from "#core";

/** A call of a `Listener`, as a message. */
export type News = { [Name in keyof core.Listener]: [Name, Parameters<core.Listener[Name]>] }[keyof core.Listener];

export interface Sheet {
  /** The index of its file, and its page there from 1. */
  file: number;
  page: number;
  name: string;
  preview: core.Preview | undefined;
}

/** More than this is a whole magazine. */
const MOST_PAGES = 12;

let session: core.Session | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let isDue = false;
let report: (cause: unknown) => void;
// Unlike a timer, a message to oneself comes at once, and still lets the keys in first.
const { port1: soon, port2: alarm } = new MessageChannel();
alarm.onmessage = turn;

function wake(): void {
  clearTimeout(timer);
  if (!isDue) soon.postMessage(null);
  isDue = true;
}

function turn(): void {
  isDue = false;
  try {
    const rest = session?.turn();
    if (rest === 0) wake();
    else if (rest !== undefined) timer = setTimeout(turn, Math.ceil(rest));
  } catch (error) {
    session = undefined;
    report(error);
  }
}

function waking<Given extends unknown[]>(act: (session: core.Session, ...given: Given) => void) {
  return (...given: Given): void => {
    if (session) act(session, ...given);
    wake();
  };
}

let scans: core.ScanFile[] = [];
let reader: core.PageReader;

const service = {
  boot: (module: WebAssembly.Module): void => void core.initSync({ module }),
  likeness: core.likeness,
  open: core.open,
  faults: core.faults,
  fixed: core.fixed,
  converted: core.converted,

  run(job: core.Job, options: core.Options, port: MessagePort): void {
    const send = (...news: News): void => port.postMessage(news);
    report = (cause) => {
      const message = `The browser has stopped the interpreter: ${cause}`;
      send("end", [{ message, advice: undefined, stretch: undefined, canContinue: false, notes: [] }]);
    };
    session = new core.Session(job, options, {
      see: (...given) => send("see", given),
      hear: (...given) => send("hear", given),
      keep: (...given) => send("keep", given),
      pace: (...given) => send("pace", given),
      end: (...given) => send("end", given),
    });
    wake();
  },
  key: waking((session, event: core.KeyEvent) => session.key(event)),
  paste: waking((session, text: string) => session.paste(text)),
  adjust: waking((session, options: core.Options) => session.adjust(options)),
  releaseKeys: waking((session) => session.releaseKeys()),
  pressBreak: waking((session) => session.pressBreak()),
  resume: waking((session) => session.resume()),

  /** The pages of one more file. `wanted` is written as for `--pages`. */
  async addScan(file: File, wanted: string): Promise<Sheet[]> {
    const scan = new core.ScanFile(new Uint8Array(await file.arrayBuffer()));
    scans = [...scans, scan];
    const pages = [...scan.pages(wanted)];
    if (!wanted && pages.length > MOST_PAGES) {
      throw new Error(`it has ${pages.length} pages; name those of the listing under Pages`);
    }
    const name = (page: number): string => (scan.pages("").length > 1 ? `${file.name}, page ${page}` : file.name);
    return pages.map((page) => ({ file: scans.length - 1, page, name: name(page), preview: scan.preview(page) }));
  },
  readPage(name: string, file: number, page: number, region: string): void {
    reader ??= new core.PageReader();
    reader.read(name, scans[file] as core.ScanFile, page, region || undefined);
  },
  finishReading: (): core.Recovered => reader.finish(),
};

export type Service = typeof service;

expose(service);
