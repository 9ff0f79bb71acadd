// Draws the program's screen, and keeps its copies as text.

import type { Sight } from "#core";
import { find, make } from "./dom";

const BLINK_TIME = 400;
/** A screen reader could not follow every frame. */
const TEXT_TIME = 100;
const LONGEST_LOG = 1 << 16;

const canvas = find("picture", "canvas");
const [copy, log] = [find("screen-text"), find("printed")];
const exact = make("canvas");
let image = new ImageData(1, 1);
let sight: Sight | undefined;
let printed = "";
let writtenAt = 0;
let phase = 0;
let frame = 0;
let blinking: ReturnType<typeof setTimeout> | undefined;
let writing: ReturnType<typeof setTimeout> | undefined;

export function see(next: Sight): void {
  sight = next;
  printed = (printed + next.printed).slice(-LONGEST_LOG);
  writing ??= setTimeout(writeText, writtenAt + TEXT_TIME - performance.now());
  redraw();
}

export function clear(): void {
  [sight, printed] = [undefined, ""];
  copy.textContent = log.textContent = "";
  canvas.width = 0;
}

export function writeText(): void {
  clearTimeout(writing);
  [writing, writtenAt] = [undefined, performance.now()];
  copy.textContent = sight?.text ?? "";
  if (printed) log.append(printed);
  printed = "";
  while (log.textContent.length > 2 * LONGEST_LOG) log.firstChild?.remove();
}

function redraw(): void {
  if (!frame) frame = requestAnimationFrame(draw);
}

function blink(): void {
  [blinking, phase] = [undefined, phase + 1];
  redraw();
}

function draw(): void {
  frame = 0;
  const indices = sight?.phases[phase % sight.phases.length];
  if (!sight || !indices) return;
  const { width, height, palette } = sight;
  const colours = new Uint32Array(Uint8Array.from(palette.flatMap((colour) => [...colour, 255])).buffer);
  if (image.width !== width || image.height !== height) image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) pixels[at] = colours[indices[at] as number] as number;
  resize(exact, width, height).putImageData(image, 0, 0);

  // Each pixel grows by a whole factor, and the browser shrinks the result a little. So all are equal, and sharp.
  const grown = (size: number, room: number): number => size * Math.max(1, Math.ceil((room * devicePixelRatio) / size));
  const context = resize(canvas, grown(width, canvas.clientWidth), grown(height, canvas.clientHeight));
  context.imageSmoothingEnabled = false;
  context.drawImage(exact, 0, 0, canvas.width, canvas.height);
  if (sight.phases.length > 1 && !blinking) blinking = setTimeout(blink, BLINK_TIME);
}

function resize(target: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
  return target.getContext("2d") as CanvasRenderingContext2D;
}

new ResizeObserver(redraw).observe(canvas);
