// Turns the events of a mouse and of fingers into touches, swipes, pans and zooms, in CSS pixels.

import type { Pair, Touch } from "./engine/protocol.ts";

/** A finger that has moved less is still tapping. */
const SLOP = 8;
const SWIPE = 28;
/** A finger that rests so many milliseconds is the other mouse button. */
const LONG_PRESS = 450;

interface Listener {
  isTouchable(): boolean;
  isSwipeable(): boolean;
  touch(touch: Touch): void;
  swipe(way: Pair): void;
  pan(by: Pair): void;
  zoom(factor: number, at: Pair): void;
}

const gap = (from: Pair, to: Pair): Pair => [to[0] - from[0], to[1] - from[1]];
const middle = (one: Pair, other: Pair): Pair => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
const distance = (one: Pair, other: Pair) => Math.hypot(...gap(one, other));

export function followGestures(element: HTMLElement, listener: Listener): void {
  const pointers = new Map<number, Pair>();
  /** A finger is `undecided` until it moves, lifts or rests: a second may be about to join it. */
  let gesture: "undecided" | "touching" | "swiping" | "panning" | "done" = "done";
  let start: Pair = [0, 0];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const placeOf = (event: MouseEvent): Pair => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const press = (other: boolean) => {
    clearTimeout(timer);
    gesture = "touching";
    listener.touch({ kind: "press", at: start, other });
  };

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    clearTimeout(timer);
    if (pointers.size > 1 || event.button === 1) {
      gesture = "panning";
      return;
    }
    start = placeOf(event);
    if (!listener.isTouchable()) {
      const pansByMouse = event.pointerType === "mouse" && element.closest(".zoomed") !== null;
      gesture = listener.isSwipeable() && !pansByMouse ? "swiping" : "panning";
    } else if (event.pointerType === "touch") {
      gesture = "undecided";
      timer = setTimeout(press, LONG_PRESS, true);
    } else {
      press(event.button === 2 || event.ctrlKey);
    }
  };

  element.onpointermove = (event) => {
    const [from, at] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, at);
    if (gesture === "undecided" && distance(start, at) > SLOP) press(false);
    if (gesture === "touching") {
      listener.touch({ kind: "drag", at });
    } else if (gesture === "swiping" && distance(start, at) > SWIPE) {
      gesture = "done";
      listener.swipe(gap(start, at));
    } else if (gesture === "panning" && other) {
      listener.zoom(distance(at, other) / Math.max(distance(from, other), 1), middle(at, other));
      listener.pan(gap(middle(from, other), middle(at, other)));
    } else if (gesture === "panning") {
      listener.pan(gap(from, at));
    }
  };

  const lift = (event: PointerEvent) => {
    if (!pointers.delete(event.pointerId)) return;
    if (gesture === "undecided" && event.type === "pointerup") press(false);
    if (gesture === "touching") listener.touch({ kind: "release", at: placeOf(event) });
    clearTimeout(timer);
    if (pointers.size === 0) gesture = "done";
  };
  element.onpointerup = lift;
  element.onpointercancel = lift;
  element.oncontextmenu = () => !listener.isTouchable();
  // Chromium would take a quick swipe for a fling, and spend the next tap on stopping that.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      listener.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), placeOf(event));
    },
    { passive: false },
  );
}
