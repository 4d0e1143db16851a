import { Board, putPixels } from "../board.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h, prose, refill, sentence } from "../dom.ts";
import { Engine, Refusal, Stopped, toFailure } from "../engine/engine.ts";
import type { Kit, News, Pair, Touch } from "../engine/protocol.ts";
import { withOneLevel } from "../levels.ts";
import { line, painted, resized } from "../painting.ts";
import type { Painting } from "../shelf.ts";
import { coalesced, debounced, Signal } from "../signal.ts";
import { verdictOf } from "../tasks.ts";
import { tidied, type Work } from "../work.ts";
import { reports } from "./reports.ts";

const SWATCH = 30;
const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Paints a level with the program's own cells and pieces, and has it solved after every stroke. */
export class PaintPanel {
  readonly element: HTMLElement;
  readonly engine = new Engine();
  /** The painting has become a level, which begins at this line. */
  readonly added = new Signal<{ title: string; line: number }>();
  readonly #judge = new Engine();
  readonly #desk: Desk;
  readonly #board = new Board(
    this.engine,
    "The level being painted: arrows move, and Enter paints",
    "application",
  );
  readonly #cover = h("div.cover");
  readonly #brushes = h("div.brushes", { role: "group", ariaLabel: "Brushes" });
  readonly #verdict = h("p.message", { role: "status", ariaLabel: "Verdict" });
  readonly #size = (["Width", "Height"] as const).map((ariaLabel) =>
    h("input", { type: "number", min: "1", ariaLabel }),
  );
  readonly #title = h("input", { type: "text", ariaLabel: "Title of the level", placeholder: "My level" });
  readonly #tools: HTMLFieldSetElement;

  /** The work that the studio was opened with. */
  #work: Work | null = null;
  #kit: Kit | null = null;
  #past: Painting[] = [];
  #brush = "";
  /** The keyboard's cursor, once a key has been used. */
  #cursor: Pair | null = null;
  /** The last cell of the stroke in hand, and what it paints. */
  #stroke: { at: Pair | null; cell: string } | null = null;
  /** The painting as an input, and the input that the verdict is of. */
  #input = "";
  #judged: string | null = null;

  constructor(desk: Desk) {
    this.#desk = desk;
    const quiet = "quiet";
    this.#tools = h(
      "fieldset.console",
      { ariaLabel: "Painting tools" },
      this.#verdict,
      this.#brushes,
      h(
        "div.commands",
        {},
        h("span.size", {}, this.#size[0], "×", this.#size[1]),
        button("Undo", () => this.#undo(), { icon: "undo", style: quiet }),
        button("Clear", () => this.#change(this.#rows.map((row) => row.map(() => this.#blank))), {
          icon: "trash",
          style: quiet,
        }),
        button("Reset", () => this.#kit && this.#change(this.#kit.rows), {
          icon: "restart",
          style: quiet,
          tip: "Start again from the level in the input",
        }),
      ),
      h(
        "form.commands",
        {
          onsubmit: (event: Event) => {
            event.preventDefault();
            void this.#add();
          },
        },
        this.#title,
        h("button.primary", { type: "submit" }, "Add as a level"),
      ),
    );
    this.element = h(
      "section.panel.paint",
      {},
      h("div.screen", {}, this.#board.element, this.#cover),
      this.#tools,
    );
    this.#board.onTouch = (touch) => void this.#touch(touch);
    this.#board.canvas.onkeydown = (event) => this.#hearKey(event);
    for (const field of this.#size) field.onchange = () => this.#resize();
    this.engine.lost.on(() => {
      this.#work = null;
    });
    desk.opened.on(() => {
      this.rest();
      [this.#work, this.#kit, this.#past, this.#cursor] = [null, null, [], null];
      this.#board.clear();
    });
  }

  focus(): void {
    this.#board.canvas.focus({ preventScroll: true });
  }

  /** Out of sight, it must not go on searching. */
  rest(): void {
    if (this.#judge.isBusy) this.#judge.stop();
  }

  /** Brings the brushes and the verdict up to date with the desk. */
  readonly follow = coalesced(async () => {
    const { work, failure } = this.#desk;
    if (work === this.#work) return this.#judgeSoon();
    const kit = failure ?? (await this.engine.ask("studio", { work }).catch(toFailure));
    this.#tools.hidden = kit instanceof Error;
    fill(this.#cover, ...(kit instanceof Error ? reports(kit) : []));
    if (kit instanceof Error) return;
    [this.#work, this.#kit, this.#judged] = [work, kit, null];
    const first =
      kit.brushes.find(({ cell }) => cell === "#") ?? kit.brushes.find(({ cell }) => cell !== this.#blank);
    if (!kit.brushes.some(({ cell }) => cell === this.#brush)) this.#brush = first?.cell ?? "";
    for (const field of this.#size) field.max = `${kit.longestSide}`;
    refill(
      this.#brushes,
      ...kit.brushes.map((brush) => this.#brushButton(brush)),
      kit.takesAnyCell && this.#otherBrush(kit),
    );
    await this.#show();
  });

  get #rows(): Painting {
    return this.#desk.painting ?? this.#kit?.rows ?? [[" "]];
  }

  /** The cell that erases: the commonest of those that usually mean nothing. */
  get #blank(): string {
    const cells = this.#kit?.rows.flat() ?? [];
    const uses = (blank: string) => cells.filter((cell) => cell === blank).length;
    const all = this.#kit?.brushes.map(({ cell }) => cell) ?? [];
    const blanks = (this.#kit?.isOfInts ? ["0"] : [" ", ".", "_"]).filter((cell) => all.includes(cell));
    return blanks.sort((one, other) => uses(other) - uses(one))[0] ?? all[0] ?? " ";
  }

  #brushButton({ cell, piece }: Kit["brushes"][number]): HTMLElement {
    const [swatch, symbol] = [h("canvas"), cell === " " ? "space" : cell];
    const largestCell = SWATCH * devicePixelRatio;
    const viewport = { width: 2 * largestCell, height: 2 * largestCell, largestCell, camera: null };
    this.engine
      .askForBytes("brush", { cell, viewport })
      .then(({ value, bytes }) => putPixels(swatch, value.size, bytes), toFailure);
    const label = piece ? `${piece} ${symbol}` : symbol;
    const onclick = () => this.#pick(cell);
    const ariaPressed = String(cell === this.#brush);
    return h(
      "button.brush",
      { type: "button", value: cell, onclick, ariaPressed },
      h("span.swatch", {}, swatch),
      label,
    );
  }

  #otherBrush({ isOfInts }: Kit): HTMLElement {
    const field = h("input.other", {
      type: isOfInts ? "number" : "text",
      ariaLabel: "Another cell",
      placeholder: "other",
    });
    field.oninput = field.onfocus = () => {
      if (!isOfInts) field.value = [...tidied(field.value)].at(-1) ?? "";
      if (field.value) this.#pick(field.value);
    };
    return field;
  }

  #pick(cell: string): void {
    this.#brush = cell;
    for (const brush of this.#brushes.querySelectorAll("button"))
      brush.ariaPressed = String(brush.value === cell);
  }

  async #touch(touch: Touch): Promise<void> {
    if (!this.#work) await this.follow();
    const at = await this.engine.ask("cellAt", { at: touch.at }).catch(toFailure);
    if (at instanceof Error) return;
    if (touch.kind === "press") {
      [this.#stroke, this.#cursor] = [{ at, cell: touch.other ? this.#blank : this.#brush }, null];
      this.#past.push(this.#rows);
    }
    const stroke = this.#stroke;
    if (!stroke) return;
    const rows = at ? painted(this.#rows, line(stroke.at ?? at, at), stroke.cell) : this.#rows;
    stroke.at = at;
    if (rows !== this.#rows) this.#put(rows);
    if (touch.kind !== "release") return;
    if (this.#past.at(-1) === this.#rows) this.#past.pop();
    this.#stroke = null;
  }

  #hearKey(event: KeyboardEvent): void {
    const [{ key }, rows, [x, y]] = [event, this.#rows, this.#cursor ?? [0, 0]];
    const way = Object.hasOwn(ARROWS, key) ? ARROWS[key] : undefined;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      this.#undo();
    } else if (way) {
      const next: Pair = this.#cursor ? [x + way[0], y + way[1]] : [x, y];
      if (rows[next[1]]?.[next[0]] !== undefined) this.#cursor = next;
      void this.#show().then(() => this.#board.follow());
    } else {
      const own = this.#kit?.brushes.find(({ cell }) => cell === key)?.cell;
      const erases = key === "Backspace" || key === "Delete";
      const cell = key === "Enter" || key === " " ? this.#brush : erases ? this.#blank : own;
      if (cell === undefined) return;
      this.#cursor = [x, y];
      this.#change(painted(rows, [[x, y]], cell));
    }
    event.preventDefault();
  }

  #resize(): void {
    const side = (field: HTMLInputElement) =>
      Math.min(Math.max(Math.round(field.valueAsNumber) || 1, 1), Number(field.max));
    const [width = 1, height = 1] = this.#size.map(side);
    this.#cursor = null;
    this.#change(resized(this.#rows, width, height, this.#blank));
  }

  #change(rows: Painting): void {
    if (rows !== this.#rows) this.#past.push(this.#rows);
    this.#put(rows);
  }

  #undo(): void {
    const rows = this.#past.pop();
    if (rows) this.#put(rows);
  }

  #put(rows: Painting): void {
    this.#desk.paint(rows);
    void this.#show();
  }

  readonly #show = coalesced(async () => {
    const rows = this.#rows;
    [rows[0]?.length, rows.length].forEach((side, index) => {
      Object.assign(this.#size[index] ?? {}, { value: `${side}` });
    });
    const input = await this.engine.ask("paint", { rows, cursor: this.#cursor }).catch(toFailure);
    if (input instanceof Error) return this.#say("bad", input.message);
    if (input !== this.#input) this.#say("busy", "checking…");
    this.#input = input;
    this.#judgeSoon();
    await this.#board.show();
  });

  readonly #judgeSoon = debounced(60, async () => {
    const [input, { work, outline }] = [this.#input, this.#desk];
    if (input === this.#judged || !this.element.checkVisibility()) return;
    this.#judged = input;
    if (!outline?.canSolve)
      return this.#say("note", "there is nothing to solve, since the program has no `win when`");
    this.#judge.clear();
    const onNews = ({ progress }: News) =>
      this.#judge.isSlow && this.#say("busy", `searching… ${progress ?? ""}`);
    const question = { work: { ...work, ...withOneLevel(work, input) } };
    const solved = await this.#judge.ask("solve", question, { onNews }).catch(toFailure);
    if (this.#judge.isBusy) return;
    if (solved instanceof Stopped) {
      this.#judged = null;
      this.#say("note", "the search was stopped", button("Search again", this.#judgeSoon));
    } else if (input !== this.#input) {
      this.#judged = null;
    } else if (solved instanceof Error) {
      const isLimit = !(solved instanceof Refusal) || solved.message.includes("limit");
      this.#say("bad", `${isLimit ? "no verdict" : "not a level yet"}: ${solved.message}`);
    } else {
      const [verdict, tone] = verdictOf(solved);
      this.#say(tone, solved.kind === "filling" && solved.remark ? solved.remark.message : verdict);
    }
  });

  #say(tone: string, text: string, more?: Child): void {
    this.#verdict.dataset.tone = tone;
    fill(this.#verdict, h("span", {}, ...prose(sentence(text))), more);
  }

  async #add(): Promise<void> {
    await this.#show();
    const [{ work }, input] = [this.#desk, this.#input];
    const title = tidied(this.#title.value).trim() || this.#title.placeholder;
    const added = await this.engine.ask("addLevel", { work, title, input }).catch(toFailure);
    if (added instanceof Error) return this.#say("bad", added.message);
    if (work !== this.#desk.work) return;
    this.#title.value = "";
    this.#desk.change({ program: added.program, ...withOneLevel(work, input) });
    this.added.emit(added);
  }
}
