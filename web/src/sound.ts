// Plays the core's samples, one piece after the other.

import { facts } from "#core";
import { find, onToggle } from "./dom";

/** In seconds: the head start of a piece after a silence, and how far ahead the pieces may get. */
const LEAD = 0.02;
const MOST_AHEAD = 0.4;
/** An open device keeps the processor awake. */
const SLEEP_TIME = 3000;

let context: AudioContext | undefined;
let end = 0;
let isOn = true;
let sleep: ReturnType<typeof setTimeout> | undefined;

function awake(): AudioContext {
  context ??= new AudioContext({ sampleRate: facts().sampleRate });
  if (context.state !== "running") void context.resume();
  clearTimeout(sleep);
  sleep = setTimeout(() => context?.suspend(), SLEEP_TIME);
  return context;
}

export function hear(samples: Float32Array<ArrayBuffer>): void {
  // What could not be heard in its time is dropped.
  if (!isOn || navigator.userActivation?.hasBeenActive === false) return;
  const device = awake();
  if (end > device.currentTime + MOST_AHEAD) return;
  const buffer = device.createBuffer(1, samples.length, device.sampleRate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(device, { buffer });
  source.connect(device.destination);
  if (end <= device.currentTime) end = Math.round((device.currentTime + LEAD) * device.sampleRate) / device.sampleRate;
  source.start(end);
  end += buffer.duration;
}

/** Safari lets sound start only within a touch or a key. Once is enough. */
export function allowSound(): void {
  if (isOn && !context && navigator.userActivation?.isActive) awake();
}

onToggle(find("sound"), (isPressed) => {
  isOn = isPressed;
});
