// Changes to a painting. Each gives a new one, so that the old can be kept for undo.

import type { Pair } from "./engine/protocol.ts";
import type { Painting } from "./shelf.ts";

/** The cells from one to another, so that a quick stroke has no gaps. */
export function line([x, y]: Pair, [toX, toY]: Pair): Pair[] {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const along = (from: number, to: number, step: number) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(x, toX, step), along(y, toY, step)]);
}

/** The same painting if nothing changes. */
export function painted(rows: Painting, places: Pair[], cell: string): Painting {
  const changed = places.filter(([x, y]) => (rows[y]?.[x] ?? cell) !== cell);
  if (changed.length === 0) return rows;
  const copy = rows.map((row) => [...row]);
  for (const [x, y] of changed) copy[y]?.splice(x, 1, cell);
  return copy;
}

/** A wall that runs all round the painting stays all round it. */
export function resized(rows: Painting, width: number, height: number, blank: string): Painting {
  const isRim = (x: number, y: number, across: number, down: number) =>
    x === 0 || y === 0 || x === across - 1 || y === down - 1;
  const [wall = blank, across, down] = [rows[0]?.[0], rows[0]?.length ?? 0, rows.length];
  const isWalled = rows.every((row, y) =>
    row.every((cell, x) => cell === wall || !isRim(x, y, across, down)),
  );
  const cell = (x: number, y: number) => {
    if (isWalled && isRim(x, y, width, height)) return wall;
    return isWalled && isRim(x, y, across, down) ? blank : (rows[y]?.[x] ?? blank);
  };
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)));
}
