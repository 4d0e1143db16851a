import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { link, shows, until, visit } from "./support/visit.ts";

const ENDLESS = 'main {\n    print("begun")\n    var n = 0\n    while true { n = (n + 1) % 7 }\n}\n';

/** A dot walks so many steps along a ring of 50 cells. */
const ring = (steps: string) => `board = torus(grid("o${".".repeat(49)}"))
rule walk along east { "o." -> ".o" }
main { for _ in 0..${steps} { walk() } }`;

visit("input is typed, and an error in it is pointed at", async (tab) => {
  await tab.go("example=robot");
  await tab.write("FFG", tab.input);
  await tab.press("ControlOrMeta+Enter");
  await shows(tab.output, "P");
  await tab.write("FFxG", tab.input);
  await tab.click("Run");
  await shows(tab.input.locator(".cm-lintRange-error"), "x");
  await tab.click("Show line 1 of the input");
  assert.equal(await tab.page.evaluate(() => getSelection()?.toString()), "x");
});

visit("an error of a run points into the program, after what was printed", async (tab) => {
  await tab.go(link({ program: 'main {\n    print("é")\n    let zero = len("")\n    print(1 / zero)\n}' }));
  await tab.click("Run");
  await shows(tab.output, /^é\s+.*zero.*Show line 4 of the program/s);
  await tab.editor.locator(".cm-lintRange-error").first().waitFor();
});

visit("files are dropped as people save them: RLE, XSB and Sudoku", async (tab) => {
  await tab.go("example=life");
  await tab.drop({ "glider.rle.gz": gzipSync("#N Glider\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n") });
  await shows(tab.input, /Glider/);
  await tab.click("Run");
  await shows(tab.output, "5");

  await tab.go("example=sokoban");
  await tab.drop({ "mine.xsb": Buffer.from("\ufeff; Mine\r\n######\r\n#@$ .#\r\n######\r\n", "utf16le") });
  await shows(tab.input, /Mine/);
  await tab.click("Solve");
  await shows(tab.output, /^Can be won in 2 moves\s+rr$/);

  await tab.go("example=sudoku");
  const solved = Array.from({ length: 9 }, (_, y) =>
    "123456789123456789".slice((3 * y + Math.floor(y / 3)) % 9).slice(0, 9),
  );
  await tab.drop({ "mine.sdk": `#A Me\n${solved.join("\n").replaceAll("5", ".")}\n` });
  await shows(tab.input, /^#A Me/);
  await tab.click("Run");
  await shows(tab.output, solved.join("\n"));
  await tab.drop({ "photo.png": Buffer.from([137, 80, 78, 71, 0, 0, 1]) });
  await shows(tab.page.getByRole("alert"), /holds binary data/);
});

visit("a dropped program opens, with the base that came with it", async (tab) => {
  await tab.go();
  await tab.drop({
    "base.grid": "let n = 1\nmain { print(n) }",
    "mine.grid": 'extends "./base.grid"\nlet n = 2',
  });
  await shows(tab.editor, /^extends/);
  await tab.click("Run");
  await shows(tab.output, "2");
});

visit("each param has a control", async (tab) => {
  const program =
    'param n: int in 1..=9 = 1 + 1\nparam loud = false\nparam word = "hi"\nmain { print(n, loud, word) }';
  await tab.go(link({ program }));
  assert.equal(await tab.page.getByRole("spinbutton", { name: "n" }).inputValue(), "2");
  await tab.page.getByRole("spinbutton", { name: "n" }).fill("7");
  await tab.page.getByRole("checkbox", { name: "loud" }).check();
  await tab.page.getByRole("textbox", { name: "word" }).fill("two words");
  await tab.click("Run");
  await shows(tab.output, "7 true two words");
  await tab.page.getByRole("spinbutton", { name: "n" }).fill("10");
  await tab.click("Run");
  await shows(tab.output, /10 is out of range/);
});

visit("a failed test shows what was expected", async (tab) => {
  await tab.go(link({ program: 'input n: int\nmain { print(2 * n) }\ntest "1" -> "2"\ntest "2" -> "5"' }));
  await tab.click("Test");
  await shows(tab.output, /Test 2 printed something else\s+Expected\s+5\s+Printed\s+4.*1 passed, 1 failed/s);
});

visit("a logic puzzle is solved, and said to be unique or not", async (tab) => {
  const program = "input row: grid\nboard = row\nfill '.' with \"123\"\nwin when distinct(board.cells())";
  await tab.go(link({ program, input: "3.1" }));
  await tab.click("Solve");
  await shows(tab.output, /^One solution, and it is unique\s+321$/);
  await tab.write("3..", tab.input);
  await tab.click("Solve");
  await shows(tab.output, /not unique\s+(312\s+321|321\s+312)/);
  await tab.write("33.", tab.input);
  await tab.click("Solve");
  await shows(tab.output, /^No solution.*the givens break this rule/s);
});

visit("a solution plays, pauses and steps", async (tab) => {
  const counter = tab.page.locator(".counter");
  await tab.go("example=sokoban");
  await tab.click("Solve");
  await shows(tab.output, /^Can be won in 14 moves/);
  await shows(counter, "14 / 14");
  await tab.click("To the start");
  await shows(counter, "0 / 14");
  await tab.click("Step forward", "Step forward", "Step back");
  await shows(counter, "1 / 14");
  const first = await tab.picture();
  await tab.page.getByRole("combobox", { name: "Speed" }).selectOption("1000");
  await tab.click("Play");
  await shows(counter, "14 / 14");
  await tab.changeFrom(first);
});

visit("a run of more steps than are kept plays to its end, and back", async (tab) => {
  const counter = tab.page.locator(".counter");
  await tab.go(link({ program: ring("21_025") }));
  await tab.click("Run");
  await shows(tab.status, /^Done/);
  await shows(counter, "the end");
  await tab.page.getByRole("combobox", { name: "Speed" }).selectOption("5000");
  await tab.click("Play");
  await shows(counter, "21,025 / 21,025");
  const end = await tab.picture();
  await tab.page.getByRole("slider", { name: "Step" }).fill("24");
  await tab.changeFrom(end);
  await tab.click("Step forward");
  await until(
    () => tab.picture(),
    ({ hash }) => hash === end.hash,
    "the dot where it ends",
  );
});

visit("a run with no end can be watched and paused", async (tab) => {
  await tab.go(link({ program: ring("1_000_000_000_000") }));
  await shows(tab.page.locator(".counter"), /^[1-9]\d* \/ [\d,]+\+$/);
  await tab.click("Pause");
  await tab.button("Play").waitFor();
});

visit("a large board zooms and pans", async (tab) => {
  await tab.go(link({ program: "board = grid([[x * y % 7 for x in 0..1500] for y in 0..1200])" }));
  const whole = await tab.picture();
  await tab.canvas.hover();
  await tab.page.mouse.wheel(0, -1600);
  const near = await tab.changeFrom(whole);
  await tab.page.mouse.down();
  await tab.page.mouse.move(700, 200, { steps: 3 });
  await tab.page.mouse.up();
  await tab.changeFrom(near);
  await tab.click("Fit the board");
  await until(
    () => tab.picture(),
    ({ hash }) => hash === whole.hash,
    "the whole board",
  );
});

visit("Stop ends a loop, a search and a flood, and the page goes on", async (tab) => {
  await tab.go(link({ program: ENDLESS }));
  await tab.click("Run");
  await shows(tab.output, "begun");
  await tab.click("Stop");
  await shows(tab.status, "Stopped");

  await tab.write("var n = 0\nmove on key 'a' { for _ in 0..100_000 { n += 1 } }\nwin when n < 0");
  await tab.click("Solve");
  await shows(tab.page.locator(".progress"), /\d/);
  await tab.click("Stop");
  await shows(tab.status, "Stopped");

  await tab.write("main { for n in 0..1_000_000_000_000 { print(n) } }");
  await tab.click("Run");
  await shows(tab.output, /\n4999\n/);
  await tab.click("Stop");
  await shows(tab.status, "Stopped");

  await tab.write("main { for n in 0..100_000 { print(n) } }");
  await tab.click("Run");
  await shows(tab.output, /^0\n.*bytes left out …\n\d{5}\n.*\n99999\s*$/s);
});

visit("the program, a PNG and a GIF are saved", async (tab) => {
  await tab.go("example=sokoban");
  await tab.picture();
  const [program, png, gif] = [
    await tab.save("Program"),
    await tab.save("Picture"),
    await tab.save("Animation"),
  ];
  assert.deepEqual([program.name, png.name, gif.name], ["sokoban.grid", "sokoban.png", "sokoban.gif"]);
  assert.match(program.bytes.toString(), /^puzzle "Sokoban"$/m);
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  // Each frame begins with a block that controls it: the start, and one for each of 14 moves.
  assert.equal(gif.bytes.toString("latin1").split("\x21\xf9\x04").length - 1, 15);
});

visit("a run that is stopped says that it has printed more", async (tab) => {
  await tab.go(link({ program: "main { var i = 0; while i >= 0 { i += 1; print(i) } }" }));
  await tab.click("Run");
  await shows(tab.page.locator(".output .progress"), /the rest of the output waits/);
  await tab.click("Stop");
  await shows(tab.output, /\n5000\s+It printed more than this/);
});
