// A visitor's tab, and what they can do in it. Every wait is for a condition, and the only clock is the
// one that ends a test which hangs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Work } from "../../src/work.ts";
import { launch, PAGE } from "./browser.ts";

const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 760 },
  hasTouch: true,
  isMobile: true,
};

export const fixture = (name: string): string =>
  readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** The fragment of a link, written without the page's own code. */
export function link(work: Partial<Work> | Buffer, flags = ""): string {
  const bytes = Buffer.isBuffer(work) ? work : JSON.stringify(work);
  return `v=1${flags}&z=${deflateSync(bytes).toString("base64url")}`;
}

export async function until<T>(look: () => Promise<T>, isSo: (seen: T) => boolean, what: string): Promise<T> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const seen = await look();
    if (isSo(seen)) return seen;
    assert.ok(Date.now() < deadline, `expected ${what}, but saw ${JSON.stringify(seen)?.slice(0, 2000)}`);
    await setTimeout(25);
  }
}

/** Waits for a text to match, or to be exactly a string. */
export async function shows(place: Locator, wanted: string | RegExp): Promise<void> {
  const fits = (text: string) => (typeof wanted === "string" ? text.trim() === wanted : wanted.test(text));
  await until(() => place.innerText(), fits, String(wanted));
}

export class Tab {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get output(): Locator {
    return this.page.getByRole("log", { name: "Output" });
  }

  get status(): Locator {
    return this.page.locator(".output .status");
  }

  get editor(): Locator {
    return this.page.getByRole("textbox", { name: "Program" });
  }

  get input(): Locator {
    return this.page.getByRole("textbox", { name: "Input" });
  }

  get message(): Locator {
    return this.page.getByRole("status", { name: "Game" });
  }

  get facts(): Locator {
    return this.page.locator(".facts");
  }

  get canvas(): Locator {
    return this.page.locator(".board > canvas:visible");
  }

  async go(fragment = "", address = PAGE): Promise<this> {
    await this.page.goto("about:blank");
    await this.page.goto(fragment ? `${address}#${fragment}` : address);
    return this.ready();
  }

  async reload(): Promise<this> {
    await this.page.reload();
    return this.ready();
  }

  async ready(): Promise<this> {
    await this.page.locator("#app[data-ready]").waitFor();
    return this;
  }

  /** Another tab of the same browser. */
  async another(fragment = "", address = PAGE): Promise<Tab> {
    return new Tab(await this.page.context().newPage()).go(fragment, address);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async view(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Replaces all of an editor's text, as pasting does. */
  async write(text: string, editor = this.editor): Promise<void> {
    await editor.focus();
    await this.press("ControlOrMeta+a");
    await editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async drop(files: Record<string, string | Buffer>): Promise<void> {
    const all = Object.entries(files).map(([name, contents]) => ({
      name,
      bytes: [...Buffer.from(contents)],
    }));
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, all);
  }

  /** Picks an item of the Save menu, and gives the file. */
  async save(item: string): Promise<{ name: string; bytes: Buffer }> {
    const download = this.page.waitForEvent("download");
    await this.click("Save", new RegExp(`^${item} `));
    const file = await download;
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** The part of the canvas that is drawn on, in the page's pixels, and a hash of what it shows. */
  picture(): Promise<{ left: number; top: number; width: number; height: number; hash: number }> {
    const look = () =>
      this.canvas.evaluate((canvas: HTMLCanvasElement) => {
        const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
        let [left, top, right, bottom, hash] = [canvas.width, canvas.height, 0, 0, 0];
        new Uint32Array(pixels ?? []).forEach((pixel, index) => {
          if (pixel === 0) return;
          const [x, y] = [index % canvas.width, Math.floor(index / canvas.width)];
          [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
          hash = (Math.imul(hash, 31) + pixel) | 0;
        });
        const corner = canvas.getBoundingClientRect();
        return {
          left: corner.left + left,
          top: corner.top + top,
          width: right - left,
          height: bottom - top,
          hash,
        };
      });
    return until(look, ({ width }) => width > 0, "a picture");
  }

  /** Waits for the canvas to show something else than it did. */
  async changeFrom({ hash }: { hash: number }): ReturnType<Tab["picture"]> {
    return until(
      () => this.picture(),
      (now) => now.hash !== hash,
      "another picture",
    );
  }

  /** The middle of a cell, on a fitted board of squares. Its picture has a margin of a quarter of a cell. */
  async cell(x: number, y: number, columns: number): Promise<[number, number]> {
    const { left, top, width } = await this.picture();
    const side = width / (columns + 0.5);
    return [left + (x + 0.75) * side, top + (y + 0.75) * side];
  }
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** A test in a browser that has never seen the page. It also fails on any error or request of the page's. */
export function visit(
  name: string,
  body: (tab: Tab) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async () => {
    browser ??= launch();
    const context: BrowserContext = await (await browser).newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    context.on("dialog", (it) => {
      if (it.type() !== "beforeunload") faults.push(it.message());
      return it.accept();
    });
    context.on(
      "request",
      (it) => !it.isNavigationRequest() && !/^(blob|data):/.test(it.url()) && faults.push(it.url()),
    );
    try {
      await body(new Tab(await context.newPage()));
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
