import type { Bytes } from "./bytes.ts";
import { button, h } from "./dom.ts";
import { type Engine, toFailure } from "./engine/engine.ts";
import type { Camera, Pair, Picture, Touch } from "./engine/protocol.ts";
import { followGestures } from "./gestures.ts";
import { coalesced } from "./signal.ts";

/** In CSS pixels: the largest cell of a fitted board and of a zoomed one, and the room around a board. */
const FITTED_CELL = 76;
const ZOOMED_CELL = 160;
const PADDING = 12;
const ZOOM_STEP = 1.6;

export function putPixels(canvas: HTMLCanvasElement, [width, height]: Pair, bytes: Bytes): void {
  Object.assign(canvas, { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

/** A canvas that pans and zooms over what an engine shows. The engine draws; this only places its picture. */
export class Board {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** While this is set, a pointer touches cells, and only two fingers or the middle button pan. */
  onTouch: ((touch: Touch) => void) | null = null;
  /** While this is set, a swipe steers. Its way is on the screen. */
  onSwipe: ((way: Pair) => void) | null = null;

  readonly #engine: Engine;
  readonly #bitmap = h("canvas");
  readonly #fitButton = button("Fit the board", () => this.fit(), { icon: "fit", style: "bare" });
  #picture: Picture | null = null;
  /** Null while the whole board is fitted. */
  #camera: Camera | null = null;
  #glimpse: number | undefined;

  constructor(engine: Engine, label: string, role: "img" | "application") {
    this.#engine = engine;
    this.canvas = h("canvas", { tabIndex: 0, role, ariaLabel: label });
    const zoom = h(
      "div.zoom",
      {},
      button("Zoom out", () => this.zoom(1 / ZOOM_STEP), { icon: "minus", style: "bare" }),
      this.#fitButton,
      button("Zoom in", () => this.zoom(ZOOM_STEP), { icon: "plus", style: "bare" }),
    );
    this.element = h("div.board", {}, this.canvas, zoom);
    new ResizeObserver(() => this.#resize()).observe(this.element);
    followGestures(this.canvas, {
      isTouchable: () => this.onTouch !== null,
      isSwipeable: () => this.onSwipe !== null,
      touch: (touch) => this.onTouch?.({ ...touch, at: this.#unitsAt(touch.at) }),
      swipe: (way) => this.onSwipe?.(way),
      pan: ([x, y]) => this.#shift(-x * devicePixelRatio, -y * devicePixelRatio),
      zoom: (factor, at) => this.zoom(factor, at),
    });
  }

  /** Draws what the engine shows now, or a step on the way there. */
  show(glimpse?: number): Promise<void> {
    this.#glimpse = glimpse;
    return this.#draw();
  }

  /** The next picture is of another board. */
  reset(): void {
    this.#camera = null;
  }

  clear(): void {
    [this.#picture, this.#camera] = [null, null];
    this.#compose();
  }

  fit(): void {
    this.#camera = null;
    this.#compose();
    void this.#draw();
  }

  /** Keeps the point `at`, in CSS pixels, where it is. */
  zoom(factor: number, at: Pair = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2]): void {
    const [camera, fitted] = [this.#view(), this.#fitted()];
    if (!camera || !fitted) return;
    const scale = Math.min(camera.scale * factor, ZOOMED_CELL * devicePixelRatio);
    if (scale <= fitted.scale) {
      this.fit();
      return;
    }
    const [[x, y], share] = [this.#unitsAt(at), camera.scale / scale];
    this.#look({ x: x + (camera.x - x) * share, y: y + (camera.y - y) * share, scale });
  }

  /** By a part of the screen. */
  pan([x, y]: Pair): void {
    this.#shift((x * this.canvas.width) / 5, (y * this.canvas.height) / 5);
  }

  /** Brings the cursor or the player back into sight. */
  follow(): void {
    const [camera, focus] = [this.#camera, this.#picture?.focus];
    if (!camera || !focus) return;
    const kept = (middle: number, at: number, size: number) => {
      const reach = Math.max(size / camera.scale / 2 - 1.5, 0);
      return Math.min(Math.max(middle, at - reach), at + reach);
    };
    const [x, y] = [
      kept(camera.x, focus[0], this.canvas.width),
      kept(camera.y, focus[1], this.canvas.height),
    ];
    if (x !== camera.x || y !== camera.y) this.#look({ ...camera, x, y });
  }

  #shift(across: number, down: number): void {
    const camera = this.#camera;
    if (camera)
      this.#look({ ...camera, x: camera.x + across / camera.scale, y: camera.y + down / camera.scale });
  }

  /** The middle of the screen stays on the board, so that it cannot be lost. */
  #look({ x, y, scale }: Camera): void {
    if (!this.#picture) return;
    const [left, top, width, height] = this.#picture.whole;
    const within = (at: number, from: number, size: number) => Math.min(Math.max(at, from), from + size);
    this.#camera = { x: within(x, left, width), y: within(y, top, height), scale };
    this.#compose();
    void this.#draw();
  }

  #room(): Pair {
    const padding = 2 * PADDING * devicePixelRatio;
    return [Math.max(this.canvas.width - padding, 1), Math.max(this.canvas.height - padding, 1)];
  }

  #fitted(): Camera | null {
    if (!this.#picture) return null;
    const [[left, top, width, height], [across, down]] = [this.#picture.whole, this.#room()];
    const most = Math.min(across / width, down / height, FITTED_CELL * devicePixelRatio);
    // Pixel for pixel is sharpest, unless that leaves much of the room empty.
    const own = this.#picture.scale;
    const scale = own <= most * 1.01 && own > most * 0.8 ? own : most;
    return { x: left + width / 2, y: top + height / 2, scale };
  }

  #view(): Camera | null {
    return this.#camera ?? this.#fitted();
  }

  #unitsAt([x, y]: Pair): Pair {
    const camera = this.#view() ?? { x: 0, y: 0, scale: 1 };
    const offset = (at: number, size: number) => (at * devicePixelRatio - size / 2) / camera.scale;
    return [camera.x + offset(x, this.canvas.width), camera.y + offset(y, this.canvas.height)];
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth === 0) return;
    this.canvas.width = Math.round(clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.#compose();
    if (this.#picture) void this.#draw();
  }

  readonly #draw = coalesced(async () => {
    if (this.#picture === null) this.#resize();
    const [[width, height], camera] = [this.#room(), this.#camera];
    const viewport = { width, height, camera, largestCell: FITTED_CELL * devicePixelRatio };
    const reply = await this.#engine
      .askForBytes("draw", { viewport, glimpse: this.#glimpse })
      .catch(toFailure);
    if (reply instanceof Error || !reply.value) return;
    this.#picture = reply.value;
    putPixels(this.#bitmap, reply.value.size, reply.bytes);
    this.#compose();
  });

  #compose(): void {
    const [context, camera, picture] = [this.canvas.getContext("2d"), this.#view(), this.#picture];
    const { width, height } = this.canvas;
    this.element.classList.toggle("zoomed", this.#camera !== null);
    this.element.classList.toggle("empty", !picture);
    context?.clearRect(0, 0, width, height);
    if (!context || !camera || !picture) return;
    this.element.style.backgroundColor = `rgb(${picture.backdrop.join()})`;
    const [left, top, across, down] = picture.covers;
    // Cells of a few pixels have no shape to blur.
    context.imageSmoothingEnabled = picture.scale >= 6 || camera.scale < picture.scale;
    context.drawImage(
      this.#bitmap,
      Math.round(width / 2 + (left - camera.x) * camera.scale),
      Math.round(height / 2 + (top - camera.y) * camera.scale),
      Math.round(across * camera.scale),
      Math.round(down * camera.scale),
    );
  }
}
