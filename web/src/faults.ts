// `check` in the editor: its faults as marks, and its repairs as buttons.

import { type Action, type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import { type Extension, StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Fault, Options } from "#core";
import { changesBetween } from "./changes";
import { tools } from "./core";
import { counted, find } from "./dom";
import { causeOf, say, trying } from "./stage";

export const checkAgain = StateEffect.define<null>();

export function faultMarks(options: () => Options): Extension {
  const repairAll = async (view: EditorView): Promise<void> => {
    const listing = view.state.doc.toString();
    const fixed = await trying("repair the listing", () => tools().fixed(listing, options()));
    const since = changesBetween(listing, view.state.doc.toString());
    view.dispatch({ changes: changesBetween(listing, fixed).map(since) });
    view.focus();
    say("The safe repairs are made. Ctrl+Z takes them back.");
  };

  const marked = ({ stretch, isError, code, message, help, edit, fixable }: Fault): Diagnostic => {
    const actions: Action[] = [];
    if (edit !== undefined) {
      const apply: Action["apply"] = (view, from, to) => {
        view.dispatch({ changes: { from, to, insert: edit } });
        view.focus();
      };
      actions.push({ name: edit.trim() ? `Write ${edit}` : "Take it out", apply });
    } else if (fixable) actions.push({ name: "Make the safe repairs", apply: repairAll });
    const severity = isError ? "error" : "warning";
    return { ...stretch, severity, source: code, message: help ? `${message}; ${help}` : message, actions };
  };

  const check = async (view: EditorView): Promise<Diagnostic[]> => {
    const { doc } = view.state;
    if (doc.length === 0) {
      showTally([], false);
      return [];
    }
    const unreadable = (error: unknown): Fault[] => {
      const [stretch, message] = [{ from: 0, to: doc.line(1).to }, causeOf(error)];
      return [
        { stretch, message, isError: true, code: "unreadable", help: undefined, edit: undefined, fixable: false },
      ];
    };
    const faults = await tools().faults(doc.toString(), options()).catch(unreadable);
    if (doc === view.state.doc) {
      showTally(faults, true);
      find("repair").onclick = () => repairAll(view);
    }
    return faults.map(marked);
  };

  return [
    linter(check, {
      delay: 250,
      needsRefresh: (update) => update.transactions.some(({ effects }) => effects.some((it) => it.is(checkAgain))),
    }),
    lintGutter(),
  ];
}

export function showTally(faults: Fault[], isChecked: boolean): void {
  const errors = faults.filter((fault) => fault.isError).length;
  const safe = faults.filter((fault) => fault.fixable).length;
  const tally = `${counted(errors, "error")}, ${counted(faults.length - errors, "warning")}`;
  find("tally").textContent = faults.length > 0 ? tally : isChecked ? "No faults found" : "";
  find("next-fault").hidden = faults.length === 0;
  Object.assign(find("repair"), { hidden: safe === 0, textContent: `Make ${counted(safe, "safe repair")}` });
}
