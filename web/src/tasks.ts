import type { Desk } from "./desk.ts";
import { counted, h, prose, sentence } from "./dom.ts";
import { Engine, type Failure, Refusal, Stopped, toFailure } from "./engine/engine.ts";
import type { Diagnostic, News, Place, Solved, Verdict } from "./engine/protocol.ts";
import { Output } from "./panels/output.ts";
import { placeButton, report, reports } from "./panels/reports.ts";
import { WatchPanel } from "./panels/watch.ts";
import { Signal } from "./signal.ts";
import type { Work } from "./work.ts";

type Ending = [status: string, tone: "good" | "bad" | "note"];

/** A longer solution is cut, since laying it out would hold the page up. */
const LONGEST_SHOWN = 100_000;

function duration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Math.max(1, Math.round(milliseconds))} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** What a search came to, in a few words. */
export function verdictOf(solved: Solved): Ending {
  if (solved.kind === "filling") {
    const endings: Ending[] = [
      ["No solution", "bad"],
      ["One solution, and it is unique", "good"],
      ["Several solutions: it is not unique", "note"],
    ];
    return endings[solved.boards.length] ?? ["", "note"];
  }
  if (!solved.found) return ["No solution", "bad"];
  const cost = solved.cost === `${solved.count}` ? "" : `, at a cost of ${solved.cost}`;
  return [`Can be won in ${counted(solved.count, "move")}${cost}`, "good"];
}

function failedTest({ number, file, line, failure }: Verdict): HTMLElement | null {
  if (!failure) return null;
  const text = (name: string, text: string) => h("div", {}, h("h3", {}, name), h("pre", {}, text));
  const { shortfall, expected, output, error } = failure;
  return h(
    "div.report.error",
    {},
    h("p", {}, ...prose(`Test ${number} ${shortfall}`)),
    error && h("pre", {}, error.report.trimEnd()),
    !error &&
      expected !== null &&
      h("div.comparison", {}, text("Expected", expected), text("Printed", output)),
    placeButton({ file, line, column: 1, end_line: line, end_column: 1 + "test".length }),
  );
}

/** Run, Solve and Test: one at a time, in one worker, which afterwards holds the film. */
export class Tasks {
  readonly engine = new Engine();
  readonly output = new Output();
  readonly watch = new WatchPanel(this.engine);
  /** There is a new film, or else something to read, that the user has asked for. */
  readonly finished = new Signal<"film" | "output">();
  readonly blamed = new Signal<Diagnostic[]>();
  /** The work that the last film is of. */
  filmed: Work | null = null;
  isWorking = false;

  readonly #desk: Desk;
  #task = 0;

  constructor(desk: Desk) {
    this.#desk = desk;
    // If the module does not compile, the page says so.
    this.engine.warmUp().catch(() => {});
    this.watch.failed.on((it) => this.output.add(...(it instanceof Error ? reports(it) : [report(it)])));
    desk.opened.on(() => {
      this.#task++;
      this.isWorking = false;
      this.engine.clear();
      this.output.clear();
      this.filmed = null;
    });
  }

  run(): Promise<void> {
    return this.#perform("Running", async (work, onNews, took) => {
      const { film, remark, error } = await this.engine.ask("run", { work }, { onNews });
      const ending: Ending = error ? ["Failed", "bad"] : [`Done in ${took()}`, "good"];
      const said = [remark, error].filter((it) => it !== null);
      this.output.add(...said.map(report));
      this.blamed.emit(said);
      this.#show(work, film, !error);
      return ending;
    });
  }

  solve(): Promise<void> {
    return this.#perform("Solving", async (work, onNews, took) => {
      const solved = await this.engine.ask("solve", { work }, { onNews });
      const [[verdict, tone], time] = [verdictOf(solved), took()];
      const texts = solved.kind === "filling" ? solved.boards : solved.found ? [solved.moves] : [];
      const cut = (text: string) => (text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);
      this.output.add(
        h(`p.verdict.${tone}`, {}, verdict),
        h(`div.solutions.of-${solved.kind}`, {}, ...texts.map((text) => h("pre", {}, cut(text)))),
        solved.kind === "filling" && solved.remark && report(solved.remark),
      );
      this.#show(work, solved.film, texts.length > 0);
      return [
        solved.kind === "moves" ? `${counted(solved.states, "position")} in ${time}` : `Done in ${time}`,
        "note",
      ];
    });
  }

  test(): Promise<void> {
    return this.#perform("Testing", async (work, hear, took) => {
      let failed = 0;
      const onNews = (news: News) => {
        hear(news);
        if (news.test?.failure) failed++;
        const block = news.test && failedTest(news.test);
        if (block) this.output.append(block);
      };
      const count = await this.engine.ask("test", { work }, { onNews });
      const tone = failed > 0 ? "bad" : "good";
      const tally = `${count - failed} passed${failed > 0 ? `, ${failed} failed` : ""}`;
      const advice = 'There are no tests. Add one, as in `test "input" -> "output"`.';
      const verdict = count > 0 ? h(`p.verdict.${tone}`, {}, tally) : h("p.remark", {}, ...prose(advice));
      this.output.append(verdict);
      this.finished.emit("output");
      return failed > 0 ? [sentence(tally), tone] : [`Done in ${took()}`, tone];
    });
  }

  /** Shows a program without moves a step at a time, as `grid play` does. It prints nothing. */
  async preview(starts: boolean): Promise<void> {
    const [work, task] = [this.#desk.work, ++this.#task];
    this.engine.clear();
    this.filmed = work;
    const said: Diagnostic[] = [];
    const onNews = ({ warning }: News) => warning && said.push(warning);
    const film = await this.engine.ask("watch", { work }, { onNews }).catch(toFailure);
    if (task !== this.#task) return;
    if (film instanceof Error) this.watch.cover(...reports(film));
    else if (said.length > 0 && !film?.reached) this.watch.cover(...said.map(report));
    else if (film) await this.watch.load(film, starts);
  }

  /** For what has gone wrong outside a run. */
  fail(failure: Failure): void {
    this.output.add(...reports(failure));
    if (failure instanceof Stopped) this.output.say("Stopped");
    else this.output.say("Failed", "bad");
    this.blamed.emit(failure instanceof Refusal ? failure.diagnostics : []);
    if (!(failure instanceof Stopped)) this.finished.emit("output");
  }

  #show(work: Work, film: Place | null, isWanted: boolean): void {
    this.filmed = work;
    this.finished.emit(film?.reached && isWanted ? "film" : "output");
    if (film) void this.watch.load(film, true);
    else this.watch.cover(h("p", {}, "There is no board to show."));
  }

  async #perform(
    doing: string,
    task: (work: Work, onNews: (news: News) => void, took: () => string) => Promise<Ending>,
  ): Promise<void> {
    const [number, began] = [++this.#task, performance.now()];
    this.isWorking = true;
    this.watch.pause();
    this.engine.clear();
    this.output.clear();
    this.output.say(`${doing}…`, "busy");
    this.blamed.emit([]);
    const took = () => duration(performance.now() - began);
    let isCut = false;
    const onNews = ({ output, progress, warning, isHeldBack }: News) => {
      isCut ||= isHeldBack === true;
      if (output) this.output.print(output);
      if (warning) this.output.append(report(warning));
      const facts = [progress, isCut && "the rest of the output waits", took()];
      if (progress !== undefined) this.output.showProgress(facts.filter(Boolean).join(" · "));
    };
    const ending = await task(this.#desk.work, onNews, took).catch(toFailure);
    if (number !== this.#task) return;
    if (isCut && ending instanceof Stopped) this.output.add(h("p.remark", {}, "It printed more than this."));
    if (ending instanceof Error) this.fail(ending);
    else this.output.say(...ending);
    this.isWorking = false;
  }
}
