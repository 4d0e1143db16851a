import { Engine, type Failure, Stopped, toFailure } from "./engine/engine.ts";
import type { Outline } from "./engine/protocol.ts";
import { type Origin, originOf, successorOf } from "./levels.ts";
import * as shelf from "./shelf.ts";
import { coalesced, debounced, Signal } from "./signal.ts";
import { blankWork, type Work } from "./work.ts";

/** Smaller work is saved at every key. */
const LARGE = 100_000;

export type Keeping = "untouched" | "saved" | "copied" | "savedWithoutInput" | "unsaved";

/** The work in hand. It goes on the shelf at its first change, so only looking at something keeps nothing. */
export class Desk {
  work: Work = blankWork();
  painting: shelf.Painting | null = null;
  /** That of the last version without errors. */
  outline: Outline | null = null;
  /** Why the present version has no outline. */
  failure: Failure | null = null;
  slot: shelf.Slot | null = null;

  /** Answers the editors, and whatever else needs no state in a worker. */
  readonly engine = new Engine();
  readonly opened = new Signal();
  readonly changed = new Signal();
  /** The outline or the failure is now that of the present work. */
  readonly checked = new Signal();
  readonly kept = new Signal<Keeping>();

  #checkedWork: Work | null = null;
  #origin: Origin | null = null;
  #isUnsaved = false;
  #keeping: Keeping = "untouched";

  constructor() {
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("beforeunload", (event) => {
      this.#save();
      if (this.isAtRisk) event.preventDefault();
    });
  }

  get title(): string {
    return this.outline?.title ?? "Untitled";
  }

  get isChecked(): boolean {
    return this.#checkedWork === this.work;
  }

  /** Whether there are changes that the browser would not store. */
  get isAtRisk(): boolean {
    return this.#keeping === "unsaved" || this.#keeping === "savedWithoutInput";
  }

  open(work: Work, stored: shelf.Stored | null = null): void {
    this.#save();
    [this.work, this.painting, this.slot] = [work, stored?.painting ?? null, stored];
    [this.outline, this.failure, this.#origin] = [null, null, null];
    if (this.engine.isSlow) this.engine.stop();
    this.#keep(stored ? "saved" : "untouched");
    this.opened.emit();
    void this.check();
  }

  /** A change that `isEdit` is the user's own writing. Any other only follows what they look at. */
  change(part: Partial<Work>, isEdit = true): void {
    this.work = { ...this.work, ...part };
    if (isEdit || this.slot) this.touch();
    this.changed.emit();
    this.#checkSoon();
  }

  paint(painting: shelf.Painting | null): void {
    this.painting = painting;
    this.touch();
  }

  /** Puts the work on the shelf. */
  touch(): void {
    this.#isUnsaved = true;
    if (this.work.program.length + this.work.input.length < LARGE) this.#save();
    else this.#saveSoon();
  }

  /** The work's item has been deleted. */
  forget(): void {
    [this.slot, this.#isUnsaved] = [null, false];
    this.#keep("untouched");
  }

  readonly check = coalesced(async () => {
    const [work, title] = [this.work, this.title];
    if (this.isChecked) return;
    const outcome = await this.engine.ask("outline", { work }).catch(toFailure);
    if (work !== this.work) return;
    if (!(outcome instanceof Error) && this.#followOrigin(outcome)) return;
    this.failure = outcome instanceof Error ? outcome : null;
    if (!(outcome instanceof Error)) this.outline = outcome;
    if (!(outcome instanceof Stopped)) this.#checkedWork = work;
    // Opening must not count as a save, or a second tab would make the first work on a copy.
    if (this.title !== title && this.#hasSaved) this.touch();
    this.checked.emit();
  });

  /** An input that was taken from the program changes with it. Gives whether it has. */
  #followOrigin(outline: Outline): boolean {
    const [old, now] = [this.#origin, originOf(this.work, outline)];
    const isOrphan = old !== null && now === null && old.input === this.work.input;
    const input = isOrphan ? successorOf(old, outline) : null;
    if (!isOrphan) this.#origin = now;
    if (input === null || input === this.work.input) return false;
    this.change({ input }, false);
    this.#origin = originOf(this.work, outline);
    return true;
  }

  #hasSaved = false;
  readonly #checkSoon = debounced(200, () => void this.check());
  readonly #saveSoon = debounced(300, () => this.#save());

  #save(): void {
    if (!this.#isUnsaved) return;
    this.#isUnsaved = false;
    const title = this.outline ? this.title : ((this.slot && shelf.load(this.slot.id)?.title) ?? this.title);
    for (const work of [this.work, { ...this.work, input: "" }]) {
      try {
        const slot = shelf.save(this.slot, { title, work, painting: this.painting });
        const isCopy = this.slot !== null && slot.id !== this.slot.id;
        this.slot = slot;
        this.#keep(work !== this.work ? "savedWithoutInput" : isCopy ? "copied" : "saved");
        this.#hasSaved = true;
        return;
      } catch {
        // The storage is full, or closed to this page.
      }
    }
    this.#keep("unsaved");
  }

  #keep(keeping: Keeping): void {
    [this.#keeping, this.#hasSaved] = [keeping, false];
    this.kept.emit(keeping);
  }
}
