/** Something that happens, and those who want to know. */
export class Signal<T = void> {
  readonly #listeners: ((value: T) => void)[] = [];

  on(listener: (value: T) => void): void {
    this.#listeners.push(listener);
  }

  emit(value: T): void {
    for (const listener of this.#listeners) listener(value);
  }
}

/** Gives a function that calls `task` once it has itself not been called for so long. */
export function debounced(milliseconds: number, task: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(task, milliseconds);
  };
}

/** Gives a function that runs `task` one at a time. Calls during a run lead to just one more. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let [running, isWanted] = [null as Promise<void> | null, false];
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}
