// The listing in CodeMirror.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { nextDiagnostic, openLintPanel } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  closeHoverTooltips,
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  placeholder,
  tooltips,
} from "@codemirror/view";
import type { Stretch } from "#core";
import { changesBetween } from "./changes";
import { colours } from "./colouring";
import { counted, find } from "./dom";
import { doubtMarks, nextDoubt, proof, setScan } from "./doubts";
import { checkAgain, faultMarks, showTally } from "./faults";
import type { Work } from "./work";

export const view = new EditorView({ parent: find("editor") });

const setFailure = StateEffect.define<DecorationSet>();

/** Where the last run failed, until the next change. */
const failure = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((it) => it.is(setFailure))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

function nextFault(): boolean {
  view.focus();
  return nextDiagnostic(view);
}

/** Escape then goes on to its other uses. */
function closeNote(): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

/** `more` is for whoever else follows the editor. */
export function edit(work: Work, more: Extension): void {
  const extensions = [
    // GW-BASIC breaks a row inside a line with LF CR, and that CR must stay.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n|(?<!\n)\r/g, "\n")),
    EditorView.contentAttributes.of({ "aria-label": "The listing" }),
    EditorView.lineWrapping,
    // A dropped file is opened by the page, not put into the text.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    keymap.of([
      { key: "F8", run: () => nextDoubt(view) || nextFault(), preventDefault: true },
      { key: "Mod-.", run: openLintPanel },
      { key: "Escape", run: closeNote },
      // The page runs the program.
      { key: "Mod-Enter", run: () => true },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
    placeholder("Type or paste a listing here"),
    // A note must not cover the buttons above the listing.
    tooltips({ tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }),
    history(),
    highlightActiveLine(),
    highlightSpecialChars(),
    colours,
    failure,
    doubtMarks,
    faultMarks(() => work.program.options),
    EditorView.updateListener.of(({ state, docChanged }) => {
      const { scan = work.scan, doubts = [] } = state.field(proof) ?? {};
      if (docChanged || scan !== work.scan) work.change({ listing: state.doc.toString() }, scan);
      const label = `Next of ${counted(doubts.length, "doubt")}`;
      Object.assign(find("next-doubt"), { hidden: doubts.length === 0, textContent: label });
    }),
    more,
  ];
  showTally([], false);
  view.setState(EditorState.create({ doc: work.program.listing, extensions }));
  view.dispatch({ effects: setScan.of(work.scan) });
  view.scrollDOM.scrollTop = 0;
  find("next-doubt").onclick = () => nextDoubt(view);
  find("next-fault").onclick = nextFault;
}

export function recheck(): void {
  view.dispatch({ effects: checkAgain.of(null) });
}

export function forgetFailure(): void {
  view.dispatch({ effects: setFailure.of(Decoration.none) });
}

/** The stretch is one of the listing as it was run, which may have been edited since. */
export function markFailure(stretch: Stretch, listing: string): void {
  const changes = changesBetween(listing, view.state.doc.toString());
  const [from, to] = [changes.mapPos(stretch.from), changes.mapPos(stretch.to, 1)];
  const row = view.state.doc.lineAt(from);
  const [start, end] = from < to ? [from, to] : [row.from, row.to];
  const marks = Decoration.set(start < end ? Decoration.mark({ class: "failure" }).range(start, end) : []);
  view.dispatch({ selection: view.hasFocus ? undefined : { anchor: from }, effects: setFailure.of(marks) });
  // Only the listing scrolls, so that on a phone the message stays in sight.
  view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 2;
}

export function goToFailure(): void {
  const { from } = view.state.field(failure).iter();
  view.dispatch({ selection: view.state.field(failure).size > 0 ? { anchor: from } : undefined, scrollIntoView: true });
  view.focus();
}
