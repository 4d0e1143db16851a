import { Board } from "../board.ts";
import { button, type Child, fill, h, icon, pause, prefersStillness } from "../dom.ts";
import { type Engine, type Failure, Stopped, toFailure } from "../engine/engine.ts";
import type { Diagnostic, Place } from "../engine/protocol.ts";
import { coalesced, Signal } from "../signal.ts";

/** Steps a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000];
/** A film starts at the speed at which it lasts about so many seconds. */
const WANTED_TIME = 5;

/** The steps of a run or a solution, with the controls of a video player. */
export class WatchPanel {
  readonly element: HTMLElement;
  /** The program has failed at a step that is only now being looked at. */
  readonly failed = new Signal<Failure | Diagnostic>();
  readonly #engine: Engine;
  readonly #board: Board;
  readonly #cover = h("div.cover");
  readonly #toggle = button("Play", () => this.#setPlaying(!this.#isPlaying), { style: "bare round" });
  readonly #slider = h("input", { type: "range", min: "0", ariaLabel: "Step" });
  readonly #counter = h("span.counter");
  readonly #speed = h(
    "select",
    { ariaLabel: "Speed" },
    ...SPEEDS.map((it) => h("option", { value: `${it}` }, `${it}/s`)),
  );
  readonly #controls: HTMLFieldSetElement;
  #place: Place | null = null;
  #wanted: number | null = 0;
  #isPlaying = false;
  #performance = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#board = new Board(engine, "The board, step by step", "img");
    const go = (step: () => number | null) => () => {
      this.#setPlaying(false);
      void this.#seek(step());
    };
    const now = () => this.#wanted ?? this.#place?.reached ?? 0;
    const [back, on] = [
      go(() => Math.max(now() - 1, 0)),
      go(() => (this.#wanted === null ? null : now() + 1)),
    ];
    this.#slider.oninput = go(() => this.#slider.valueAsNumber);
    this.#controls = h(
      "fieldset.transport",
      { ariaLabel: "Playback" },
      button(
        "To the start",
        go(() => 0),
        { icon: "first", style: "bare quiet" },
      ),
      button("Step back", back, { icon: "previous", style: "bare quiet" }),
      this.#toggle,
      button("Step forward", on, { icon: "next", style: "bare quiet" }),
      button(
        "To the end",
        go(() => null),
        { icon: "last", style: "bare quiet" },
      ),
      this.#slider,
      this.#counter,
      this.#speed,
    );
    const faster = (by: number) => () => {
      this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + by, 0), SPEEDS.length - 1);
    };
    const keys = new Map<string, () => void>([
      [" ", () => this.#toggle.click()],
      ["Enter", on],
      [".", on],
      [",", back],
      ["r", go(() => 0)],
      ["+", faster(1)],
      ["-", faster(-1)],
      ["ArrowLeft", () => this.#board.pan([-1, 0])],
      ["ArrowRight", () => this.#board.pan([1, 0])],
      ["ArrowUp", () => this.#board.pan([0, -1])],
      ["ArrowDown", () => this.#board.pan([0, 1])],
    ]);
    this.#board.canvas.onkeydown = (event) => {
      const action = event.ctrlKey || event.metaKey ? undefined : keys.get(event.key);
      if (action) event.preventDefault();
      action?.();
    };
    this.element = h(
      "section.panel",
      {},
      h("div.screen", {}, this.#board.element, this.#cover),
      this.#controls,
    );
    engine.lost.on(() => this.#moveTo(null));
    this.#moveTo(null);
  }

  get hasFilm(): boolean {
    return this.#place !== null;
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  focus(): void {
    this.#board.canvas.focus();
  }

  pause(): void {
    this.#setPlaying(false);
  }

  /** Puts words in the place of the board. */
  cover(...words: Child[]): void {
    this.#moveTo(null);
    this.#board.clear();
    fill(this.#cover, ...words);
  }

  /** Shows a new film. One of a known length `starts` playing, and of a longer one the end shows. */
  async load(place: Place, starts: boolean): Promise<void> {
    this.#setPlaying(false);
    fill(this.#cover);
    this.#board.reset();
    this.#moveTo(place);
    const wanted = place.isWhole ? place.reached / WANTED_TIME : 20;
    this.#speed.value = String(SPEEDS.find((speed) => speed >= Math.max(wanted, 5)) ?? SPEEDS.at(-1));
    const showsEnd = starts && place.hasEnd && (!place.isWhole || prefersStillness());
    await this.#seek(showsEnd ? null : 0);
    if (starts && !showsEnd && !prefersStillness() && this.#place?.reached) this.#setPlaying(true);
  }

  get #isAtTheEnd(): boolean {
    const place = this.#place;
    return !place || place.step === null || (place.isWhole && place.step >= place.reached);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying && this.#place !== null;
    const label = this.#isPlaying ? "Pause" : "Play";
    this.#toggle.title = label;
    fill(this.#toggle, icon(this.#isPlaying ? "pause" : "play"), h("span.label", {}, label));
    const performance = ++this.#performance;
    if (this.#isPlaying) void this.#play(() => performance === this.#performance);
  }

  async #play(goesOn: () => boolean): Promise<void> {
    if (this.#isAtTheEnd) await this.#seek(0);
    let [due, then] = [0, performance.now()];
    while (goesOn() && !this.#isAtTheEnd) {
      await Promise.race([new Promise(requestAnimationFrame), pause(250)]);
      const now = performance.now();
      // A film that falls behind does not hurry to catch up.
      [due, then] = [due + (Math.min(now - then, 100) / 1000) * Number(this.#speed.value), now];
      if (due < 1 || !goesOn()) continue;
      await this.#seek((this.#place?.step ?? 0) + Math.floor(due));
      due %= 1;
    }
    if (goesOn()) this.#setPlaying(false);
  }

  #seek(step: number | null): Promise<void> {
    this.#wanted = step;
    return this.#catchUp();
  }

  readonly #catchUp = coalesced(async () => {
    if (!this.#place) return;
    const step = this.#wanted;
    const onNews = ({ warning }: { warning?: Diagnostic }) => warning && this.failed.emit(warning);
    const place = await this.#engine.ask("seek", { step }, { onNews }).catch(toFailure);
    if (place instanceof Error) {
      if (place instanceof Stopped) return;
      this.#setPlaying(false);
      this.failed.emit(place);
    } else if (this.#place) {
      if (this.#wanted === step) this.#wanted = place.step;
      this.#moveTo(place);
      await this.#board.show();
    }
  });

  #moveTo(place: Place | null): void {
    this.#place = place;
    this.#controls.disabled = place === null;
    if (!place) this.#setPlaying(false);
    const { step = 0, reached = 0, isWhole = true } = place ?? {};
    Object.assign(this.#slider, { max: `${reached}`, value: `${step ?? reached}` });
    const all = `${reached.toLocaleString("en")}${isWhole ? "" : "+"}`;
    fill(this.#counter, place && (step === null ? "the end" : `${step.toLocaleString("en")} / ${all}`));
  }
}
