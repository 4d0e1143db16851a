// Elements are made here, and a string is always put in as text. So nothing that a program says can
// become markup.

import { ICONS, type IconName } from "./icons.ts";

export type Child = Node | string | null | undefined | false;

type Properties<E> = Partial<Omit<E, "innerHTML" | "outerHTML" | "style">>;

/** `h("p.note", {}, "text")` makes `<p class="note">text</p>`. */
export function h<K extends keyof HTMLElementTagNameMap>(
  name: K | `${K}.${string}`,
  properties: Properties<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag as K), properties);
  if (classes.length > 0) element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** As `fill`, but if one of the old controls has the focus, the new one in its place gets it. */
export function refill(element: Element, ...children: Child[]): void {
  const controls = () => [...element.querySelectorAll<HTMLElement>("button, input, select")];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  fill(element, ...children);
  controls()[focused]?.focus();
}

export function icon(name: IconName): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

interface Look {
  icon?: IconName;
  /** Classes. With `bare`, the label is only for screen readers and the tooltip. */
  style?: string;
  tip?: string;
}

export function button(label: string, onclick: () => unknown, look: Look = {}): HTMLButtonElement {
  const className = look.style ?? "";
  const title = look.tip ?? (className.includes("bare") ? label : "");
  const parts = [look.icon && icon(look.icon), h("span.label", {}, label)];
  return h("button", { type: "button", className, title, onclick: () => void onclick() }, ...parts);
}

/** A message of the engine's, with its `code` set off. */
export function prose(text: string): Child[] {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, thing: string): string =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));
