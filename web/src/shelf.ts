// The works that this browser keeps: one item of `localStorage` for each, so that saving one cannot
// harm another. An item of an earlier version must open in every later release.

import { readWork, type Work } from "./work.ts";

const PREFIX = "grid.work.";
const VERSION = 1;

/** A level that is being painted: its rows, each a list of cells. */
export type Painting = string[][];

export interface Contents {
  title: string;
  work: Work;
  painting: Painting | null;
}

/** Which item a tab works on, and as of which save. */
export interface Slot {
  id: string;
  revision: string;
}

export interface Stored extends Contents, Slot {
  savedAt: number;
}

const token = () => crypto.getRandomValues(new Uint32Array(2)).reduce((all, it) => all + it.toString(36), "");

function isPainting(value: unknown): value is Painting {
  const isRow = (row: unknown) =>
    Array.isArray(row) && row.length > 0 && row.every((it) => typeof it === "string");
  return Array.isArray(value) && value.length > 0 && value.every(isRow);
}

/** Null also if the item is damaged or of a later version. Such an item is left as it is. */
export function load(id: string): Stored | null {
  try {
    const item = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    const work = item?.version === VERSION && readWork(item.work);
    if (!work) return null;
    const painting = isPainting(item.painting) ? item.painting : null;
    const [title, revision] = [String(item.title), String(item.revision)];
    return { id, title, revision, savedAt: Number(item.savedAt) || 0, work, painting };
  } catch {
    return null;
  }
}

/** The latest first. */
export function list(): Stored[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const all = keys.flatMap((key) => load(key.slice(PREFIX.length)) ?? []);
    return all.sort((one, other) => other.savedAt - one.savedAt);
  } catch {
    return [];
  }
}

/** Saves as a new item if there is no slot, or another tab has saved there since. Throws if it cannot. */
export function save(slot: Slot | null, contents: Contents): Slot {
  const id = slot && load(slot.id)?.revision === slot.revision ? slot.id : token();
  const revision = token();
  localStorage.setItem(
    PREFIX + id,
    JSON.stringify({ version: VERSION, revision, savedAt: Date.now(), ...contents }),
  );
  return { id, revision };
}

export function remove(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
