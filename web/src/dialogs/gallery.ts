import { putPixels } from "../board.ts";
import { button, h, prose } from "../dom.ts";
import { Engine, toFailure } from "../engine/engine.ts";
import type { Outline } from "../engine/protocol.ts";
import { playsOwnLevels } from "../levels.ts";
import { blankWork, type Work } from "../work.ts";
import { openDialog } from "./dialog.ts";

const THUMBNAIL = { width: 176, height: 120 };
/** The step of a simulation that its picture shows, if it has so many. */
const PICTURED_STEP = 240;

const SECTIONS = ["Puzzles to play and solve", "Logic puzzles", "Games and toys", "Simulations and more"];

function sectionOf({ kind, canSolve, isRandom }: Outline): number {
  return kind === "logic" ? 1 : kind !== "game" ? 3 : canSolve && !isRandom ? 0 : 2;
}

/** The engine draws each picture, so the page carries none. */
async function picture(
  engine: Engine,
  work: Work,
  outline: Outline,
  canvas: HTMLCanvasElement,
): Promise<void> {
  // A run that has steps shows more than a starting position does.
  const film = outline.kind === "logic" ? null : await engine.ask("watch", { work });
  if (film?.reached || outline.kind === "show") {
    await engine.ask("seek", { step: Math.min(Math.ceil((film?.reached ?? 0) * 0.6), PICTURED_STEP) });
  } else {
    await engine.ask("play", {
      work: playsOwnLevels(work, outline) ? { ...work, input: "" } : work,
      trail: null,
    });
  }
  const [width, height] = [THUMBNAIL.width * devicePixelRatio, THUMBNAIL.height * devicePixelRatio];
  const viewport = { width, height, largestCell: 32 * devicePixelRatio, camera: null };
  const { value, bytes } = await engine.askForBytes("draw", { viewport, isPlain: true });
  if (!value) return;
  putPixels(canvas, value.size, bytes);
  canvas.parentElement?.style.setProperty("background", `rgb(${value.backdrop.join()})`);
}

let cards: HTMLElement | undefined;

async function fillIn(cards: HTMLElement): Promise<void> {
  const engine = new Engine();
  const lists = SECTIONS.map(() => h("ul.cards"));
  const pictures = SECTIONS.map((): (() => Promise<void>)[] => []);
  for (const name of await engine.ask("examples", {})) {
    const work = { ...blankWork(), ...(await engine.ask("example", { name })) };
    const [outline, canvas] = [await engine.ask("outline", { work }), h("canvas", { width: 1, height: 1 })];
    const about = outline.about.replace(/\s+/g, " ").split(/(?<=\S\.) (?=[A-Z])/)[0] ?? "";
    const words = [h("strong", {}, outline.title ?? name), h("small", {}, ...prose(about))];
    const card = h("a", { href: `#example=${name}` }, h("span.picture", {}, canvas), ...words);
    lists[sectionOf(outline)]?.append(h("li", {}, card));
    pictures[sectionOf(outline)]?.push(() => picture(engine, work, outline, canvas));
  }
  cards.replaceChildren(
    ...lists.flatMap((list, index) => (list.firstChild ? [h("h3", {}, SECTIONS[index]), list] : [])),
  );
  for (const draw of pictures.flat()) await draw().catch(toFailure);
  cards.ariaBusy = "false";
  engine.stop();
}

export function openGallery(open: (fragment: string) => void, startAnew: () => void): void {
  if (!cards) {
    cards = h("div", { ariaBusy: "true" }, h("p.remark", {}, "Drawing the examples…"));
    fillIn(cards).catch(() => {
      cards = undefined;
    });
  }
  const anew = () => {
    dialog.close();
    startAnew();
  };
  const lead = h(
    "p.lead",
    {},
    "Each is one short program, with no code for drawing or searching.",
    button("Start a new puzzle", anew, { icon: "plus" }),
  );
  const dialog = openDialog("Examples", "wide", lead, cards);
  cards.onclick = (event) => {
    const link = (event.target as Element).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    dialog.close();
    open(link.hash.slice(1));
  };
}
