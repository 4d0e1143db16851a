/** What a user writes and shares. Links and the shelf store it, so a field never changes its meaning. */
export interface Work {
  program: string;
  input: string;
  /** The values of `param`s, each as `--set` takes it. */
  settings: Record<string, string>;
  seed: number;
  /** The files that the program extends, by name. */
  bases: Record<string, string>;
}

export function blankWork(): Work {
  return { program: "", input: "", settings: {}, seed: 0, bases: {} };
}

/** The engine's JSON takes no half of a surrogate pair, and the editors know only one line end. */
export function tidied(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/\p{Surrogate}/gu, "\ufffd");
}

function texts(value: unknown): Record<string, string> {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return Object.fromEntries(
    entries.flatMap(([name, text]) => (typeof text === "string" ? [[tidied(name), tidied(text)]] : [])),
  );
}

/** From JSON that anyone may have written. Null if it has no program. */
export function readWork(value: unknown): Work | null {
  const { program, input, settings, seed, bases } = (value ?? {}) as Record<string, unknown>;
  if (typeof program !== "string") return null;
  return {
    program: tidied(program),
    input: typeof input === "string" ? tidied(input) : "",
    settings: texts(settings),
    seed: typeof seed === "number" && Number.isSafeInteger(seed) && seed > 0 ? seed : 0,
    bases: texts(bases),
  };
}
