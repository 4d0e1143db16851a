import type { Desk } from "./desk.ts";
import { alert } from "./dialogs/dialog.ts";
import { sentence } from "./dom.ts";
import { Refusal, toFailure } from "./engine/engine.ts";
import { exportedLink } from "./files.ts";
import { LinkError, readLink } from "./link.ts";
import * as shelf from "./shelf.ts";
import welcome from "./welcome.grid?raw";
import { blankWork, readWork, type Work } from "./work.ts";

/** What a newcomer sees, with its first level as the input. */
export const WELCOME: Work = {
  ...blankWork(),
  program: welcome,
  input: (welcome.split('"""')[1] ?? "").replace(/^ {4}/gm, "").trim(),
};

/** What an entry of the history remembers beside its address: an item of the shelf, or untouched work. */
interface State {
  id?: string;
  work?: Work;
}

/**
 * Keeps the address bar and the desk in step, so that reloading and going back lead where they should.
 * A link stays in the bar until its work is changed, and from then on the entry names that work's item.
 */
export class Address {
  /** Whether the work in hand came by a link that opens into play. */
  isPlayOnly = false;
  readonly #desk: Desk;
  #visit = 0;

  constructor(desk: Desk) {
    this.#desk = desk;
    addEventListener("popstate", () => void this.follow());
    desk.kept.on((keeping) => {
      const id = desk.slot?.id;
      if (keeping === "untouched" || id === undefined) return;
      if (history.state?.id !== id || location.hash) history.replaceState({ id }, "", bare());
    });
  }

  /** Opens what the address names: a link, or else this tab's work, the latest work, or the welcome. */
  async follow(): Promise<void> {
    const [visit, state] = [++this.#visit, (history.state ?? {}) as State];
    const [own, untouched] = [state.id ? shelf.load(state.id) : null, readWork(state.work)];
    const linked = await this.#linked(
      location.hash.slice(1) || (own || untouched ? "" : (exportedLink ?? "")),
    );
    if (visit !== this.#visit) return;
    const stored = linked || untouched ? null : (own ?? shelf.list()[0] ?? null);
    this.isPlayOnly = linked?.playOnly ?? false;
    this.#desk.open(linked?.work ?? untouched ?? stored?.work ?? WELCOME, stored);
  }

  goTo(fragment: string): void {
    history.pushState(null, "", `#${fragment}`);
    void this.follow();
  }

  open(work: Work, stored: shelf.Stored | null = null): void {
    this.#visit++;
    this.isPlayOnly = false;
    history.pushState(stored ? { id: stored.id } : { work }, "", bare());
    this.#desk.open(work, stored);
  }

  /** From a link that only plays to the same work in the editor. */
  leavePlay(): void {
    this.isPlayOnly = false;
    const fields = location.hash
      .slice(1)
      .split("&")
      .filter((field) => field && field !== "play");
    if (fields.length > 0) history.pushState(null, "", `#${fields.join("&")}`);
    else history.pushState({ work: this.#desk.work }, "", bare());
  }

  async #linked(fragment: string): Promise<{ work: Work; playOnly: boolean } | null> {
    try {
      const link = await readLink(fragment);
      if (!link || "work" in link) return link;
      const example = await this.#desk.engine.ask("example", { name: link.example }).catch(toFailure);
      if (!(example instanceof Error)) return { ...link, work: { ...blankWork(), ...example } };
      const help = example instanceof Refusal ? example.diagnostics[0]?.help : null;
      const advice = help?.startsWith("did you mean") ? sentence(help) : "Examples shows them all.";
      throw new LinkError(`${sentence(example.message.slice(0, 200))}. ${advice}`);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      alert("This link cannot be opened", error.message);
      return null;
    }
  }
}

const bare = () => location.href.split("#")[0];
