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

/** The level or the test that an input was taken from. */
export interface Origin {
  input: string;
  /** Null for a test. */
  title: string | null;
  index: number;
}

export function originOf({ input }: Work, { levels, tests }: Outline): Origin | null {
  const [level = -1, test = -1] = [levels, tests].map((all) =>
    all.findIndex((it) => isSameInput(input, it.input)),
  );
  if (input.trim() === "" || Math.max(level, test) < 0) return null;
  return { input, title: levels[level]?.title ?? null, index: level < 0 ? test : level };
}

/** The input of what stands in its place, now that the program has changed. */
export function successorOf({ title, index }: Origin, { levels, tests }: Outline): string | null {
  if (title === null) return tests[index]?.input ?? null;
  return (levels.find((it) => it.title === title) ?? levels[index] ?? levels[0] ?? tests[0])?.input ?? null;
}

/** An input of one level, so that a `param level` has nothing to pick from. */
export function withOneLevel({ settings: { level: _, ...settings } }: Work, input: string) {
  return { input, settings };
}
