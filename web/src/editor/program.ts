import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, type Diagnostic as Mark } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Desk } from "../desk.ts";
import { Crash, Stopped, toFailure } from "../engine/engine.ts";
import type { Diagnostic, Problem } from "../engine/protocol.ts";
import { coalesced, debounced, Signal } from "../signal.ts";
import { answers, programIn } from "./answers.ts";
import { TextEditor } from "./common.ts";

const setHighlights = StateEffect.define<DecorationSet>();

/** Until the engine has seen a change, the old colours move along with the text. */
const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((it) => it.is(setHighlights))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** A guess while typing. The formatter has the last word. */
const indentation = indentService.of((context, at) => {
  const line = context.state.doc.lineAt(at);
  const isBreak = context.simulatedBreak === at;
  const above = isBreak
    ? line.text.slice(0, at - line.from)
    : context.state.doc.lineAt(Math.max(0, line.from - 1)).text;
  const [opens, closes] = [/[{[(]\s*$/.test(above), /^\s*[}\])]/.test(context.textAfterPos(at))];
  const indent = context.countColumn(above, above.search(/\S|$/));
  return Math.max(0, indent + context.unit * (Number(opens) - Number(closes)));
});

/** Tab indents only for someone who is writing. Someone who is tabbing through the page goes on. */
function tabKey(): Extension {
  let isWriting = false;
  const become = (state: boolean) => () => {
    isWriting = state;
    return false;
  };
  return [
    EditorView.domEventObservers({ pointerup: become(true), beforeinput: become(true), blur: become(false) }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => acceptCompletion(view) || (isWriting && indentMore(view)),
        shift: (view) => isWriting && indentLess(view),
      },
      { key: "Escape", run: become(false) },
    ]),
  ];
}

function markOf({ fix, ...problem }: Problem): Mark {
  const apply = (view: EditorView, from: number, to: number) =>
    view.dispatch({ changes: { from, to, insert: fix ?? "" } });
  return { ...problem, actions: fix === null ? [] : [{ name: `Write ${fix}`, apply }] };
}

export class ProgramEditor extends TextEditor {
  /** The errors and warnings of the text as it now is. */
  readonly judged = new Signal<Problem[]>();
  readonly #desk: Desk;
  #problems: Problem[] = [];
  #analysed: EditorState["doc"] | null = null;

  constructor(desk: Desk) {
    super(desk, "program", "Program", [
      lintGutter(),
      lineNumbers(),
      EditorView.lineWrapping,
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlights,
      answers(desk),
      indentUnit.of("    "),
      indentation,
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      EditorState.languageData.of(() => [
        {
          commentTokens: { line: "//" },
          indentOnInput: /^\s*[}\])]$/,
          closeBrackets: { brackets: [..."([{"] },
        },
      ]),
      tabKey(),
      keymap.of([...closeBracketsKeymap, ...searchKeymap, ...lintKeymap]),
    ]);
    this.#desk = desk;
    let bases = desk.work.bases;
    const follow = () => {
      if (bases !== desk.work.bases) [bases, this.#analysed] = [desk.work.bases, null];
      // The editor may be in the middle of an update.
      queueMicrotask(() => void this.#analyse());
    };
    desk.opened.on(follow);
    desk.changed.on(follow);
  }

  /** Marks where a run went wrong, until the next change. */
  blame(diagnostics: Diagnostic[]): void {
    if (this.#analysed !== this.view.state.doc) return;
    const isNew = (mark: Mark) => !this.#problems.some(({ from }) => from === mark.from);
    this.mark([...this.#problems.map(markOf), ...this.marksOf(diagnostics).filter(isNew)]);
  }

  readonly #analyse = coalesced(async () => {
    const { state } = this.view;
    if (this.#analysed === state.doc) return;
    const found = await this.#desk.engine
      .ask("analyse", { work: programIn(state, this.#desk) })
      .catch(toFailure);
    if (this.view.state.doc !== state.doc || found instanceof Stopped) return;
    this.#analysed = state.doc;
    if (found instanceof Error) {
      const message = found instanceof Crash ? `the checker has crashed: ${found.message}` : found.message;
      this.#problems = [{ from: 0, to: 0, severity: "error", message, fix: null }];
    } else {
      const marks = found.highlights.map(([from, to, style]) =>
        Decoration.mark({ class: `is-${style}` }).range(from, to),
      );
      this.view.dispatch({ effects: setHighlights.of(Decoration.set(marks)) });
      this.#problems = found.problems;
    }
    // What is mended is unmarked at once, but what is half typed is not marked yet.
    if (this.#problems.length === 0) this.#report();
    else this.#reportSoon();
  });

  readonly #reportSoon = debounced(450, () => this.#report());

  #report(): void {
    if (this.#analysed !== this.view.state.doc) return;
    this.blame([]);
    this.judged.emit(this.#problems);
  }
}
