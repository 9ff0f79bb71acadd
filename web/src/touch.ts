// A keyboard on the screen, with arrows and a fire button. Its keys go down and up like real ones.

import type { KeyEvent } from "#core";
import { find, make, onToggle } from "./dom";
import { fitKeys } from "./stage";

const LAYERS = {
  letters: ["1 2 3 4 5 6 7 8 9 0", "q w e r t y u i o p", "a s d f g h j k l -", "Shift z x c v b n m Backspace"],
  signs: [
    "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10",
    "! @ # $ % ^ & * ( ) _ + =",
    "[ ] { } < > / \\ | ? : ; ' \"",
    "Control Alt Tab Home End PageUp PageDown Insert Delete",
  ],
};
const BOTTOM_ROW = "Layer Escape , Space . Enter";
const PAD = { up: "ArrowUp", left: "ArrowLeft", down: "ArrowDown", right: "ArrowRight", fire: "Space" };
const LABELS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Backspace: "⌫",
  Control: "Ctrl",
  Delete: "Del",
  Escape: "Esc",
  Insert: "Ins",
  Layer: "F1 #",
  PageDown: "PgDn",
  PageUp: "PgUp",
};
const SHIFT_KEYS = ["Shift", "Control", "Alt"];
/** A PC's keyboard repeats after half a second, ten times a second. */
const [REPEAT_DELAY, REPEAT_TIME] = [500, 100];

export function buildTouchKeys(send: (event: KeyEvent) => void): void {
  /** These stay down until another key has been pressed. */
  const latched = new Map<string, HTMLElement>();

  const report = (code: string, isDown: boolean): void => {
    const [shiftKey, ctrlKey, altKey] = [latched.has("Shift"), latched.has("Control"), latched.has("Alt")];
    const plain = code === "Space" ? " " : code;
    send({
      key: shiftKey && plain.length === 1 ? plain.toUpperCase() : plain,
      code,
      isDown,
      shiftKey,
      ctrlKey,
      altKey,
    });
  };
  const latch = (code: string, cap: HTMLElement): void => {
    if (!latched.delete(code)) latched.set(code, cap);
    cap.classList.toggle("down", latched.has(code));
    report(code, latched.has(code));
  };

  const key = (code: string): HTMLButtonElement => {
    const isWide = code.length > 1 && !/^F\d/.test(code);
    const cap = make(
      "button",
      { tabIndex: -1, ariaLabel: code, className: isWide ? "wide" : "" },
      LABELS[code] ?? code,
    );
    let repeat: ReturnType<typeof setTimeout> | undefined;
    const press = (delay: number): void => {
      report(code, true);
      repeat = setTimeout(() => press(REPEAT_TIME), delay);
    };
    // The screen keeps the focus.
    for (const type of ["mousedown", "contextmenu"]) cap.addEventListener(type, (event) => event.preventDefault());
    cap.onpointerdown = (event) => {
      if (code === "Layer") for (const row of [...letters, ...signs]) row.hidden = !row.hidden;
      else if (SHIFT_KEYS.includes(code)) latch(code, cap);
      else if (!repeat) {
        cap.setPointerCapture(event.pointerId);
        cap.classList.add("down");
        press(REPEAT_DELAY);
      }
    };
    cap.onpointerup = cap.onpointercancel = () => {
      if (!repeat) return;
      clearTimeout(repeat);
      repeat = undefined;
      cap.classList.remove("down");
      report(code, false);
      for (const held of [...latched]) latch(...held);
    };
    return cap;
  };

  const row = (codes: string, hidden = false) => make("div", { hidden }, ...codes.split(" ").map(key));
  const letters = LAYERS.letters.map((codes) => row(codes));
  const signs = LAYERS.signs.map((codes) => row(codes, true));
  const pad = Object.entries(PAD).map(([area, code]) => {
    const cap = key(code);
    cap.style.gridArea = area;
    return area === "fire" ? Object.assign(cap, { textContent: "Fire", ariaLabel: "Fire" }) : cap;
  });
  find("touch").append(make("div", { className: "pad" }, ...pad), ...letters, ...signs, row(BOTTOM_ROW));
  onToggle(find("show-keys"), fitKeys);
  if (matchMedia("(pointer: coarse)").matches) find("show-keys").click();
}
