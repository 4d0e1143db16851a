// The requests that src/playground answers: for each, what it is given and what it gives.

import type { Painting } from "../shelf.ts";
import type { Work } from "../work.ts";

export type Pair = [x: number, y: number];
/** In units: a cell is one unit wide. */
export type Rectangle = [left: number, top: number, width: number, height: number];

export interface Label {
  /** `program`, `input`, or the name of a base or a setting. */
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  help: string | null;
  labels: Label[];
  /** As the terminal shows it. */
  report: string;
}

export interface About {
  name: string;
  role: string;
  heading: string;
  doc: string;
}

export type Highlight = [from: number, to: number, style: string];

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
  fix: string | null;
}

export interface Setting {
  name: string;
  about: string;
  isParam: boolean;
  type: "int" | "bool" | "other";
  default: string | null;
  range: [string, string] | null;
}

export interface Outline {
  title: string | null;
  about: string;
  /** A game has moves, and a logic puzzle a `fill`. A show has only a board, and a script not even that. */
  kind: "game" | "logic" | "show" | "script";
  canSolve: boolean;
  isRandom: boolean;
  settings: Setting[];
  tests: { input: string | null; settings: Record<string, string> }[];
  levels: { title: string; input: string }[];
}

/** Where a film of a run stands. */
export interface Place {
  /** Null at the end of a run whose steps have not all been counted. */
  step: number | null;
  /** The greatest step known, and whether that is the last. */
  reached: number;
  isWhole: boolean;
  hasEnd: boolean;
}

export type Solved = { film: Place | null } & (
  | { kind: "moves"; found: boolean; count: number; cost: string; moves: string; states: number }
  | { kind: "filling"; boards: string[]; remark: Diagnostic | null }
);

export interface Verdict {
  number: number;
  file: string;
  line: number;
  failure: { shortfall: string; expected: string | null; output: string; error: Diagnostic | null } | null;
}

/** All that it takes to come back to a position of a game. */
export interface Trail {
  level: number | null;
  title: string | null;
  seed: number | null;
  moves: string[];
}

export type CommandName =
  "undo" | "redo" | "restart" | "hint" | "list" | "previous" | "next" | "levels" | "newGame";

export interface Buttons {
  commands: { name: CommandName; key: string }[];
  keys: [key: string, move: string][];
  ways: Pair[];
  otherClick: string | null;
}

export interface Page {
  facts: string[];
  message: { tone: "note" | "good" | "bad"; text: string } | null;
  list: { first: number; items: string[]; picked: number } | null;
  palette: string[];
  help: [keys: string, meaning: string][];
  isPointedAt: boolean;
  isNewLevel: boolean;
  /** How many steps within the last move there are to show. */
  glimpses: number;
  trail: Trail;
  /** The list of levels has none of these. */
  buttons?: Buttons;
  isWon?: boolean;
  pan?: Pair | null;
}

export type Touch = { kind: "press"; at: Pair; other: boolean } | { kind: "drag" | "release"; at: Pair };

export type Input =
  | Touch
  | { kind: "key"; key: string; shift?: boolean; control?: boolean }
  | { kind: "arrow" | "hexWay"; way: Pair }
  | { kind: "pick"; index: number }
  | { kind: "command"; name: CommandName };

export interface Camera {
  x: number;
  y: number;
  /** Pixels for a unit. */
  scale: number;
}

export interface Viewport {
  width: number;
  height: number;
  largestCell: number;
  /** Null fits the whole board. */
  camera: Camera | null;
}

/** Its pixels are the reply's bytes. */
export interface Picture {
  size: Pair;
  covers: Rectangle;
  whole: Rectangle;
  scale: number;
  backdrop: [number, number, number];
  focus: Pair | null;
}

export interface Kit {
  rows: Painting;
  brushes: { cell: string; piece: string | null }[];
  isOfInts: boolean;
  takesAnyCell: boolean;
  longestSide: number;
}

type OfWork = { work: Work };
type Nothing = Record<string, never>;

export interface Requests {
  analyse: [OfWork, { highlights: Highlight[]; problems: Problem[] }];
  hover: [OfWork & { at: number }, { from: number; to: number; about: About } | null];
  complete: [OfWork & { at: number }, { from: number; offers: About[] }];
  format: [OfWork, string];
  outline: [OfWork, Outline];
  examples: [Nothing, string[]];
  example: [{ name: string }, Pick<Work, "program" | "input" | "settings">];
  decode: [{ name: string }, string];

  run: [OfWork, { film: Place | null; remark: Diagnostic | null; error: Diagnostic | null }];
  solve: [OfWork, Solved];
  watch: [OfWork, Place | null];
  test: [OfWork, number];
  seek: [{ step: number | null }, Place];
  gif: [Nothing, { cutAt: number | null }];

  play: [OfWork & { trail: Trail | null }, Page];
  input: [{ input: Input }, Page | null];

  studio: [OfWork, Kit];
  paint: [{ rows: Painting; cursor: Pair | null }, string];
  brush: [{ cell: string; viewport: Viewport }, { size: Pair }];
  addLevel: [OfWork & { title: string; input: string }, { program: string; title: string; line: number }];

  draw: [{ viewport: Viewport; glimpse?: number; isPlain?: boolean }, Picture | null];
  cellAt: [{ at: Pair }, Pair | null];
  png: [Nothing, null];
}

/** What the engine tells in the middle of a request. */
export interface News {
  /** More has been printed, whose end comes only when the run is over. */
  isHeldBack?: boolean;
  output?: string;
  progress?: string;
  warning?: Diagnostic;
  test?: Verdict;
  isSeekingHint?: boolean;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string; bytes: Uint8Array };

export type FromWorker =
  { news: string } | { reply: string; bytes: Uint8Array<ArrayBuffer>; memory: number } | { crash: string };
