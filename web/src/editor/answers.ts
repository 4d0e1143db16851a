// Hover and completion. The engine's `editor` knows the answers.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Desk } from "../desk.ts";
import { h, prose } from "../dom.ts";
import { toFailure } from "../engine/engine.ts";
import type { About } from "../engine/protocol.ts";
import { tidied, type Work } from "../work.ts";

/** What the editor's questions are about: they need no input. */
export function programIn(state: EditorState, desk: Desk): Work {
  return { ...desk.work, program: tidied(state.doc.toString()), input: "" };
}

/** A `doc` is paragraphs and fenced code. */
function explanation({ heading, doc }: About): HTMLElement {
  const blocks = doc.split(/```(?:grid)?\n?/).flatMap((part, index): HTMLElement[] => {
    if (index % 2) return [h("pre", {}, part.trimEnd())];
    return part.split("\n\n").flatMap((text) => (text.trim() ? [h("p", {}, ...prose(text.trim()))] : []));
  });
  return h("div.explanation", {}, h("pre.heading", {}, heading), ...blocks);
}

export function answers(desk: Desk): Extension {
  const hover = hoverTooltip(async ({ state }, at) => {
    const found = await desk.engine.ask("hover", { work: programIn(state, desk), at }).catch(toFailure);
    if (!found || found instanceof Error) return null;
    return { pos: found.from, end: found.to, above: true, create: () => ({ dom: explanation(found.about) }) };
  });

  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_]*|[^.\d]\.|extends "/u)) return null;
    const question = { work: programIn(context.state, desk), at: context.pos };
    const found = await desk.engine.ask("complete", question).catch(toFailure);
    if (found instanceof Error) return null;
    const options = found.offers.map((about, index) => ({
      label: about.name,
      type: about.role,
      // The nearest come first.
      boost: -index / found.offers.length,
      info: about.doc || about.heading !== about.name ? () => explanation(about) : undefined,
    }));
    return { from: found.from, options, validFor: /^[\p{L}\d_]*$/u };
  };
  return [
    hover,
    autocompletion({ override: [complete], icons: false, optionClass: ({ type }) => `is-${type}` }),
  ];
}
