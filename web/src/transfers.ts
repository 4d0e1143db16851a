// What the buttons that read and save files do.

import type { Address } from "./address.ts";
import type { Desk } from "./desk.ts";
import { alert, notify } from "./dialogs/dialog.ts";
import { counted, sentence } from "./dom.ts";
import { type Engine, Stopped, toFailure } from "./engine/engine.ts";
import { download, exportedPage } from "./files.ts";
import { withOneLevel } from "./levels.ts";
import { LinkError } from "./link.ts";
import type { Tasks } from "./tasks.ts";
import { blankWork } from "./work.ts";

/** A larger text would hold the page up at every key. */
const MOST_MEGABYTES = 16;

/** As the command line reads a file: in any encoding, and gzipped or not. */
async function textOf(file: File, desk: Desk): Promise<string | null> {
  const tooLarge = new Error(
    `it has more than ${MOST_MEGABYTES} MiB, which is the most that the playground takes`,
  );
  const read = async () => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return desk.engine.ask("decode", { name: file.name }, { bytes });
  };
  const text = file.size > MOST_MEGABYTES << 20 ? tooLarge : await read().catch((error: Error) => error);
  if (typeof text === "string" && text.length <= MOST_MEGABYTES << 20) return text;
  const failure = typeof text === "string" ? tooLarge : text;
  if (!(failure instanceof Stopped)) alert(`Cannot read ${file.name}`, `${sentence(failure.message)}.`);
  return null;
}

const isExtended = (name: string, programs: string[]) =>
  programs.some((program) => /^extends "(?:.*\/)?(.*)"/m.exec(program)?.[1] === name);

/** A `.grid` file is opened, or kept as a base if the work extends it. Any other file is the input. */
export async function takeFiles(files: File[], desk: Desk, address: Address): Promise<void> {
  const programs = new Map<string, string>();
  let input: [name: string, text: string] | undefined;
  for (const file of files) {
    const text = await textOf(file, desk);
    if (text === null) return;
    if (/\.grid$/i.test(file.name)) programs.set(file.name, text);
    else input = [file.name, text];
  }
  const known = [desk.work.program, ...Object.values(desk.work.bases), ...programs.values()];
  const main = [...programs].find(([name]) => !isExtended(name, known));
  if (main) {
    programs.delete(main[0]);
    address.open({ ...blankWork(), program: main[1], bases: Object.fromEntries(programs) });
  } else if (programs.size > 0) {
    desk.change({ bases: { ...desk.work.bases, ...Object.fromEntries(programs) } });
    notify(`Kept \`${[...programs.keys()].join("`, `")}\` with this program.`);
  }
  if (input) {
    desk.change(withOneLevel(desk.work, input[1]));
    notify(`The input is now \`${input[0]}\`.`);
  }
}

export async function savePng(desk: Desk, engine: Engine): Promise<void> {
  const png = await engine.askForBytes("png", {}).catch(toFailure);
  if (png instanceof Error) notify("There is no board to save yet. Play, run or solve the program first.");
  else download(desk, "png", png.bytes, "image/png");
}

/** With no film of the present work, one is made first. */
export async function saveGif(desk: Desk, tasks: Tasks): Promise<void> {
  if (!tasks.watch.hasFilm || tasks.filmed !== desk.work)
    await (desk.outline?.canSolve ? tasks.solve() : tasks.run());
  if (!tasks.watch.hasFilm) return notify("There are no steps to save.");
  notify("Making the GIF…");
  const gif = await tasks.engine.askForBytes("gif", {}).catch(toFailure);
  if (gif instanceof Error) return notify(gif instanceof Stopped ? "Stopped." : `${sentence(gif.message)}.`);
  download(desk, "gif", gif.bytes, "image/gif");
  const { cutAt } = gif.value;
  notify(cutAt ? `The GIF ends early: ${counted(cutAt, "frame")} is the most.` : "The GIF is ready.");
}

export async function exportPage(desk: Desk): Promise<void> {
  await desk.check();
  if (desk.failure) return alert("Cannot export yet", `The program has an error: ${desk.failure.message}.`);
  try {
    download(desk, "html", await exportedPage(desk), "text/html");
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    alert("Cannot export", error.message);
  }
}
