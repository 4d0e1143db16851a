import { button, h, prose, sentence } from "../dom.ts";
import { Crash, type Failure, Refusal } from "../engine/engine.ts";
import type { Diagnostic, Label } from "../engine/protocol.ts";
import { Signal } from "../signal.ts";

/** The user wants to see a place in the program or the input. */
export const placeWanted = new Signal<Label>();

export function placeButton(label: Label): HTMLElement | null {
  if (label.file !== "program" && label.file !== "input") return null;
  return button(`Show line ${label.line} of the ${label.file}`, () => placeWanted.emit(label), {
    style: "link",
  });
}

/** An error as the terminal shows it, with a way to each of its places. */
export function report({ report, severity, labels }: Diagnostic): HTMLElement {
  const isFirstThere = (label: Label) => labels.find(({ file }) => file === label.file) === label;
  const [headline = "", ...rest] = report.trimEnd().split("\n");
  return h(
    `div.report.${severity}`,
    {},
    h("p", {}, ...prose(headline.replace(/^[×⚠] /, ""))),
    rest.length > 0 && h("pre", {}, rest.join("\n")),
    ...labels.filter(isFirstThere).map(placeButton),
  );
}

export function reports(failure: Failure): HTMLElement[] {
  if (failure instanceof Refusal) return failure.diagnostics.map(report);
  if (!(failure instanceof Crash)) return [h("p.remark", {}, "Stopped.")];
  const comfort = h("p.remark", {}, "The engine had to start again. Your work is safe.");
  return [h("div.report.error", {}, h("p", {}, ...prose(sentence(failure.message))), comfort)];
}
