import pages from "virtual:manual";
import { button, type Child, fill, h } from "../dom.ts";
import { type Engine, toFailure } from "../engine/engine.ts";
import type { ManualPage } from "../manual-page.ts";
import { Signal } from "../signal.ts";
import { blankWork, type Work } from "../work.ts";

/** The tutorial and the reference. */
export class ManualPanel {
  readonly element: HTMLElement;
  readonly exampleWanted = new Signal<Work>();
  readonly #engine: Engine;
  readonly #pages = h(
    "select",
    { ariaLabel: "Page" },
    ...pages.map(({ name, title }) => h("option", { value: name }, title)),
  );
  readonly #sections = h("select", { ariaLabel: "Section" });
  readonly #text = h("article.manual", { tabIndex: 0 });
  /** Code is coloured as it comes into sight. */
  readonly #sight = new IntersectionObserver((blocks) => {
    for (const { target, isIntersecting } of blocks) if (isIntersecting) void this.#colour(target);
  });
  #page: ManualPage | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.element = h("section.panel", {}, h("div.bar", {}, this.#pages, this.#sections), this.#text);
    this.#pages.onchange = () => this.#turnTo(this.#pages.value);
    this.#sections.onchange = () => this.#turnTo(this.#pages.value, this.#sections.value);
    this.#text.onclick = (event) => {
      const { page, to } = (event.target as Element).closest("a")?.dataset ?? {};
      if (page === undefined) return;
      event.preventDefault();
      this.#turnTo(page, to);
    };
  }

  focus(): void {
    this.#text.focus({ preventScroll: true });
  }

  follow(): void {
    if (!this.#page) this.#turnTo(this.#pages.value);
  }

  #turnTo(name: string, anchor = ""): void {
    const page = pages.find((it) => it.name === name);
    if (page && page !== this.#page) this.#load(page);
    const heading = [...this.#text.querySelectorAll<HTMLElement>("[data-anchor]")].find(
      (it) => it.dataset.anchor === anchor,
    );
    this.#text.scrollTop = heading ? heading.offsetTop - 12 : 0;
    this.#sections.value = page?.sections.some((it) => it.anchor === anchor) ? anchor : "";
  }

  #load(page: ManualPage): void {
    [this.#page, this.#pages.value] = [page, page.name];
    const sections = page.sections.map(({ title, anchor }) => h("option", { value: anchor }, title));
    fill(this.#sections, h("option", { value: "" }, "Go to…"), ...sections);
    this.#sight.disconnect();
    // The only markup that the page takes in, and it is made from docs/ when the page is built.
    this.#text.innerHTML = page.html;
    for (const block of this.#text.querySelectorAll("pre.grid")) this.#sight.observe(block);
    for (const figure of this.#text.querySelectorAll<HTMLElement>("[data-example]")) {
      const work = page.examples[Number(figure.dataset.example)];
      if (work)
        figure.append(button("Open in the editor", () => this.exampleWanted.emit(work), { icon: "code" }));
    }
  }

  /** A block that is only a part of its example is coloured as the body of a `main`. */
  async #colour(block: Element): Promise<void> {
    this.#sight.unobserve(block);
    const code = block.textContent ?? "";
    const example = this.#page?.examples[Number(block.parentElement?.dataset.example)];
    const before = !example || example.program.startsWith(code) ? "" : "main {\n";
    const work = { ...(example ?? blankWork()), program: before + code + (before && "\n}") };
    const found = await this.#engine.ask("analyse", { work }).catch(toFailure);
    if (found instanceof Error) return;
    const parts: Child[] = [];
    let end = 0;
    for (const [first, last, style] of found.highlights.filter(([from]) => from >= before.length)) {
      const [from, to] = [first - before.length, last - before.length];
      parts.push(code.slice(end, from), h(`span.is-${style}`, {}, code.slice(from, to)));
      end = to;
    }
    fill(block, ...parts, code.slice(end));
  }
}
