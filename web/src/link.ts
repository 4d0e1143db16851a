// The fragment of a link: `v=1&z=DATA`, with `play` before `z` if it opens with no editor. DATA is the
// work as JSON, compressed by zlib, in URL-safe base64. It comes last, and zlib has a checksum, so a link
// that is cut short is always noticed. A link of an earlier version must open in every later release.

import { fromBase64, TooLarge, through, toBase64 } from "./bytes.ts";
import { readWork, type Work } from "./work.ts";

const VERSION = 1;
const MOST_MEGABYTES = 8;

/** Its message is for the user. */
export class LinkError extends Error {}

export type Link = { example: string; playOnly: boolean } | { work: Work; playOnly: boolean };

export async function writeLink(work: Work, playOnly: boolean): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(work));
  if (json.length > MOST_MEGABYTES << 20) {
    throw new LinkError(
      `The program and its input are too large to share: the most is ${MOST_MEGABYTES} MiB.`,
    );
  }
  const data = toBase64(await through(new CompressionStream("deflate"), json));
  const safe = data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `v=${VERSION}${playOnly ? "&play" : ""}&z=${safe}`;
}

/** Null if the fragment names nothing to open. */
export async function readLink(fragment: string): Promise<Link | null> {
  const fields = new URLSearchParams(fragment);
  const [example, version, playOnly] = [fields.get("example"), fields.get("v"), fields.has("play")];
  if (example !== null) return { example, playOnly };
  if (version === null && !fields.has("z")) return null;
  if (Number(version) > VERSION) {
    throw new LinkError("This link was made by a newer playground. Open it in the latest one.");
  }
  try {
    // Mail folds long lines, and a sentence may end right after a link.
    const data = (fields.get("z") ?? "").replace(/\s|[.,;:!?)>\]"']+$/g, "");
    const packed = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await through(new DecompressionStream("deflate"), packed, MOST_MEGABYTES << 20);
    const work = readWork(JSON.parse(new TextDecoder().decode(json)));
    if (work) return { work, playOnly };
  } catch (error) {
    if (error instanceof TooLarge) {
      throw new LinkError(`This link unpacks to more than ${MOST_MEGABYTES} MiB, which is too much to open.`);
    }
  }
  throw new LinkError(
    "This link is cut short or damaged. Some apps shorten long links: ask for it again, or for an exported page.",
  );
}
