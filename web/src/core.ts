// The Rust core: one copy here for what must be instant, and one in each worker for all that takes time.

import { type Remote, wrap } from "comlink";
import start from "#core";
import { fromBase64, unpacked } from "./bytes";
import { find } from "./dom";
import type { Service } from "./worker";

let module: WebAssembly.Module;
let workerAddress: string;

export async function boot(): Promise<void> {
  const code = await unpacked(fromBase64(find("core").textContent));
  module = await WebAssembly.compile(await new Response(code).arrayBuffer());
  workerAddress = URL.createObjectURL(new Blob([find("worker").textContent], { type: "text/javascript" }));
  await start({ module_or_path: module });
}

export class Helper {
  private readonly worker = new Worker(workerAddress);
  readonly call: Remote<Service> = wrap(this.worker);

  constructor() {
    void this.call.boot(module);
  }

  /** Its calls in progress never return. */
  dismiss(): void {
    this.worker.terminate();
  }
}

let shared: Helper | undefined;

/** The helper for short jobs. */
export function tools(): Remote<Service> {
  shared ??= new Helper();
  return shared.call;
}
