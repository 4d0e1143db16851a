// Makes the module `virtual:manual` from docs/: each page as HTML, with its examples ready to open.

import { existsSync, readFileSync } from "node:fs";
import { Marked, type Tokens } from "marked";
import type { Plugin } from "vite";
import type { ManualPage } from "../src/manual-page.ts";
import { blankWork, type Work } from "../src/work.ts";

const PAGES = "tutorial playground recipes language logic builtins playing solver files limits".split(" ");

/** The lines of a `grid example` that are no statements, as in tests/outside/manual. */
const DECLARATION = /^(board =|piece |legend |var |move |win |rule |fn |fill )/;

const ABOUT_COMMANDS = `<p class="remark">A line that begins with <code>$ grid</code> is for a terminal.
Here Run, Solve, Test and Play do the same, and <a href="#manual" data-page="playground">The playground</a>
tells how.</p>`;

const path = (name: string) => new URL(`../../docs/${name}.md`, import.meta.url);

const escaped = (text: string) => text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);

/** A `grid example` ends in an expression, and comments that say what it prints as. */
function programOf(example: string): string {
  const lines = example.split("\n").filter((line) => !line.startsWith("//"));
  const last = lines.pop() ?? "";
  const statements = lines.filter((line) => !DECLARATION.test(line));
  const body = [...statements, last.startsWith("print(") ? last : `print(${last})`];
  const main = `main {\n${body.map((line) => `    ${line}\n`).join("")}}\n`;
  return [lines.filter((line) => DECLARATION.test(line)).join("\n"), main].filter(Boolean).join("\n\n");
}

/** The input that the page's commands first give to the program that it has saved as `name`. */
function inputOf(name: string, markdown: string, files: Map<string, string>): string {
  for (const [, program, rest = ""] of markdown.matchAll(/^\$ grid (?:run|solve) (\S+)(.*)/gm)) {
    if (program !== name) continue;
    const typed = /-i (?:"([^"]*)"|'([^']*)'|(\S+))/.exec(rest);
    const input = typed ? (typed[1] ?? typed[2] ?? typed[3]) : files.get(rest.trim().split(" ")[0] ?? "");
    if (input !== undefined) return input;
  }
  return "";
}

function basesOf(program: string, files: Map<string, string>): Record<string, string> {
  const name = /^extends "(?:\.\/)?(.+\.grid)"/m.exec(program)?.[1] ?? "";
  const base = files.get(name);
  return base === undefined ? {} : { [name]: base, ...basesOf(base, files) };
}

function convert(name: string, names: string[]): ManualPage {
  const markdown = readFileSync(path(name), "utf8");
  const saved = [...markdown.matchAll(/^```(?:grid|text) (\S+\.\w+)\n([\s\S]*?)^```/gm)];
  const files = new Map(saved.map(([, file = "", text = ""]) => [file, text]));
  const page: ManualPage = { name, title: name, html: "", sections: [], examples: [] };

  const exampleOf = ({ text, lang = "" }: Tokens.Code): Work | null => {
    const [language, kind = ""] = lang.split(" ");
    if (language !== "grid" || kind === "fragment") return null;
    const program = kind === "example" ? programOf(text) : `${text}\n`;
    return { ...blankWork(), program, input: inputOf(kind, markdown, files), bases: basesOf(program, files) };
  };
  const marked = new Marked().use({
    renderer: {
      code(block) {
        const [example, isGrid] = [exampleOf(block), block.lang?.startsWith("grid")];
        const number = example ? ` data-example="${page.examples.push(example) - 1}"` : "";
        return `<figure${number}><pre tabindex="0"${isGrid ? ' class="grid"' : ""}>${escaped(block.text)}</pre></figure>`;
      },
      heading({ tokens, text, depth }) {
        const title = text.replaceAll("`", "");
        const anchor = title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        if (depth === 1) page.title = title;
        if (depth === 2) page.sections.push({ title, anchor });
        const heading = `<h${depth + 1} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
        return depth === 1 && markdown.includes("\n$ grid ") ? heading + ABOUT_COMMANDS : heading;
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const example = /programs\/(.+)\.grid$/.exec(href)?.[1];
        if (example) return `<a href="#example=${example}">${text}</a>`;
        const [file = "", anchor = ""] = href.split("#");
        const target = file.replace(/\.md$/, "") || name;
        return names.includes(target)
          ? `<a href="#manual" data-page="${target}" data-to="${anchor}">${text}</a>`
          : text;
      },
      image: () => "",
      html: ({ text }) => (text.startsWith("<img") ? "" : text),
    },
  });
  page.html = marked.parse(markdown, { async: false });
  return page;
}

export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (id === "virtual:manual" ? "\0manual" : null),
    load(id) {
      if (id !== "\0manual") return null;
      const names = PAGES.filter((name) => existsSync(path(name)));
      return `export default ${JSON.stringify(names.map((name) => convert(name, names)))}`;
    },
  };
}
