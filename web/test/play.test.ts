import assert from "node:assert/strict";
import { link, PHONE, shows, type Tab, visit } from "./support/visit.ts";

const CORRIDORS = `extends "sokoban"
level "One" "#@$ .#"
level "Two" "#. $@#"
`;

const LATIN = `input rows: grid
board = rows
fill '.' with "12"
win when all(distinct(line) for line in board.rows() + board.columns())
`;

async function swipe(tab: Tab, [x, y]: [number, number], by: [number, number]): Promise<void> {
  const screen = await tab.page.context().newCDPSession(tab.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ x: x + by[0], y: y + by[1] }],
  });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

visit("keys move, undo, redo and restart, and lead through the levels", async (tab) => {
  await tab.go(link({ program: CORRIDORS }));
  await shows(tab.facts, /Level 1 of 2: One\s0 moves/);
  await tab.press("ArrowRight", "z");
  await tab.click("Redo");
  await shows(tab.facts, /\s1 move$/);
  await tab.click("Restart");
  await shows(tab.facts, /\s0 moves/);
  await tab.press("ArrowRight", "r");
  await shows(tab.message, /^Won in 2 moves/);
  await tab.click("Continue");
  await shows(tab.facts, /Level 2 of 2: Two/);
  await tab.click("Solve");
  await shows(tab.output, /\sll$/);
  await tab.view("Play");
  await tab.click("Levels", "1. One (won in 2 moves)");
  await shows(tab.facts, /Level 1 of 2/);
});

visit("hints win a level", async (tab) => {
  await tab.go(link({ program: CORRIDORS }));
  await tab.click("Hint");
  await shows(tab.message, /^Hint: walk east, with 2 moves to go/);
  await tab.click("Hint", "Hint");
  await shows(tab.message, /^Won in 2 moves/);
});

visit("a change of the rules keeps the moves made, and an error keeps the game", async (tab) => {
  await tab.go(link({ program: CORRIDORS }));
  await shows(tab.facts, /0 moves/);
  await tab.press("ArrowRight");
  await shows(tab.facts, /1 move$/);
  await tab.write(`${CORRIDORS}win when`);
  await shows(tab.message, /the last version that had none/);
  await tab.write(`${CORRIDORS}win when any(c.pos.x == 3 for c in every crate)`);
  await shows(tab.message, /^Won in 1 move/);
});

visit("the mouse clicks, right-clicks and drags", async (tab) => {
  const { mouse } = tab.page;
  await tab.go(link({ program: 'extends "lights-out"', input: "...\n..O\n.OO" }));
  await mouse.click(...(await tab.cell(2, 2, 3)));
  await shows(tab.message, /^Won in 1 move/);

  await tab.go(link({ program: 'extends "minesweeper"', input: "*..\n...\n..*" }));
  await mouse.click(...(await tab.cell(0, 0, 3)), { button: "right" });
  await shows(tab.facts, /1 move/);
  await mouse.click(...(await tab.cell(2, 2, 3)));
  await shows(tab.message, /^Lost after 2 moves/);

  await tab.go(link({ program: 'extends "rush-hour"', input: "XX..." }));
  await mouse.move(...(await tab.cell(1, 0, 5)));
  await mouse.down();
  await mouse.move(...(await tab.cell(4, 0, 5)), { steps: 4 });
  await mouse.up();
  await shows(tab.message, /^Won in 1 move/);
});

visit(
  "a finger swipes, taps, and presses the program's keys",
  async (tab) => {
    await tab.go(link({ program: CORRIDORS }));
    await swipe(tab, await tab.cell(1, 0, 6), [90, 5]);
    await shows(tab.facts, /1 move$/);
    await tab.button("Right").tap();
    await shows(tab.message, /^Won in 2 moves/);

    await tab.go(link({ program: 'extends "lights-out"', input: "OO.\nO..\n..." }));
    await tab.page.touchscreen.tap(...(await tab.cell(0, 0, 3)));
    await shows(tab.message, /^Won in 1 move/);

    await tab.go("example=robot");
    await tab.click("turn left", "drive");
    await shows(tab.message, /^Lost after 2 moves/);
  },
  PHONE,
);

visit("a hex board is clicked cell by cell", async (tab) => {
  const program = `board = hexagon(2, '.')
move mark(p in board.points()) { board[p] = 'o' }
win when board[(2, 0)] == 'o'
lose when board.count('o') > 0 and board[(2, 0)] != 'o'`;
  await tab.go(link({ program }));
  const { left, top, width, height } = await tab.picture();
  await tab.page.mouse.click(left + 0.64 * width, top + 0.24 * height);
  await shows(tab.message, /^Won in 1 move/);
});

visit("a logic puzzle is filled by keys, clicks and hints, and a broken rule is shown", async (tab) => {
  await tab.go(link({ program: LATIN, input: "1.\n.." }));
  await tab.page.mouse.click(...(await tab.cell(1, 0, 2)));
  await tab.press("Delete", "1");
  await shows(tab.message, /distinct/);
  await tab.click("2");
  await tab.press("ArrowDown", "1");
  await tab.click("Hint");
  await shows(tab.message, /^Hint/);
  await tab.click("Hint");
  await shows(tab.message, /^Won|^Solved/);
});

visit("Stop ends a move that never does, and the game goes on", async (tab) => {
  const program = `board = grid("ab")
var n = 0
move count key 'c' { n += 1 }
move spin key 's' { while true { n = (n + 1) % 7 } }
move slip key 'x' { n = 1 / (n - n) }`;
  await tab.go(link({ program }, "&play"));
  await shows(tab.facts, /0 moves/);
  await tab.press("c", "s");
  await shows(tab.message, /Stop cancels/);
  await tab.click("Stop");
  await shows(tab.message, "Cancelled");
  await tab.press("c");
  await shows(tab.facts, /^2 moves\sN 2$/);
  await tab.press("x");
  await shows(tab.page.locator(".play .cover"), /zero/);
  await tab.click("Go on from the last move");
  await shows(tab.facts, /^2 moves/);
});

visit("a logic puzzle has its marks, and a click finds the cell or the edge among them", async (tab) => {
  const clickAt = async (across: number, down: number) => {
    const { left, top, width, height } = await tab.picture();
    await tab.page.mouse.click(left + across * width, top + down * height);
  };
  const input = "0\n1\n\n0\n1";
  await tab.go(link({ program: 'extends "nonogram"\nmarks {}', input }));
  const bare = await tab.picture();
  await tab.go(link({ program: 'extends "nonogram"', input }));
  assert.ok((await tab.picture()).width > bare.width, "the clues stand beside the board");
  await clickAt(0.8, 0.8);
  await shows(tab.message, /^Won|^Solved/);

  await tab.go(link({ program: 'extends "slitherlink"', input: "." }));
  for (const edge of [
    [0.5, 0.2],
    [0.8, 0.5],
    [0.5, 0.8],
    [0.2, 0.5],
  ] as const)
    await clickAt(edge[0], edge[1]);
  await shows(tab.message, /^Won|^Solved/);
});

visit("Solve is about the level that is being played, also if the input is a test's", async (tab) => {
  await tab.go("example=nonogram");
  await shows(tab.facts, /Heart/);
  await tab.click("Solve");
  await shows(tab.output, /unique\s+\.#\.#\.\s+#####/);
});
