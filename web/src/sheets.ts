// The scanned pages beside the listing, with the cursor's place, the doubts and the regions drawn on them.

import { EditorView } from "@codemirror/view";
import { button, find, make, onToggle } from "./dom";
import { proof } from "./doubts";
import type { Scan } from "./program";
import type { Sheet } from "./worker";

/** Left, top, width and height, in per cent of the page. */
type Box = [number, number, number, number];

/** A shorter drag, in per cent, is a click. */
const SMALLEST_REGION = 2;

const container = find("sheets");
/** For each sheet that has a picture, the layer for the editor's marks. */
let layers: (HTMLElement | undefined)[] = [];
let zoom = 1;

function box(className: string, [left, top, width, height]: Box): HTMLElement {
  const drawn = make("div", { className });
  Object.assign(drawn.style, { left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` });
  return drawn;
}

/** Where a character of the listing, as it was read, stands: the index of its sheet, and its box. */
function placeOf({ recovered, sheets }: Scan, offset: number): [number, Box] | undefined {
  const places = recovered?.marks.places ?? [];
  const [index = 0, left = 0, top = 0, width = 0, height = 0] = places[Math.min(offset, places.length - 1)] ?? [];
  const size = sheets[index]?.preview;
  if (!size || width === 0) return undefined;
  const [across, down] = [100 / size.width, 100 / size.height];
  return [index, [left * across, top * down, width * across, height * down]];
}

export function showSheets(
  scan: Scan | undefined,
  editor: EditorView,
  reread: (changes: (old: Scan) => Partial<Scan>) => void,
): void {
  if (container.contains(document.activeElement)) container.focus();
  for (const image of container.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  layers = [];
  const { files = [], sheets = [] } = scan ?? {};
  const onRegion = (name: string, region: string) => reread((old) => ({ regions: { ...old.regions, [name]: region } }));
  const remover = (file: number): HTMLElement => {
    const discard = button("Remove", () => reread(() => ({ files: files.toSpliced(file, 1) })));
    return Object.assign(discard, { ariaLabel: `Remove ${files[file]?.name}`, hidden: files.length < 2 });
  };
  const figure = ({ name, file, preview }: Sheet, index: number): HTMLElement => {
    const value = scan?.regions[name] ?? "";
    const onchange = () => onRegion(name, field.value.trim());
    const field = make("input", { value, placeholder: "left,top,right,bottom %", onchange });
    const caption = make("figcaption", {}, name, make("label", {}, "Region ", field), remover(file));
    if (!preview) return make("figure", {}, caption);
    const src = URL.createObjectURL(new Blob([preview.png], { type: "image/png" }));
    const [regionLayer, layer] = [make("div"), make("div")];
    const image = make("img", { src, alt: name, width: preview.width, height: preview.height });
    const sheet = make("div", { className: "sheet" }, image, regionLayer, layer);
    layers[index] = layer;
    const drawRegion = ([left = 0, top = 0, right = 0, bottom = 0]: number[]): void =>
      regionLayer.replaceChildren(...(right > left ? [box("region", [left, top, right - left, bottom - top])] : []));
    const drawChosen = (): void => drawRegion(value.split(",").map(Number.parseFloat));
    drawChosen();
    followDrags(sheet, drawRegion, (edges) => {
      const [left = 0, top = 0, right = 0, bottom = 0] = edges ?? [];
      if (Math.min(right - left, bottom - top) >= SMALLEST_REGION) return onRegion(name, `${edges}`);
      drawChosen();
      if (edges) goToNearest(editor, index, left, top);
    });
    return make("figure", {}, caption, sheet);
  };
  const unopened = ({ name }: File, file: number) => make("figure", {}, make("figcaption", {}, name, remover(file)));
  container.replaceChildren(...(sheets.length > 0 ? sheets.map(figure) : files.map(unopened)));
  drawMarks(editor, false);
}

/** Edges are in per cent. A drag that the browser takes for scrolling ends with none. */
function followDrags(sheet: HTMLElement, onMove: (edges: number[]) => void, onEnd: (edges?: number[]) => void): void {
  const point = ({ clientX, clientY }: PointerEvent): [number, number] => {
    const { left, top, width, height } = sheet.getBoundingClientRect();
    const share = (part: number): number => Math.round(1000 * Math.min(1, Math.max(0, part))) / 10;
    return [share((clientX - left) / width), share((clientY - top) / height)];
  };
  sheet.onpointerdown = (down) => {
    const [x, y] = point(down);
    const edges = (event: PointerEvent): number[] => {
      const [toX, toY] = point(event);
      return [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
    };
    sheet.setPointerCapture(down.pointerId);
    sheet.onpointermove = (event) => onMove(edges(event));
    sheet.onpointerup = sheet.onpointercancel = (event) => {
      sheet.onpointermove = sheet.onpointerup = sheet.onpointercancel = null;
      onEnd(event.type === "pointerup" ? edges(event) : undefined);
    };
  };
}

function goToNearest(editor: EditorView, sheet: number, x: number, y: number): void {
  const { scan, changes } = editor.state.field(proof) ?? {};
  if (!scan || !changes) return;
  let [nearest, least] = [0, Number.POSITIVE_INFINITY];
  for (let offset = 0; offset < changes.length; offset++) {
    const [index, [left, top, width, height]] = placeOf(scan, offset) ?? [-1, [0, 0, 0, 0]];
    const distance = Math.hypot(left + width / 2 - x, top + height / 2 - y);
    if (index === sheet && distance < least) [nearest, least] = [offset, distance];
  }
  editor.dispatch({ selection: { anchor: changes.mapPos(nearest) }, scrollIntoView: true });
  editor.focus();
}

function drawMarks({ state }: EditorView, scrolls: boolean): void {
  for (const layer of layers) layer?.replaceChildren();
  const { scan, changes, doubts = [] } = state.field(proof, false) ?? {};
  if (!scan || !changes) return;
  const draw = (className: string, offset: number): HTMLElement | undefined => {
    const place = placeOf(scan, changes.invertedDesc.mapPos(offset));
    return place && layers[place[0]]?.appendChild(box(className, place[1]));
  };
  for (const doubt of doubts) draw("doubt", doubt.from);
  const here = draw("here", state.selection.main.head);
  if (here && scrolls) bringIntoSight(here);
}

/** Only the pages scroll, never the window. */
function bringIntoSight(mark: HTMLElement): void {
  const MARGIN = 40;
  const [inner, outer] = [mark.getBoundingClientRect(), container.getBoundingClientRect()];
  const shift = (at: number, start: number, end: number): number =>
    at < start + MARGIN || at > end - MARGIN ? at - (start + end) / 2 : 0;
  container.scrollBy(shift(inner.left, outer.left, outer.right), shift(inner.top, outer.top, outer.bottom));
}

export const followCursor = EditorView.updateListener.of(({ view, state, startState, selectionSet }) => {
  if (selectionSet || state.field(proof) !== startState.field(proof)) drawMarks(view, selectionSet);
});

for (const [id, factor] of Object.entries({ "zoom-in": 1.5, "zoom-out": 1 / 1.5 })) {
  find(id).onclick = () => {
    zoom = Math.min(8, Math.max(1, zoom * factor));
    container.style.setProperty("--zoom", String(zoom));
    const here = container.querySelector<HTMLElement>(".here");
    if (here) bringIntoSight(here);
  };
}
onToggle(find("drag-region"), (isOn) => container.classList.toggle("dragging", isOn));
