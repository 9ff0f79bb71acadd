// Loads the Rust core (WebAssembly). The main thread has an instance for quick calls, and each worker has one for slow
// calls.

import { type Remote, wrap } from "comlink";
import start from "#core";
import { fromBase64 } from "./bytes";
import { byId } from "./dom";
import type { Service } from "./worker";

/** The delay before the spare worker is replaced, so that starting the new one does not slow the job just begun. */
const SPARE_DELAY_MS = 1000;

const workerUrl = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
/** Identifies the build of the core: these are the last characters of its gzip data, which ends with a checksum. */
export const coreBuild = byId("core").textContent.slice(-12);
let module: WebAssembly.Module;

export class CoreWorker {
  private readonly worker = new Worker(workerUrl);
  readonly call: Remote<Service> = wrap(this.worker);

  boot(): this {
    void this.call.boot(module);
    return this;
  }

  /** Calls that are in progress never settle. */
  terminate(): void {
    this.worker.terminate();
  }
}

/** A worker takes a tenth of a second to start, so one is started in advance. */
let spare: CoreWorker | undefined;
let shared: CoreWorker | undefined;

export async function loadCore(): Promise<void> {
  const first = new CoreWorker();
  const code = new Blob([fromBase64(byId("core").textContent)]).stream().pipeThrough(new DecompressionStream("gzip"));
  module = await WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
  spare = first.boot();
  await start({ module_or_path: module });
}

/** Returns a worker for the caller's sole use. The caller must terminate it. */
export function takeWorker(): CoreWorker {
  const worker = spare ?? new CoreWorker().boot();
  spare = undefined;
  setTimeout(() => {
    spare ??= new CoreWorker().boot();
  }, SPARE_DELAY_MS);
  return worker;
}

/** The worker that all short jobs share, such as checking and converting. */
export function sharedWorker(): Remote<Service> {
  shared ??= takeWorker();
  return shared.call;
}
