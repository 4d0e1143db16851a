import assert from "node:assert/strict";
import { link, shows, type Tab, visit } from "./support/visit.ts";

const verdict = (tab: Tab) => tab.page.getByRole("status", { name: "Verdict" });

visit("a level is painted, judged at every stroke, and put into the program", async (tab) => {
  const { mouse } = tab.page;
  await tab.go(link({ program: 'extends "sokoban"\n', input: "#######\n#@ $ .#\n#######" }));
  await tab.view("Paint");
  await shows(verdict(tab), "Can be won in 3 moves");
  await mouse.click(...(await tab.cell(4, 1, 7)));
  await shows(verdict(tab), /^No solution|^Not a level yet/);
  await tab.click("Undo");
  await shows(verdict(tab), "Can be won in 3 moves");
  await mouse.click(...(await tab.cell(1, 1, 7)), { button: "right" });
  await shows(verdict(tab), /^Not a level yet: .*player/);
  await tab.click("player @");
  await mouse.click(...(await tab.cell(2, 1, 7)));
  await shows(verdict(tab), "Can be won in 2 moves");

  await tab.page.getByRole("spinbutton", { name: "Height" }).fill("4");
  await tab.page.getByRole("textbox", { name: "Title of the level" }).fill('A "short" one');
  await tab.click("Add as a level", "Try it");
  await shows(tab.facts, /Level 1 of 1: A "short" one/);
  const level =
    'level "A \\"short\\" one" """\n    #######\n    # @$ .#\n    #     #\n    #######\n    """\n';
  assert.equal((await tab.save("Program")).bytes.toString(), `extends "sokoban"\n\n${level}`);
});

visit("a painting is made by keys too, keeps the rest of the input, and survives a reload", async (tab) => {
  const program = `input toll: int
input map: grid of "@.E"
input name: line
board = map
piece walker
legend { '@' = walker }
move walk(d in orthogonal) cost toll { require walker.pos + d in board; walker.pos += d }
win when board[walker.pos] == 'E' and name != ""`;
  await tab.go(link({ program, input: "5\n@..E\n\nAda" }));
  await tab.view("Paint");
  await shows(verdict(tab), "Can be won in 3 moves, at a cost of 15");
  await tab.press("ArrowRight", "ArrowRight", "Shift+E");
  await shows(verdict(tab), "Can be won in 1 move, at a cost of 5");
  await tab.reload();
  await tab.view("Paint");
  await shows(verdict(tab), "Can be won in 1 move, at a cost of 5");
});

visit("a painted logic puzzle is said to be unique or not", async (tab) => {
  await tab.go("example=sudoku");
  await tab.view("Paint");
  await shows(verdict(tab), "One solution, and it is unique");
  await tab.click("Clear");
  await shows(verdict(tab), /^There are several solutions/);
  await tab.click("7");
  await tab.page.mouse.move(...(await tab.cell(0, 0, 9)));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.cell(4, 0, 9)));
  await tab.page.mouse.up();
  await shows(verdict(tab), "The givens break this rule");
});

visit("a program whose input is no picture says so", async (tab) => {
  await tab.go("example=robot");
  await tab.view("Paint");
  await shows(tab.page.locator(".paint .cover"), /input is not a picture/);
});
