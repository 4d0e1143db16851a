// What the editor of the program and that of the input share.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Desk } from "../desk.ts";
import type { Diagnostic, Label } from "../engine/protocol.ts";
import { tidied } from "../work.ts";

/** On a change that the desk has made, and so knows of. */
const fromDesk = Annotation.define<true>();

/** The least change that turns one text into another, so that the cursor stays where it can. */
function difference(old: string, text: string) {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

/** The engine counts lines and chars from 1. */
function offsetOf(text: Text, line: number, column: number): number {
  const { from, text: letters } = text.line(Math.min(line, text.lines));
  return from + [...letters.slice(0, 2 * column)].slice(0, column - 1).join("").length;
}

/** An editor of one text of the work in hand. */
export class TextEditor {
  readonly view: EditorView;
  readonly #field: "program" | "input";

  constructor(desk: Desk, field: "program" | "input", label: string, own: Extension) {
    this.#field = field;
    let text = desk.work[field];
    const extensions = [
      own,
      history(),
      drawSelection(),
      highlightSpecialChars(),
      // The page has a use of its own for Ctrl-Enter, and for a file that is dropped.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((it) => it.annotation(fromDesk))) return;
        text = tidied(state.doc.toString());
        desk.change({ [field]: text });
      }),
    ];
    this.view = new EditorView({ doc: text, extensions });
    desk.opened.on(() => {
      text = desk.work[field];
      this.view.setState(EditorState.create({ doc: text, extensions }));
      this.view.scrollDOM.scrollTo(0, 0);
    });
    desk.changed.on(() => {
      if (desk.work[field] === text) return;
      const changes = difference(text, desk.work[field]);
      text = desk.work[field];
      this.view.dispatch({ changes, annotations: fromDesk.of(true) });
    });
  }

  /** The places in this text that errors of a run point at. */
  marksOf(diagnostics: Diagnostic[]): Mark[] {
    return diagnostics.flatMap(({ labels, severity, message }) => {
      const label = labels.find(({ file }) => file === this.#field);
      return label ? [{ ...this.#rangeOf(label), severity, message }] : [];
    });
  }

  mark(marks: Mark[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  select(label: Label): void {
    const { from, to } = this.#rangeOf(label);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.view.focus();
  }

  scrollTo(line: number): void {
    const at = offsetOf(this.view.state.doc, line, 1);
    this.view.dispatch({
      selection: { anchor: at },
      effects: EditorView.scrollIntoView(at, { y: "center" }),
    });
  }

  #rangeOf({ line, column, end_line, end_column }: Label) {
    const text = this.view.state.doc;
    const from = offsetOf(text, line, column);
    return { from, to: Math.max(from, offsetOf(text, end_line, end_column)) };
  }
}
