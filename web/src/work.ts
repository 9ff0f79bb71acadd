// A program that is open. It becomes the user's own at its first change, and is stored at each.

import type { Program, Scan } from "./program";
import * as store from "./store";

/** What the store does not hold as it is now, so that it stays within reach. */
export const unstored = new Set<Work>();

/** Says "stored" after each attempt to store, and "copied" when a work has made way for another tab's. */
export const works = new EventTarget();

export class Work {
  id = store.newKey();
  time = 0;
  /** Why it could not be stored. */
  failure: unknown;
  private revision: string | undefined;
  private storedScan: Scan | undefined;
  private isStoring = false;
  private isDiscarded = false;

  constructor(
    public program: Program,
    public scan?: Scan,
  ) {}

  static async own(id: string): Promise<Work | undefined> {
    const waiting = [...unstored].find((work) => work.id === id);
    if (waiting) return waiting;
    const [stored, scan] = await store.read(id);
    if (!stored) return undefined;
    const work = new Work(stored.program, scan);
    [work.id, work.time, work.revision, work.storedScan] = [id, stored.time, stored.revision, scan];
    return work;
  }

  get isOwn(): boolean {
    return this.time > 0;
  }

  /** What its run still writes no longer brings it back. */
  discard(): void {
    this.isDiscarded = true;
    unstored.delete(this);
  }

  change(changes: Partial<Program>, scan = this.scan): void {
    if (this.isDiscarded) return;
    [this.program, this.scan, this.time] = [{ ...this.program, ...changes }, scan, Date.now()];
    unstored.add(this);
    if (!this.isStoring) void this.store();
  }

  private async store(): Promise<void> {
    this.isStoring = true;
    try {
      // Changes that come during a write need another.
      for (let written: Program | undefined; written !== this.program && !this.isDiscarded; ) {
        const { id, time, program, scan } = this;
        const revision = store.newKey();
        const newScan = scan === this.storedScan ? undefined : scan;
        if (await store.write({ id, revision, time, program }, this.revision, newScan)) {
          [written, this.revision, this.storedScan] = [program, revision, scan];
        } else {
          [this.id, this.revision, this.storedScan] = [store.newKey(), undefined, undefined];
          works.dispatchEvent(new Event("copied"));
        }
      }
      this.failure = undefined;
      unstored.delete(this);
    } catch (error) {
      this.failure = error;
    }
    this.isStoring = false;
    works.dispatchEvent(new Event("stored"));
  }
}
