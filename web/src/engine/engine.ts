import type { Bytes } from "../bytes.ts";
import { Signal } from "../signal.ts";
import { engineModule } from "./module.ts";
import type { Diagnostic, FromWorker, News, Requests } from "./protocol.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** A request that takes longer is worth telling the user of. */
const PATIENCE = 200;
/** A module never gives memory back, so a worker that has had more is not used for new work. */
const BLOATED = 200 << 20;

/** The program, its input or a limit is at fault. */
export class Refusal extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
  }
}

export class Stopped extends Error {}

/** The engine has trapped, and its worker is gone. */
export class Crash extends Error {}

export type Failure = Refusal | Stopped | Crash;

/** For `catch`: gives a request's failure as a value. Anything else is a bug, and is thrown on. */
export function toFailure(error: unknown): Failure {
  if (error instanceof Refusal || error instanceof Stopped || error instanceof Crash) return error;
  throw error;
}

type Op = keyof Requests;

interface Options {
  bytes?: Bytes;
  onNews?: (news: News) => void;
}

interface Pending {
  resolve: (reply: { value: never; bytes: Bytes }) => void;
  reject: (failure: Failure) => void;
  onNews: Options["onNews"];
}

const all: Engine[] = [];

/** One worker, started on first use. Requests are answered in order. */
export class Engine {
  /** Whether any engine is slow has perhaps changed. */
  static readonly slowness = new Signal();
  /** The worker is gone, with all that it kept. */
  readonly lost = new Signal();
  isSlow = false;

  #worker: Promise<Worker> | null = null;
  #pending: Pending[] = [];
  #memory = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    all.push(this);
  }

  static get isAnySlow(): boolean {
    return all.some((engine) => engine.isSlow);
  }

  static stopAll(but: Engine | null): void {
    for (const engine of all) if (engine.isBusy && engine !== but) engine.stop();
  }

  get isBusy(): boolean {
    return this.#pending.length > 0;
  }

  async ask<K extends Op>(op: K, given: Requests[K][0], options: Options = {}): Promise<Requests[K][1]> {
    return (await this.askForBytes(op, given, options)).value;
  }

  askForBytes<K extends Op>(
    op: K,
    given: Requests[K][0],
    { bytes = new Uint8Array(), onNews }: Options = {},
  ): Promise<{ value: Requests[K][1]; bytes: Bytes }> {
    const request = JSON.stringify({ op, ...given });
    void this.warmUp().then((worker) => worker.postMessage({ request, bytes }, [bytes.buffer]));
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ resolve, reject, onNews }) === 1) this.#time();
    });
  }

  /** Starts the worker, so that the first request need not wait for that. */
  warmUp(): Promise<Worker> {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  /** Makes way for new work, which must not wait behind the old. */
  clear(): void {
    if (this.isBusy || this.#memory > BLOATED) this.stop();
  }

  stop(failure: Failure = new Stopped()): void {
    const [worker, pending] = [this.#worker, this.#pending];
    [this.#worker, this.#pending, this.#memory] = [null, [], 0];
    void worker?.then((it) => it.terminate());
    this.#time();
    for (const request of pending) request.reject(failure);
    this.lost.emit();
  }

  #start(): Promise<Worker> {
    const started: Promise<Worker> = engineModule().then((module) => {
      const worker = new EngineWorker();
      worker.onmessage = ({ data }) => this.#worker === started && this.#hear(data);
      worker.onerror = ({ message }) => this.#worker === started && this.stop(new Crash(message));
      worker.postMessage({ module });
      return worker;
    });
    return started;
  }

  #hear(message: FromWorker): void {
    if ("crash" in message) {
      this.stop(new Crash(message.crash));
    } else if ("news" in message) {
      this.#pending[0]?.onNews?.(JSON.parse(message.news));
    } else {
      const [request, { value, errors }] = [this.#pending.shift(), JSON.parse(message.reply)];
      this.#memory = message.memory;
      this.#time();
      if (errors) request?.reject(new Refusal(errors));
      else request?.resolve({ value: value as never, bytes: message.bytes });
    }
  }

  /** Starts the clock for the request that is now first. */
  #time(): void {
    const turn = (isSlow: boolean) => {
      if (this.isSlow === isSlow) return;
      this.isSlow = isSlow;
      Engine.slowness.emit();
    };
    clearTimeout(this.#timer);
    turn(false);
    if (this.isBusy) this.#timer = setTimeout(turn, PATIENCE, true);
  }
}
