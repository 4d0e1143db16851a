import { Board } from "../board.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h, pause, prefersStillness, prose, refill, sentence } from "../dom.ts";
import { Engine, type Failure, Stopped, toFailure } from "../engine/engine.ts";
import type { Input, News, Page, Touch, Trail } from "../engine/protocol.ts";
import { levelOf, playsOwnLevels, withOneLevel } from "../levels.ts";
import type { Work } from "../work.ts";
import * as controls from "./controls.ts";
import { reports } from "./reports.ts";

/** How many milliseconds each step within a move shows. */
const GLIMPSE = 35;
/** A key that is held down is not remembered beyond so many moves. */
const MOST_WAITING = 2;
const NAMED_KEYS = /^(Arrow\w+|Enter|Escape|Backspace|Delete|Home|Page\w+|F1)$/;

/** Passes a player's keys and touches to the engine's game, and shows the pages that come back. */
export class PlayPanel {
  readonly element: HTMLElement;
  readonly engine = new Engine();
  readonly #desk: Desk;
  readonly #board = new Board(this.engine, "The game's board", "application");
  readonly #cover = h("div.cover");
  readonly #facts = h("p.facts");
  readonly #message = h("p.message", { role: "status", ariaLabel: "Game" });
  readonly #list = h("div.list", { role: "group", ariaLabel: "Choices" });
  readonly #moves = h("div.moves");
  readonly #commands = h("div.commands");
  readonly #help = h("p.help");

  /** What the game was opened with, but for its level. Null if there is no game. */
  #work: Work | null = null;
  #page: Page | null = null;
  #waiting: Input[] = [];
  #isAnswering = false;
  #isSeekingHint = false;
  #isOtherClick = false;
  #opening = 0;
  readonly #drawn = new Map<HTMLElement, string>();

  constructor(desk: Desk) {
    this.#desk = desk;
    this.element = h(
      "section.panel.play",
      { onkeydown: (event) => this.hearKey(event) },
      h("div.screen", {}, this.#facts, this.#board.element, this.#list, this.#cover),
      h("div.console", {}, this.#message, this.#moves, this.#commands, this.#help),
    );
    // A click on a button must not take the keys away from the board.
    this.element.onmousedown = (event) => {
      if (!(event.target as Element).closest(".console button, .list button")) return;
      event.preventDefault();
      this.focus();
    };
    desk.opened.on(() => {
      this.#opening++;
      this.engine.clear();
      [this.#work, this.#page, this.#waiting] = [null, null, []];
      this.#board.clear();
      this.#fail([]);
    });
  }

  focus(): void {
    this.#board.canvas.focus({ preventScroll: true });
  }

  /** Brings the game up to date with the desk. After a change of the rules, the moves made are made again. */
  async follow(): Promise<void> {
    const { work, outline, failure } = this.#desk;
    if (failure && this.#page && this.#work) {
      this.#say("note", "the program has an error, so this is the last version that had none");
      return;
    }
    if (failure || !outline) return this.#fail(failure ? reports(failure) : []);

    const isOwn = playsOwnLevels(work, outline);
    const wanted = { ...work, ...withOneLevel(work, isOwn ? "" : work.input) };
    const level = isOwn ? levelOf(work, outline) : Number(work.settings.level) || null;
    const [old, trail] = [this.#work, this.#page?.trail];
    const isSame = (...fields: (keyof Work)[]) =>
      fields.every(
        (it) => old?.[it] === wanted[it] || JSON.stringify(old?.[it]) === JSON.stringify(wanted[it]),
      );
    const isInPlace = trail && isSame("input", "settings", "seed") && (level ?? trail.level) === trail.level;
    if (isInPlace && isSame("program", "bases")) return this.#page ? this.#render(this.#page) : undefined;
    const start = { level, title: null, seed: null, moves: [] };
    await this.#open(wanted, isInPlace ? trail : level === null ? null : start);
  }

  /** A test's input opens the program's levels, so the level that shows may not be the input yet. */
  takeAsInput(): void {
    const { work, outline } = this.#desk;
    if (this.#page && outline && playsOwnLevels(work, outline) && levelOf(work, outline) === null)
      this.#tellDesk(this.#page.trail);
  }

  hearKey(event: KeyboardEvent): void {
    const { key, shiftKey: shift, target } = event;
    const control = (event.ctrlKey && !event.getModifierState("AltGraph")) || event.metaKey;
    const isForButton = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    const isOurs = control ? /^[zyrog]$/i.test(key) : NAMED_KEYS.test(key) || [...key].length === 1;
    // Ctrl-R is the game's only where it is the way to restart, and Cmd-R never is.
    const restart = this.#page?.buttons?.commands.find(({ name }) => name === "restart")?.key;
    const isReload = control && key.toLowerCase() === "r" && (event.metaKey || shift || restart !== "ctrl-r");
    if (!isOurs || isForButton || isReload || (event.altKey && key.length > 1) || !this.#work) return;
    event.preventDefault();
    if (event.repeat && this.#waiting.length >= MOST_WAITING) return;
    this.#send({
      kind: "key",
      key: control && shift && key.toLowerCase() === "z" ? "y" : key,
      shift,
      control,
    });
  }

  async #open(work: Work, trail: Trail | null): Promise<void> {
    const opening = ++this.#opening;
    this.engine.clear();
    this.#work = work;
    const page = await this.engine.ask("play", { work, trail }).catch(toFailure);
    if (opening !== this.#opening) return;
    if (page instanceof Error) return this.#breakOff(page, null);
    if (page.trail.level !== this.#page?.trail.level || !trail?.moves.length) this.#board.reset();
    this.#render(page);
    await this.#board.show();
  }

  readonly #send = (input: Input): void => {
    if (input.kind === "drag" && this.#waiting.length > 8 && this.#waiting.at(-1)?.kind === "drag")
      this.#waiting.pop();
    this.#waiting.push(input);
    // As in the terminal, any key cancels the search for a hint.
    if (this.#isSeekingHint && input.kind !== "drag" && input.kind !== "release") this.engine.stop();
    void this.#answerAll();
  };

  async #answerAll(): Promise<void> {
    if (this.#isAnswering) return;
    this.#isAnswering = true;
    for (let input = this.#waiting.shift(); input && this.#work; input = this.#waiting.shift()) {
      await this.#answer(input);
    }
    [this.#isAnswering, this.#waiting] = [false, []];
  }

  async #answer(input: Input): Promise<void> {
    const [opening, work, before] = [this.#opening, this.#work, this.#page?.trail ?? null];
    const onNews = ({ isSeekingHint, progress }: News) => {
      this.#isSeekingHint ||= isSeekingHint === true;
      if (!this.engine.isSlow || progress === undefined) return;
      const doing = [this.#isSeekingHint ? "looking for a hint" : "working", progress]
        .filter(Boolean)
        .join(": ");
      this.#say("note", `${doing}; Stop cancels`);
    };
    const page = await this.engine.ask("input", { input }, { onNews }).catch(toFailure);
    const wasSeekingHint = this.#isSeekingHint;
    this.#isSeekingHint = false;
    if (opening !== this.#opening || !page || !work) return;
    if (page instanceof Stopped) {
      const isHintAgain = (it: Input) => JSON.stringify(it) === JSON.stringify(input);
      this.#waiting = wasSeekingHint ? this.#waiting.filter((it) => !isHintAgain(it)) : [];
      await this.#open(work, before);
      if (this.#work) this.#say("note", "cancelled");
    } else if (page instanceof Error) {
      this.#breakOff(page, before);
    } else {
      await this.#turnTo(page);
    }
  }

  async #turnTo(page: Page): Promise<void> {
    if (page.isNewLevel) this.#board.reset();
    for (let glimpse = 0; glimpse < page.glimpses && !prefersStillness(); glimpse++) {
      if (this.#waiting.some(({ kind }) => kind !== "release" && kind !== "drag")) break;
      await Promise.all([this.#board.show(glimpse), pause(GLIMPSE)]);
    }
    const hasBegun = page.trail.moves.length > 0 && this.#page?.trail.moves.length === 0;
    this.#render(page);
    if (page.isNewLevel || hasBegun) this.#tellDesk(page.trail);
    await this.#board.show();
    if (page.pan) this.#board.pan(page.pan);
    else this.#board.follow();
  }

  /** Run and Solve are about the level that is being played. */
  #tellDesk({ level, seed }: Trail): void {
    const { work, outline } = this.#desk;
    if (!outline || !this.#work) return;
    const declared = playsOwnLevels(work, outline) ? outline.levels[(level ?? 0) - 1] : undefined;
    const settings = level === null ? work.settings : { ...work.settings, level: `${level}` };
    this.#work = { ...this.#work, seed: seed ?? 0 };
    this.#desk.change(
      { seed: seed ?? 0, ...(declared ? withOneLevel(work, declared.input) : { settings }) },
      false,
    );
  }

  /** An error ends the game. It can be taken up again from the last whole move. */
  #breakOff(failure: Failure, trail: Trail | null): void {
    const work = this.#work;
    const goOn = async () => {
      if (work) await this.#open(work, trail);
      this.focus();
    };
    const label = trail ? "Go on from the last move" : "Start the game again";
    this.#fail([...reports(failure), button(label, goOn)]);
  }

  #fail(words: Child[]): void {
    this.#work = null;
    fill(this.#cover, ...words);
    this.#drawn.clear();
    for (const part of [this.#facts, this.#message, this.#list, this.#moves, this.#commands, this.#help])
      fill(part);
  }

  #say(tone: string, text: string, ...more: Child[]): void {
    this.#message.dataset.tone = tone;
    fill(this.#message, h("span", {}, ...prose(sentence(text))), ...more);
  }

  /** Fills a part anew only if what it shows has changed. */
  #update(part: HTMLElement, shown: unknown, children: () => Child[]): void {
    const key = JSON.stringify(shown);
    if (this.#drawn.get(part) !== key) refill(part, ...children());
    this.#drawn.set(part, key);
  }

  #render(page: Page): void {
    const [send, { buttons, message, list }] = [this.#send, page];
    this.#page = page;
    fill(this.#cover);
    fill(this.#facts, ...page.facts.map((fact) => h("span", {}, sentence(fact))));
    const goesOn = page.isWon && buttons?.commands.some(({ name }) => name === "next");
    const onward = button("Continue", () => send({ kind: "key", key: "Enter" }), { style: "primary" });
    this.#say(message?.tone ?? "note", message?.text ?? "", goesOn && onward);
    this.element.classList.toggle("won", page.isWon === true);

    const back = !buttons && button("Back", () => send({ kind: "key", key: "Escape" }), { style: "back" });
    this.#update(this.#list, list, () => [...controls.listButtons(page, send), back]);
    this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    this.#update(this.#help, page.help, () => controls.keyHelp(page));
    this.#board.onTouch = page.isPointedAt ? (touch) => this.#touch(touch) : null;
    this.#board.onSwipe = buttons?.ways.length ? (way) => send(controls.swiped(way, buttons.ways)) : null;
    if (!buttons) return;
    this.#update(this.#commands, buttons.commands, () => controls.commandButtons(buttons, send));
    this.#update(this.#moves, [buttons, page.palette], () => [
      controls.directionPad(buttons, send),
      ...controls.keyButtons(buttons, send),
      ...controls.paletteButtons(page, send),
      buttons.otherClick !== null && this.#otherClickSwitch(buttons.otherClick),
    ]);
  }

  #touch(touch: Touch): void {
    const isSwitched = this.#isOtherClick && Boolean(this.#page?.buttons?.otherClick);
    this.#send(touch.kind === "press" ? { ...touch, other: touch.other !== isSwitched } : touch);
  }

  #otherClickSwitch(move: string): HTMLElement {
    const flip = () => {
      this.#isOtherClick = !this.#isOtherClick;
      toggle.ariaPressed = String(this.#isOtherClick);
    };
    const toggle = button(`Tap to ${move}`, flip, { tip: "A right click or a long press does the same" });
    toggle.ariaPressed = String(this.#isOtherClick);
    return toggle;
  }
}
