// The Rust core: one copy here for what must be instant, and one in each worker for all that takes time.

import { type Remote, wrap } from "comlink";
import start from "#core";
import { fromBase64 } from "./bytes";
import { find } from "./dom";
import type { Service } from "./worker";

/** The next spare must not slow the start of the work that took the last. */
const SPARE_TIME = 1000;

const workerAddress = URL.createObjectURL(new Blob([find("worker").textContent], { type: "text/javascript" }));
let module: WebAssembly.Module;

class Helper {
  private readonly worker = new Worker(workerAddress);
  readonly call: Remote<Service> = wrap(this.worker);

  booted(): this {
    void this.call.boot(module);
    return this;
  }

  /** Its calls in progress never return. */
  dismiss(): void {
    this.worker.terminate();
  }
}

export type { Helper };

/** A worker takes a tenth of a second to start, so one is started ahead. */
let spare: Helper | undefined;
let shared: Helper | undefined;

export async function boot(): Promise<void> {
  const first = new Helper();
  const code = new Blob([fromBase64(find("core").textContent)]).stream().pipeThrough(new DecompressionStream("gzip"));
  module = await WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
  spare = first.booted();
  await start({ module_or_path: module });
}

export function freshHelper(): Helper {
  const helper = spare ?? new Helper().booted();
  spare = undefined;
  setTimeout(() => {
    spare ??= new Helper().booted();
  }, SPARE_TIME);
  return helper;
}

/** The helper for short jobs. */
export function tools(): Remote<Service> {
  shared ??= freshHelper();
  return shared.call;
}
