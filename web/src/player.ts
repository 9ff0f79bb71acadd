// Runs a program in a worker of its own, and connects that to the screen, the keys and the buttons.

import { transfer } from "comlink";
import type { End, KeyEvent, Listener, Options } from "#core";
import { freshHelper } from "./core";
import { button, find } from "./dom";
import { forgetFailure, goToFailure, markFailure } from "./editor";
import { withFile } from "./program";
import * as screen from "./screen";
import { allowSound, hear } from "./sound";
import { say, sayFailed, show, trying } from "./stage";
import { buildTouchKeys } from "./touch";
import type { Work } from "./work";
import type { News } from "./worker";

/** Break reaches a worker only between statements. One that takes longer than this is ended by force. */
const PATIENCE = 1000;
const NOTICE_TIME = 1500;

type State = "running" | "stopped" | "over";

const monitor = find("monitor");
const breakButton = find("break", "button");
let current: Run | undefined;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

class Run implements Listener {
  readonly helper = freshHelper();
  state: State = "running";
  private readonly listing: string;
  private onEnd: (() => void) | undefined;

  constructor(private readonly work: Work) {
    this.listing = work.program.listing;
  }

  get isOutdated(): boolean {
    return this.listing !== this.work.program.listing;
  }

  async start(): Promise<void> {
    const { name, listing, files, options, input } = this.work.program;
    const job = { name: `${name}.BAS`, listing, files, keys: files.find(([file]) => file === input)?.[1] };
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: [call, given] }: MessageEvent<News>) => {
      if (current === this || call === "keep" || call === "end") Reflect.apply(this[call], this, given);
    };
    this.enter("running");
    await this.helper.call.run(job, options, transfer(port2, [port2])).catch((error) => {
      this.enter("over");
      throw error;
    });
  }

  see = screen.see;
  hear = hear;

  keep(name: string, bytes: Uint8Array<ArrayBuffer> | undefined): void {
    this.work.change({ files: withFile(this.work.program.files, name, bytes) });
  }

  pace(notice: string | undefined): void {
    find("pace").textContent = notice ?? "";
    clearTimeout(noticeTimer);
    // A waiting program takes no turn in which its notice could lapse.
    if (notice) noticeTimer = setTimeout(() => this.helper.call.paste(""), NOTICE_TIME);
  }

  end({ message, advice, stretch, canContinue, notes }: End): void {
    this.enter(canContinue ? "stopped" : "over");
    this.onEnd?.();
    if (current !== this) return;
    screen.writeText();
    if (!message || canContinue) {
      say(message ?? "Ok", ...notes);
      return;
    }
    // The focus stays on the screen, or a player's next keys would go into the listing.
    if (stretch) markFailure(stretch, this.listing);
    sayFailed(message, ...(advice ? [advice] : []), ...notes);
    if (stretch) find("status").firstElementChild?.append(" ", button("Go to it", goToFailure));
  }

  enter(state: State): void {
    this.state = state;
    if (current === this) showState(state);
  }

  /** Returns once its files are safe. */
  async interrupt(): Promise<void> {
    void this.helper.call.pressBreak();
    if (this.state !== "running") return;
    await new Promise<void>((resolve) => {
      const force = setTimeout(() => {
        this.helper.dismiss();
        const message = "Break, in the middle of a long statement";
        this.end({ message, advice: undefined, stretch: undefined, canContinue: false, notes: [] });
      }, PATIENCE);
      const earlier = this.onEnd;
      this.onEnd = () => {
        clearTimeout(force);
        earlier?.();
        resolve();
      };
    });
  }
}

function showState(state: State): void {
  monitor.dataset.state = state;
  breakButton.disabled = state === "over";
  breakButton.textContent = state === "stopped" ? "Continue" : "Break";
}

export async function stop(): Promise<void> {
  const last = current;
  current = undefined;
  showState("over");
  find("pace").textContent = "";
  await last?.interrupt();
  last?.helper.dismiss();
}

export async function run(work: Work): Promise<void> {
  // Another run may have begun in the wait for the last one's files.
  while (current) await stop();
  current = new Run(work);
  screen.clear();
  forgetFailure();
  say();
  show("screen");
  monitor.focus();
  allowSound();
  await trying(`run ${work.program.name}`, current.start.bind(current));
}

export function adjust(options: Options): void {
  void current?.helper.call.adjust(options);
}

function isBreak({ key, isDown, ctrlKey, altKey }: KeyEvent): boolean {
  return isDown && ((ctrlKey && !altKey && key.toLowerCase() === "c") || key === "Pause" || key === "Cancel");
}

function send(event: KeyEvent): void {
  allowSound();
  if (isBreak(event)) void current?.interrupt();
  else if (current?.state === "running" || !event.isDown) void current?.helper.call.key(event);
}

function onKey(event: KeyboardEvent): void {
  const { key, code, shiftKey, ctrlKey, altKey } = event;
  const isDown = event.type === "keydown";
  const withCtrl = ctrlKey && !altKey ? key.toLowerCase() : "";
  if (isDown && (event.metaKey || withCtrl === "v" || withCtrl === "enter" || (shiftKey && key === "Tab"))) return;
  if (current?.state === "running") event.preventDefault();
  send({ key, code, isDown, shiftKey, ctrlKey, altKey });
}

export function connectPlayer(): void {
  monitor.onkeydown = monitor.onkeyup = onKey;
  monitor.onblur = () => current?.helper.call.releaseKeys();
  document.addEventListener("paste", (event) => {
    if (document.activeElement === monitor) void current?.helper.call.paste(event.clipboardData?.getData("text") ?? "");
  });
  buildTouchKeys(send);
  for (const [id, key] of Object.entries({ slower: ",", faster: ".", pause: "/" })) {
    find(id).onclick = () => send({ key, code: key, isDown: true, shiftKey: false, ctrlKey: false, altKey: true });
  }
  // After a click, though not after a key, the game should have the keys again.
  find("screen").addEventListener("click", (event) => event.detail > 0 && monitor.focus());
  breakButton.onclick = () => {
    if (current?.state !== "stopped") return current?.interrupt();
    current.enter("running");
    say(...(current.isOutdated ? ["It goes on as it was. Run takes your changes."] : []));
    show("screen");
    monitor.focus();
    return current.helper.call.resume();
  };
}
