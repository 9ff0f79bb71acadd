// A recovered listing in the editor: which characters are still in doubt, and where each was printed.

import {
  type ChangeDesc,
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, EditorView, showTooltip, type Tooltip, WidgetType } from "@codemirror/view";
import type { MarkedDoubt } from "#core";
import { changesBetween } from "./changes";
import { button, make } from "./dom";
import type { Scan } from "./program";

/** With its index among the scan's doubts, and its offsets in the editor. */
type Doubt = MarkedDoubt & { index: number };

export interface Proof {
  scan: Scan;
  /** From the listing as it was read to the editor's text. */
  changes: ChangeDesc;
  doubts: Doubt[];
}

export const setScan = StateEffect.define<Scan | undefined>();

/** A doubt stands for as long as its text does, so undoing a change brings it back. */
function proofOf(scan: Scan | undefined, state: EditorState): Proof | undefined {
  if (!scan?.recovered) return undefined;
  const { listing, marks } = scan.recovered;
  const changes = changesBetween(listing, state.doc.toString());
  const doubts = marks.doubts.flatMap((doubt, index) => {
    const [from, to] = [changes.mapPos(doubt.from, 1), changes.mapPos(doubt.to, -1)];
    const isChanged =
      doubt.from === doubt.to
        ? changes.touchesRange(doubt.from)
        : from >= to || state.sliceDoc(from, to) !== listing.slice(doubt.from, doubt.to);
    return isChanged || scan.confirmed.includes(index) ? [] : [{ ...doubt, index, from, to }];
  });
  return { scan, changes, doubts: doubts.sort((one, other) => one.from - other.from) };
}

export const proof = StateField.define<Proof | undefined>({
  create: () => undefined,
  update(old, transaction) {
    const effect = transaction.effects.find((it) => it.is(setScan));
    if (effect) return proofOf(effect.value, transaction.state);
    return old && transaction.docChanged ? proofOf(old.scan, transaction.state) : old;
  },
});

export function nextDoubt(view: EditorView): boolean {
  const doubts = view.state.field(proof)?.doubts ?? [];
  const next = doubts.find((doubt) => doubt.from > view.state.selection.main.from) ?? doubts[0];
  if (!next) return false;
  const effects = EditorView.scrollIntoView(next.from, { yMargin: 80 });
  view.dispatch({ selection: { anchor: next.to, head: next.from }, effects });
  view.focus();
  return true;
}

/** Marks a doubt about a character that was left out. */
class Gap extends WidgetType {
  toDOM = (): HTMLElement => make("span", { className: "doubt" });
  override eq = (): boolean => true;
}

function readings(state: EditorState): Tooltip | null {
  const [{ scan, doubts = [] } = {}, { head }] = [state.field(proof), state.selection.main];
  const doubt = doubts.findLast(({ from, to }) => from <= head && head <= to);
  if (!scan || !doubt) return null;
  const { from, to, index, reason, rivals } = doubt;
  const create = (view: EditorView) => {
    const choice = (label: string, change: TransactionSpec) =>
      button(label, () => {
        view.dispatch(change);
        view.focus();
      });
    const named = (rival: string): string => ({ "": "nothing", " ": "a blank" })[rival] ?? rival;
    const others = rivals.map((insert) => choice(named(insert), { changes: { from, to, insert } }));
    const keep = choice("It is right", { effects: setScan.of({ ...scan, confirmed: [...scan.confirmed, index] }) });
    const words = others.length > 0 ? "It may be" : `On the page, ${reason}`;
    return { dom: make("div", { className: "readings" }, words, ...others, keep) };
  };
  return { pos: from, create };
}

export const doubtMarks: Extension = [
  proof,
  EditorView.decorations.compute([proof], (state) => {
    const marked = ({ from, to }: Doubt) =>
      from < to
        ? Decoration.mark({ class: "doubt" }).range(from, to)
        : Decoration.widget({ widget: new Gap() }).range(from);
    return Decoration.set((state.field(proof)?.doubts ?? []).map(marked), true);
  }),
  showTooltip.compute([proof, "selection"], readings),
];
