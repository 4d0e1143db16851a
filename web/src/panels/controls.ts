// The buttons under a game: all that its keys do, for a mouse or a finger.

import { button, type Child, h, sentence } from "../dom.ts";
import type { Buttons, CommandName, Input, Page, Pair } from "../engine/protocol.ts";
import type { IconName } from "../icons.ts";

type Send = (input: Input) => void;

const COMMANDS: Record<CommandName, [label: string, icon: IconName, style?: string]> = {
  undo: ["Undo", "undo"],
  redo: ["Redo", "redo"],
  restart: ["Restart", "restart"],
  hint: ["Hint", "hint"],
  list: ["Moves", "list"],
  previous: ["Previous level", "previous", "bare"],
  next: ["Next level", "next", "bare"],
  levels: ["Levels", "examples"],
  newGame: ["New game", "dice"],
};

const ORDER: CommandName[] = [
  "undo",
  "redo",
  "restart",
  "hint",
  "list",
  "newGame",
  "previous",
  "levels",
  "next",
];

export function commandButtons({ commands }: Buttons, send: Send): Child[] {
  return ORDER.map((name) => {
    const [key, [label, icon, style = ""]] = [commands.find((it) => it.name === name)?.key, COMMANDS[name]];
    // A browser keeps most keys with Ctrl for itself.
    const tip = key?.length === 1 ? `${label} (${key})` : label;
    return (
      key !== undefined &&
      button(label, () => send({ kind: "command", name }), { icon, tip, style: `quiet ${style} to-${name}` })
    );
  });
}

/** Where a direction of the board points on the screen, in radians. */
function angleOf([x, y]: Pair, ways: Pair[]): number {
  return ways.length === 6 ? Math.atan2((y * Math.sqrt(3)) / 2, x + y / 2) : Math.atan2(y, x);
}

const steering = (way: Pair, ways: Pair[]): Input => ({ kind: ways.length === 6 ? "hexWay" : "arrow", way });

/** The direction that is nearest to a swipe. */
export function swiped([x, y]: Pair, ways: Pair[]): Input {
  const nearness = (way: Pair) => Math.cos(angleOf(way, ways) - Math.atan2(y, x));
  return steering(
    ways.reduce((best, way) => (nearness(way) > nearness(best) ? way : best)),
    ways,
  );
}

export function directionPad({ ways }: Buttons, send: Send): Child {
  const arrows = ways.map((way) => {
    const angle = angleOf(way, ways);
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const words = [
      Math.abs(y) > 0.1 && (y < 0 ? "up" : "down"),
      Math.abs(x) > 0.1 && (x < 0 ? "left" : "right"),
    ];
    const label = sentence(words.filter(Boolean).join("-"));
    const arrow = button(label, () => send(steering(way, ways)), { icon: "arrow", style: "bare" });
    arrow.style.setProperty("--angle", `${angle}rad`);
    arrow.style.gridArea = words.filter(Boolean).join("-");
    return arrow;
  });
  return (
    ways.length > 0 && h(`div.pad.of-${ways.length}`, { role: "group", ariaLabel: "Directions" }, ...arrows)
  );
}

export function keyButtons({ keys }: Buttons, send: Send): Child[] {
  return keys.map(([key, move]) =>
    h(
      "button",
      { type: "button", onclick: () => send({ kind: "key", key }) },
      h("kbd", { ariaHidden: "true" }, key === " " ? "space" : key),
      move,
    ),
  );
}

export function paletteButtons({ palette }: Page, send: Send): Child[] {
  return palette.map((label, index) =>
    button(label, () => send({ kind: "pick", index }), { style: "value" }),
  );
}

export function listButtons({ list }: Page, send: Send): Child[] {
  return (list?.items ?? []).map((item, offset) => {
    const index = (list?.first ?? 0) + offset;
    const choice = button(item, () => send({ kind: "pick", index }));
    return Object.assign(choice, { ariaCurrent: String(index === list?.picked), tabIndex: -1 });
  });
}

export function keyHelp({ help }: Page): Child[] {
  const ours = help.filter(([, meaning]) => meaning !== "quit");
  return ours.map(([keys, meaning]) => h("span", {}, h("kbd", {}, keys), ` ${meaning}`));
}
