// Which level the input is. Play goes through a program's levels unless the input is something else.

import type { Outline } from "./engine/protocol.ts";
import type { Work } from "./work.ts";

export const isSameInput = (one: string, other: string | null): boolean => one.trimEnd() === other?.trimEnd();

/** The number of the declared level that the input is, from 1. */
export function levelOf({ input }: Work, { levels }: Outline): number | null {
  return levels.findIndex((level) => isSameInput(input, level.input)) + 1 || null;
}

export function playsOwnLevels(work: Work, outline: Outline): boolean {
  const isOwn = [{ input: "" }, ...outline.levels, ...outline.tests].some((it) =>
    isSameInput(work.input, it.input),
  );
  return outline.levels.length > 0 && isOwn;
}

/** An input of one level, so that a `param level` has nothing to pick from. */
export function withOneLevel({ settings: { level: _, ...settings } }: Work, input: string) {
  return { input, settings };
}
