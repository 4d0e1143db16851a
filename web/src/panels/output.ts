import { type Child, fill, h } from "../dom.ts";

/** What a run prints, and how it went. */
export class Output {
  readonly #log = h("div.log", { role: "log", ariaLabel: "Output", tabIndex: 0 });
  readonly #status = h("span.status", { role: "status" });
  /** It changes too often to be read aloud. */
  readonly #progress = h("span.progress", { ariaHidden: "true" });
  readonly element = h(
    "section.output",
    {},
    h("div.bar", {}, h("h2", {}, "Output"), this.#progress, this.#status),
    this.#log,
  );

  clear(): void {
    fill(this.#log);
    this.say("");
  }

  print(text: string): void {
    const last = this.#log.lastElementChild;
    // Text that goes on in a block of its own spares laying out again all that is above.
    const isOpen = last?.className === "printed" && !last.lastChild?.textContent?.endsWith("\n");
    this.#atTheEnd(() => (isOpen ? last.append(text) : this.#log.append(h("pre.printed", {}, text))));
  }

  /** Adds a block, and leaves the view where it is. */
  append(block: HTMLElement): void {
    this.#log.append(block);
  }

  /** Adds blocks, and scrolls to the first. */
  add(...blocks: Child[]): void {
    const nodes = blocks.filter((block) => block instanceof Element);
    this.#log.append(...nodes);
    const first = nodes[0];
    if (first instanceof HTMLElement) this.#log.scrollTop = first.offsetTop - 8;
  }

  say(status: string, tone: "note" | "good" | "bad" | "busy" = "note"): void {
    fill(this.#status, status);
    fill(this.#progress);
    this.#status.dataset.tone = tone;
    this.#log.ariaBusy = String(tone === "busy");
  }

  showProgress(progress: string): void {
    fill(this.#progress, progress);
  }

  /** A long output is followed as it comes, unless the user has scrolled back. */
  #atTheEnd(change: () => void): void {
    const { scrollTop, scrollHeight, clientHeight, childElementCount } = this.#log;
    const follows = childElementCount > 0 && scrollTop + clientHeight >= scrollHeight - 4;
    change();
    if (follows) this.#log.scrollTop = this.#log.scrollHeight;
  }
}
