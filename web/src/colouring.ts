// Colours the rows in sight, by the core's own lexer.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { colouring } from "#core";

/** No line of a program is longer. */
const LONGEST_ROW = 4096;

function coloured({ state: { doc }, viewport }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const row = doc.line(number);
    for (const [from, to, role] of colouring(row.text.slice(0, LONGEST_ROW))) {
      marks.add(row.from + from, row.from + to, Decoration.mark({ class: role }));
    }
  }
  return marks.finish();
}

export const colours = ViewPlugin.define(
  (view) => ({
    marks: coloured(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.marks = coloured(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
