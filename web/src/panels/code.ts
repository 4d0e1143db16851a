import { nextDiagnostic } from "@codemirror/lint";
import { placeholder } from "@codemirror/view";
import type { Desk } from "../desk.ts";
import { button, counted, fill, h, icon } from "../dom.ts";
import { TextEditor } from "../editor/common.ts";
import { ProgramEditor } from "../editor/program.ts";
import type { Diagnostic, Label, Problem } from "../engine/protocol.ts";
import { isSameInput, withOneLevel } from "../levels.ts";
import { settingsForm } from "./settings.ts";

interface Actions {
  format(): unknown;
  pickInput(): unknown;
}

/** The program, its input and its settings. */
export class CodePanel {
  readonly element: HTMLElement;
  readonly program: ProgramEditor;
  readonly #input: TextEditor;
  readonly #desk: Desk;
  readonly #problems = h("button.problems.quiet", { type: "button" });
  readonly #samples = h("select", { ariaLabel: "Take a level or a test" });
  #isInputMarked = false;

  constructor(desk: Desk, actions: Actions) {
    this.#desk = desk;
    this.program = new ProgramEditor(desk);
    this.#input = new TextEditor(
      desk,
      "input",
      "Input",
      placeholder("Type or paste the input, or drop a file here"),
    );
    this.element = h(
      "section.code",
      { ariaLabel: "Code" },
      h(
        "div.bar",
        {},
        h("h2", {}, "Program"),
        this.#problems,
        button("Format", actions.format, {
          icon: "format",
          style: "quiet",
          tip: "Tidy the layout (Shift+Alt+F)",
        }),
      ),
      h("div.editor.program", {}, this.program.view.dom),
      h(
        "div.bar",
        {},
        h("h2", {}, "Input"),
        this.#samples,
        button("File", actions.pickInput, {
          icon: "open",
          style: "quiet",
          tip: "Read the input from a file",
        }),
      ),
      h("div.editor.input", {}, this.#input.view.dom),
      settingsForm(desk),
    );
    this.#problems.onclick = () => {
      this.program.view.focus();
      nextDiagnostic(this.program.view);
    };
    this.#sumUp([]);
    this.program.judged.on((problems) => this.#sumUp(problems));
    desk.checked.on(() => this.#listSamples());
    desk.changed.on(() => {
      if (this.#isInputMarked) queueMicrotask(() => this.#input.mark([]));
      this.#isInputMarked = false;
    });
  }

  /** Underlines the places that a run's errors point at. */
  blame(diagnostics: Diagnostic[]): void {
    this.program.blame(diagnostics);
    this.#input.mark(this.#input.marksOf(diagnostics));
    this.#isInputMarked = diagnostics.length > 0;
  }

  select(label: Label): void {
    (label.file === "input" ? this.#input : this.program).select(label);
  }

  #sumUp(problems: Problem[]): void {
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const [tone, words] =
      errors > 0
        ? ["bad", counted(errors, "error")]
        : problems.length > 0
          ? ["warning", counted(problems.length, "warning")]
          : ["good", "No problems"];
    Object.assign(this.#problems, { disabled: problems.length === 0, title: problems[0]?.message ?? "" });
    this.#problems.dataset.tone = tone;
    fill(this.#problems, tone === "good" && icon("check"), words);
  }

  #listSamples(): void {
    const { work, outline } = this.#desk;
    const levels = (outline?.levels ?? []).map(({ title, input }, index) => ({
      name: `Level ${index + 1}: ${title}`,
      take: () => withOneLevel(this.#desk.work, input),
      input,
    }));
    const tests = (outline?.tests ?? []).map(({ input, settings }, index) => ({
      name: `Test ${index + 1}`,
      take: () => ({ input: input ?? "", settings }),
      input: input ?? "",
    }));
    const [samples, picked] = [[...levels, ...tests], this.#samples.selectedIndex - 1];
    const fits = (index: number) => isSameInput(work.input, samples[index]?.input ?? null);
    const shown = fits(picked) ? picked : samples.findIndex((_, index) => fits(index));
    const own = work.input === "" ? "Take from…" : "Your own";
    fill(
      this.#samples,
      h("option", { disabled: true }, own),
      ...samples.map(({ name }) => h("option", {}, name)),
    );
    Object.assign(this.#samples, { selectedIndex: shown + 1, hidden: samples.length === 0 });
    this.#samples.onchange = () =>
      this.#desk.change(samples[this.#samples.selectedIndex - 1]?.take() ?? {}, false);
  }
}
