// The half of the page that is not the listing: which view it shows, and the messages below that.

import { find, make } from "./dom";

const VIEWS = ["shelf", "screen", "scan"] as const;
type View = (typeof VIEWS)[number];

export function show(view: View): void {
  offer(view, true);
  for (const other of VIEWS) {
    find(other).hidden = other !== view;
    find(`show-${other}`).setAttribute("aria-current", String(other === view));
  }
  fitKeys();
}

export function offer(view: View, isOffered: boolean): void {
  find(`show-${view}`).hidden = !isOffered;
}

export function fitKeys(): void {
  find("touch").hidden = find("screen").hidden || find("show-keys").getAttribute("aria-pressed") !== "true";
}

/** Each part is a paragraph. */
export function say(...parts: (Node | string)[]): void {
  find("status").classList.remove("failed");
  find("status").replaceChildren(...parts.map((part) => make("p", {}, part)));
  // A phone has no room for all at once.
  if (parts.length > 0) find("status").scrollIntoView({ block: "nearest" });
}

export function sayFailed(...parts: (Node | string)[]): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  say(...parts);
  find("status").classList.add("failed");
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** Puts what was being done before the cause of a failure. */
export async function trying<T>(what: string, act: () => Promise<T>): Promise<T> {
  try {
    return await act();
  } catch (error) {
    throw new Error(`Cannot ${what}: ${causeOf(error)}`);
  }
}
