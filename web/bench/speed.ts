// Times the built page beside the native build without `jit`, on one thread, and how soon it is ready.
//
//     npm run bench [-- FILTER]
//
// GRID names a native build to use instead of making one. The first run in a new browser, which has yet
// to optimise the module, is what a visitor waits for. A second run shows the speed of the engine itself.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { writeLink } from "../src/link.ts";
import { blankWork, type Work } from "../src/work.ts";
import { launch, PAGE } from "../test/support/browser.ts";

const MOST_RATIO = 2.5;
const MOST_READY = 1000;
const REPEATS = Number(process.env.REPEATS ?? 3);

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PUZZLES = join(ROOT, "benches/puzzles/fresh-2");

function bundled(name: string, input: string, settings: Work["settings"]): [string, () => Work] {
  return [name, () => ({ ...blankWork(), program: `extends "${name}"`, input, settings })];
}

function contest(name: string): [string, () => Work] {
  const input = () =>
    execFileSync("python3", [`${name}.gen.py`, "1"], { cwd: PUZZLES, encoding: "utf8", maxBuffer: 1 << 30 });
  return [
    name,
    () => ({ ...blankWork(), program: readFileSync(join(PUZZLES, `${name}.grid`), "utf8"), input: input() }),
  ];
}

const CASES = [
  bundled("life", "b2o$2o$bo!", { generations: "1000000000" }),
  bundled("forest-fire", "", { size: "1000" }),
  bundled("fifteen", "5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12", {}),
  ...readdirSync(PUZZLES).flatMap((file) =>
    file.endsWith(".grid") ? [contest(file.replace(".grid", ""))] : [],
  ),
].filter(([name]) => name.includes(process.argv[2] ?? ""));

function nativeBuild(): string {
  const target = join(ROOT, "web/target/native");
  const options = ["--release", "--no-default-features", "--features", "cli", "--target-dir", target];
  execFileSync("cargo", ["build", ...options], { cwd: ROOT, stdio: "inherit" });
  return join(target, "release/grid");
}

function timeNative(grid: string, work: Work): [milliseconds: number, output: string] {
  const folder = mkdtempSync(join(tmpdir(), "grid-"));
  try {
    writeFileSync(join(folder, "case.grid"), work.program);
    const settings = Object.entries(work.settings).map(([name, value]) => `--set=${name}=${value}`);
    const began = performance.now();
    const output = execFileSync(grid, ["run", "case.grid", "--threads=1", ...settings], {
      cwd: folder,
      input: work.input,
    });
    return [performance.now() - began, output.toString()];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function inNewBrowser<T>(fragment: string, use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.addInitScript(`new MutationObserver(() => { window.readyAt ??= performance.now() })
      .observe(document, { subtree: true, attributeFilter: ["data-ready"] })`);
    await page.goto(`${PAGE}#${fragment}`);
    await page.locator("#app[data-ready]").waitFor();
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** From the click on Run to the word that it is done. */
async function timeRun(page: Page): Promise<[milliseconds: number, output: string]> {
  const milliseconds = await page
    .getByRole("button", { name: "Run", exact: true })
    .evaluate((run: HTMLElement) => {
      const [status, began] = [document.querySelector(".output .status") as Element, performance.now()];
      run.click();
      return new Promise<number>((resolve) => {
        new MutationObserver(() => resolve(performance.now() - began)).observe(status, { childList: true });
      });
    });
  return [milliseconds, (await page.getByRole("log").textContent()) ?? ""];
}

async function best(measure: () => Promise<number> | number): Promise<number> {
  const all = [];
  for (let count = 0; count < REPEATS; count++) all.push(await measure());
  return Math.min(...all);
}

const grid = process.env.GRID ?? nativeBuild();
const [ratios, laterRatios]: [number[], number[]] = [[], []];
console.log("| program | native | first run | ratio | second run | ratio |\n|---|---|---|---|---|---|");
for (const [name, make] of CASES) {
  const work = make();
  const [[, expected], fragment] = [timeNative(grid, work), await writeLink(work, false)];
  const native = await best(() => timeNative(grid, work)[0]);
  let second = Number.POSITIVE_INFINITY;
  const first = await best(() =>
    inNewBrowser(fragment, async (page) => {
      const [[once, output], [again]] = [await timeRun(page), await timeRun(page)];
      assert.equal(output, expected, name);
      second = Math.min(second, again);
      return once;
    }),
  );
  ratios.push(first / native);
  laterRatios.push(second / native);
  const cells = [first, second].map((it) => `${it.toFixed(0)} ms | ${(it / native).toFixed(1)}`);
  console.log(`| ${name} | ${native.toFixed(0)} ms | ${cells.join(" | ")} |`);
}
const meanOf = (all: number[]) =>
  Math.exp(all.reduce((sum, ratio) => sum + Math.log(ratio), 0) / Math.max(all.length, 1));
const mean = meanOf(ratios);
const ready = await best(() => inNewBrowser("", (page) => page.evaluate<number>("readyAt")));
console.log(`\ngeometric mean of the ratios: ${mean.toFixed(2)} (at most ${MOST_RATIO})`);
console.log(`the same of the second runs: ${meanOf(laterRatios).toFixed(2)}`);
console.log(`ready to run after ${ready.toFixed(0)} ms (at most ${MOST_READY})`);
console.log(`the page is ${(gzipSync(readFileSync(new URL(PAGE))).length / 1e6).toFixed(2)} MB gzipped`);
process.exitCode = mean <= MOST_RATIO && ready <= MOST_READY ? 0 : 1;
