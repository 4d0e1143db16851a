// Where WebAssembly differs from a process: 32-bit sizes, a small stack, and less memory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { link, shows, type Tab, visit } from "./support/visit.ts";

async function prints(tab: Tab, program: string, wanted: string | RegExp): Promise<void> {
  await tab.write(program);
  await tab.click("Run");
  await shows(tab.status, /^(Done|Failed)/);
  const printed = (await tab.output.innerText()).trim();
  if (typeof wanted === "string") assert.equal(printed, wanted, program);
  else assert.match(printed, wanted, program.slice(0, 200));
}

test("the manual lists each limit that is lower here", () => {
  const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const declared = [
    ...read("src/source/limits.rs").matchAll(
      /limit\(\s*"(.+)",\s*or_in_wasm\(.+?, ([\d_]+)(?: << (\d+))?\)/g,
    ),
  ];
  const listed = [...read("docs/playground.md").matchAll(/^\| ([a-z ]+) \| ([\d,]+) \w/gm)];
  assert.ok(declared.length > 0);
  assert.deepEqual(
    listed.map(([, name, most = ""]) => [name, Number(most.replaceAll(",", ""))]),
    declared.map(([, name, most = "", shift = 0]) => [
      name,
      Number(most.replaceAll("_", "")) * 2 ** Number(shift),
    ]),
  );
});

visit("an int beyond 32 bits does not wrap", async (tab) => {
  await tab.go(link({ program: "" }));
  const cases: [string, string | RegExp][] = [
    ["print([1, 2, 3][big])", /index 4294967297 is out of range/],
    ['print("abc"[big])', /index 4294967297 is out of range/],
    ["print([[1, 2], [3, 4]][big][big])", /index 4294967297 is out of range/],
    ["var xs = [1, 2, 3]; xs[big] = 0; print(xs)", /index 4294967297 is out of range/],
    ["print([7] * big)", /over the collection size limit/],
    ['print("a" * big)', /over the text length limit/],
    ["print(filled(big, 1, 0))", /over the grid size limit/],
    ["print(hexagon(big, 0))", /over the grid size limit/],
    ["print(grid(\"a\").padded(big, '.'))", /over the grid size limit/],
    ["print(chunks([1, 2, 3], big), subsets([1, 2], big))", "[[1, 2, 3]] []"],
    ["let far = 0..3 * big; print(far[2 * big], len(far))", "8589934594 12884901891"],
    ["print(any(random(0..big * 1000) > big for _ in 0..9))", "true"],
    ["print(len(box((0, 0), (big, 0))))", /^4294967298$|over the collection size limit/],
    ["var g = plane(grid([[1]]), 0); g[(big, 0)] = 1; print(g.width(), g[(1, 0)])", "4294967298 0"],
  ];
  for (const [code, wanted] of cases) await prints(tab, `param big = 4294967297\nmain { ${code} }`, wanted);
});

visit("code as deep as the limits allow runs, and deeper code is refused", async (tab) => {
  await tab.go(link({ program: "" }));
  const main = (code: string) => `param n = 1\nmain { ${code} }`;
  const sum = (terms: number) => Array(terms).fill("n").join(" + ");
  const nested = (depth: number, open: string, inner: string, close: string) =>
    open.repeat(depth) + inner + close.repeat(depth);
  await prints(tab, main(`print(${sum(195)})`), "195");
  await prints(tab, main(`print(${nested(58, "abs(", sum(130), ")")})`), "130");
  await prints(tab, main(nested(30, "if n > 0 { ", "print(n)", " }")), "1");
  await prints(tab, main(`print(${sum(800)})`), /over the chain length limit of 200/);
  await prints(tab, main(`print(${nested(20_000, "(", "n", ")")})`), /over the nesting limit of 64/);
  await prints(
    tab,
    "fn depth(n: int) -> int { if n == 0 { 0 } else { 1 + depth(n - 1) } }\nmain { print(depth(500_000)) }",
    "500000",
  );
});

visit("a program that takes all memory or all the stack is told so, and the next one runs", async (tab) => {
  await tab.go(link({ program: "" }));
  const hoard =
    "main {\n    var all: [[int]] = []\n    for n in 0..1000 { all.push([n] * 16_000_000) }\n    print(len(all))\n}";
  await prints(tab, hoard, /over the memory limit of 1,073,741,824 bytes/);
  await prints(tab, `main { print(${"if ".repeat(50_000)}) }`, /nests too deeply|nesting limit/);
  await prints(tab, "main { print(6 * 7) }", "42");
  await shows(tab.page.locator(".problems"), "No problems");
});
