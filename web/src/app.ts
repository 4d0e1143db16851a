import { Address, WELCOME } from "./address.ts";
import { Desk } from "./desk.ts";
import { announce, notify } from "./dialogs/dialog.ts";
import { openGallery } from "./dialogs/gallery.ts";
import { openShare } from "./dialogs/share.ts";
import { openWorks } from "./dialogs/works.ts";
import { divider } from "./divider.ts";
import { button, fill, h, prose } from "./dom.ts";
import { Engine, toFailure } from "./engine/engine.ts";
import { download, onDrop, pickFiles } from "./files.ts";
import { header } from "./header.ts";
import { CodePanel } from "./panels/code.ts";
import { ManualPanel } from "./panels/manual.ts";
import { PaintPanel } from "./panels/paint.ts";
import { PlayPanel } from "./panels/play.ts";
import { placeWanted, reports } from "./panels/reports.ts";
import { recall, remember } from "./preferences.ts";
import { Tabs } from "./tabs.ts";
import { Tasks } from "./tasks.ts";
import { exportPage, saveGif, savePng, takeFiles } from "./transfers.ts";

type View = "code" | "play" | "watch" | "paint" | "manual";

/** As in styles/layout.css. */
const NARROW = matchMedia("(max-width: 820px)");

/** Puts the parts of the page together, and decides which of them shows. */
export class App {
  readonly #root: HTMLElement;
  readonly #desk = new Desk();
  readonly #address = new Address(this.#desk);
  readonly #tasks = new Tasks(this.#desk);
  readonly #play = new PlayPanel(this.#desk);
  readonly #paint = new PaintPanel(this.#desk);
  readonly #manual = new ManualPanel(this.#desk.engine);
  readonly #code = new CodePanel(this.#desk, {
    format: () => this.#format(),
    pickInput: () => pickFiles("", (files) => this.#take(files)),
  });
  readonly #tabs = new Tabs<View>(
    {
      code: { label: "Code", icon: "code", panel: null },
      play: { label: "Play", icon: "game", panel: this.#play.element },
      watch: { label: "Watch", icon: "film", panel: this.#tasks.watch.element },
      paint: { label: "Paint", icon: "brush", panel: this.#paint.element },
      manual: { label: "Manual", icon: "book", panel: this.#manual.element },
    },
    "play",
  );
  readonly #main = h("main");
  readonly #welcome = this.#makeWelcome();
  /** Whether work has been opened that has yet to get the view that suits it. */
  #isArriving = false;
  #staysInManual = false;

  constructor(root: HTMLElement) {
    const [desk, tasks, tabs] = [this.#desk, this.#tasks, this.#tabs];
    this.#root = root;
    const panels = [this.#play, tasks.watch, this.#paint, this.#manual].map((it) => it.element);
    this.#main.append(
      this.#code.element,
      divider(),
      tabs.element,
      h("div.side", {}, ...panels),
      tasks.output.element,
    );
    fill(root, this.#header(), this.#welcome, this.#main);

    desk.opened.on(() => {
      this.#isArriving = true;
      delete root.dataset.ready;
      tasks.watch.cover();
      this.#arrange();
    });
    desk.checked.on(() => this.#follow());
    tabs.picked.on(({ byPointer }) => {
      this.#refresh();
      if (byPointer) this.#focus();
    });
    tasks.blamed.on((diagnostics) => this.#code.blame(diagnostics));
    tasks.finished.on((result) => this.#show(result));
    placeWanted.on((label) => {
      if (this.#address.isPlayOnly) this.#edit();
      if (NARROW.matches) tabs.pick("code");
      this.#code.select(label);
    });
    this.#manual.exampleWanted.on((work) => {
      this.#staysInManual = true;
      this.#address.open(work);
    });
    this.#paint.added.on(({ title, line }) => {
      this.#code.program.scrollTo(line);
      const play = () => {
        tabs.pick(this.#hasMoves ? "play" : "watch");
        this.#focus();
      };
      announce(`The program now has the level “${title}”.`, ["Try it", play]);
    });
    NARROW.addEventListener(
      "change",
      () => tabs.current === "code" && tabs.pick(this.#hasMoves ? "play" : "watch"),
    );
    addEventListener("keydown", (event) => this.#hearKey(event));
    onDrop((files) => this.#take(files));
    void this.#address.follow();
  }

  get #hasMoves(): boolean {
    return ["game", "logic"].includes(this.#desk.outline?.kind ?? "");
  }

  #header(): HTMLElement {
    const [desk, tasks, address] = [this.#desk, this.#tasks, this.#address];
    const openFile = () => pickFiles(".grid", (files) => this.#take(files));
    const shown = () =>
      this.#tabs.current === "paint" ? this.#paint : this.#tabs.current === "play" ? this.#play : tasks;
    return header(desk, {
      run: () => tasks.run(),
      solve: () => this.#solve(),
      test: () => tasks.test(),
      stop: () => {
        const isOnlyPlaying = !tasks.engine.isSlow && tasks.watch.isPlaying;
        tasks.watch.pause();
        Engine.stopAll(isOnlyPlaying ? tasks.engine : null);
      },
      examples: () =>
        openGallery(
          (fragment) => address.goTo(fragment),
          () => address.open(WELCOME),
        ),
      works: () => openWorks(desk, (stored) => address.open(stored.work, stored), openFile),
      share: () => openShare(desk, () => exportPage(desk)),
      edit: () => this.#edit(),
      saveProgram: () => download(desk, "grid", desk.work.program, "application/octet-stream"),
      savePng: () => savePng(desk, (shown() === tasks && !tasks.watch.hasFilm ? this.#play : shown()).engine),
      saveGif: () => saveGif(desk, tasks),
      exportPage: () => exportPage(desk),
    });
  }

  #makeWelcome(): HTMLElement {
    const close = () => {
      remember("welcomed", "yes");
      welcome.hidden = true;
    };
    const words = " Play this one, press Solve, or change a rule and see what happens.";
    const welcome = h(
      "aside.welcome",
      { hidden: true },
      h(
        "p",
        {},
        h("strong", {}, "Write the rules of a grid puzzle, and get its game and its solver."),
        words,
      ),
      button("Dismiss", close, { icon: "close", style: "bare quiet" }),
    );
    return welcome;
  }

  #solve(): Promise<void> {
    if (this.#tabs.current === "play") this.#play.takeAsInput();
    return this.#tasks.solve();
  }

  #take(files: File[]): Promise<void> {
    if (this.#address.isPlayOnly) this.#edit();
    return takeFiles(files, this.#desk, this.#address);
  }

  async #format(): Promise<void> {
    const { work } = this.#desk;
    const program = await this.#desk.engine.ask("format", { work }).catch(toFailure);
    if (program instanceof Error) {
      this.#tasks.output.clear();
      this.#tasks.fail(program);
    } else if (work === this.#desk.work && program !== work.program) {
      this.#desk.change({ program });
    }
  }

  #edit(): void {
    this.#address.leavePlay();
    this.#arrange();
    if (NARROW.matches) this.#tabs.pick("code");
  }

  #arrange(): void {
    const { isPlayOnly } = this.#address;
    this.#root.classList.toggle("play-only", isPlayOnly);
    if (isPlayOnly) this.#code.element.remove();
    else if (!this.#code.element.isConnected) this.#main.prepend(this.#code.element);
    this.#welcome.hidden = isPlayOnly || this.#desk.work !== WELCOME || recall("welcomed") !== null;
  }

  /** The outline has changed, or has been found to stand. */
  #follow(): void {
    const [{ outline }, tabs, isArriving] = [this.#desk, this.#tabs, this.#isArriving];
    const [home, kind] = [this.#hasMoves ? "play" : "watch", outline?.kind] as const;
    tabs.offer("play", this.#hasMoves);
    this.#root.dataset.kind = kind ?? "";
    if (isArriving && this.#staysInManual) {
      if (NARROW.matches) tabs.pick("code");
    } else if (isArriving) {
      const showsCode = NARROW.matches && !this.#address.isPlayOnly && (!kind || kind === "script");
      tabs.pick(showsCode ? "code" : home);
      if (!document.querySelector("dialog") && !this.#code.element.contains(document.activeElement))
        this.#focus();
      if (kind === "script" && this.#address.isPlayOnly) void this.#tasks.run();
    } else if (tabs.current === "play" && !this.#hasMoves) {
      tabs.pick(home);
    }
    if (!isArriving || this.#staysInManual) this.#refresh();
    [this.#isArriving, this.#staysInManual] = [false, false];
    this.#root.dataset.ready = "";
  }

  /** Brings the view that shows up to date. The others wait until they show. */
  #refresh(): void {
    const [desk, tasks, view] = [this.#desk, this.#tasks, this.#tabs.current];
    this.#root.dataset.view = view;
    if (view !== "paint") this.#paint.rest();
    if (view !== "watch") tasks.watch.pause();
    if (view === "manual") this.#manual.follow();
    if (!desk.isChecked && !desk.failure) return;
    if (view === "play") void this.#play.follow();
    if (view === "paint") void this.#paint.follow();
    if (view !== "watch" || tasks.filmed === desk.work || tasks.isWorking) return;
    if (desk.failure) {
      if (!tasks.watch.hasFilm) tasks.watch.cover(...reports(desk.failure));
    } else if (desk.outline?.kind === "show") {
      void tasks.preview(this.#isArriving);
    } else if (!tasks.watch.hasFilm) {
      const steps = `Run${desk.outline?.canSolve ? " and Solve show their" : " shows its"} steps here.`;
      const words = desk.outline?.kind === "script" ? "Declare a `board`, and its steps show here." : steps;
      tasks.watch.cover(h("p", {}, ...prose(words)));
    }
  }

  /** A narrow screen has the output under Watch. A film that has no steps is not worth leaving a view for. */
  #show(result: "film" | "output"): void {
    const view = this.#tabs.current;
    if (NARROW.matches || (result === "film" && view !== "manual")) this.#tabs.pick("watch");
  }

  #focus(): void {
    const panels = {
      code: null,
      play: this.#play,
      watch: this.#tasks.watch,
      paint: this.#paint,
      manual: this.#manual,
    };
    panels[this.#tabs.current]?.focus();
  }

  #hearKey(event: KeyboardEvent): void {
    const { key, code, shiftKey, altKey, target } = event;
    const hasControl = event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog") || event.defaultPrevented) return;
    if (hasControl && key === "Enter" && !this.#address.isPlayOnly) {
      void (shiftKey ? this.#solve() : this.#tasks.run());
    } else if (hasControl && key === "s" && !this.#address.isPlayOnly) {
      this.#desk.touch();
      if (!this.#desk.isAtRisk)
        notify("Your work is kept in this browser as you type. Save gives you a file.");
    } else if (shiftKey && altKey && code === "KeyF") {
      void this.#format();
    } else {
      const isAdrift =
        target === document.body || (target instanceof Element && target.closest(".top button"));
      if (isAdrift && this.#tabs.current === "play") this.#play.hearKey(event);
      return;
    }
    event.preventDefault();
  }
}
