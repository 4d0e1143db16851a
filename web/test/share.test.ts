import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fixture, link, shows, type Tab, until, visit } from "./support/visit.ts";

const MARKUP = "</title></script><img src=x onerror=alert(1)><!--";

/** It has markup wherever a program can have words. */
const MARKED_UP = `/// ${MARKUP}
puzzle "${MARKUP}"
input map: grid
/// ${MARKUP}
param word = "${MARKUP}"
board = map
move go key '<' { board[(0, 0)] = '&' }
move stumble key '>' { fail word }
win when board[(0, 0)] == '&'
main { print(word); fail word }
level "${MARKUP}" "<b>"
`;

async function sharedLink(tab: Tab, isPlayOnly: boolean): Promise<string> {
  await tab.click("Share");
  await tab.page.getByRole("checkbox", { name: /straight into play/ }).setChecked(isPlayOnly);
  const field = tab.page.getByRole("textbox", { name: "Link" });
  const address = await until(
    () => field.inputValue(),
    (it) => it !== "" && it.includes("&play") === isPlayOnly,
    "a link",
  );
  await tab.click("Close");
  return address.split("#")[1] ?? "";
}

async function withExport(tab: Tab, use: (friend: Tab) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "grid-"));
  try {
    const { name, bytes } = await tab.save("Export");
    writeFileSync(join(folder, name), bytes);
    await tab.page.context().setOffline(true);
    await use(await tab.another("", pathToFileURL(join(folder, name)).href));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

visit("a link holds the program, the input and the settings", async (tab) => {
  await tab.go(link({ program: "input name: line\nparam times = 1\nmain { print(name * times) }" }));
  await tab.write("é🙂", tab.input);
  await tab.page.getByRole("spinbutton", { name: "times" }).fill("3");
  const fragment = await sharedLink(tab, false);
  await tab.page.evaluate(() => localStorage.clear());
  const friend = await tab.another(fragment);
  await friend.click("Run");
  await shows(friend.output, "é🙂é🙂é🙂");
});

visit("a link opens straight into play, with no editor", async (tab) => {
  await tab.go(link({ program: 'extends "sokoban"', input: "#@$.#" }));
  const friend = await tab.another(await sharedLink(tab, true));
  await friend.picture();
  assert.equal(await friend.page.locator(".cm-editor").count(), 0);
  await friend.press("ArrowRight");
  await shows(friend.message, /^Won in 1 move/);
  await friend.click("See the rules");
  await shows(friend.editor, 'extends "sokoban"');
});

visit("a link of version 1 opens", async (tab) => {
  await tab.go(fixture("link-1.txt").trim());
  await shows(tab.facts, /Level 1 of 1: Hall/);
  await tab.click("See the rules", "Run");
  await shows(tab.output, "Grüße 3 2");
  assert.equal(await tab.page.getByRole("spinbutton", { name: "seed" }).inputValue(), "7");
});

visit("an exported page plays offline", async (tab) => {
  await tab.go(link({ program: 'puzzle "My hall"\nextends "sokoban"\nlevel "Hall" "#@$.#"' }));
  await withExport(tab, async (friend) => {
    await shows(friend.facts, /Hall/);
    assert.equal(await friend.page.locator(".cm-editor").count(), 0);
    await friend.press("ArrowRight");
    await shows(friend.message, /^Won in 1 move/);
  });
});

visit("a stranger's words stay text, in the page and in an export", async (tab) => {
  const hasMarkup = async (it: Tab) => (await it.page.locator("img[src], b").count()) > 0;
  const quotes = new RegExp(MARKUP.replace(/[()]/g, "\\$&"));
  await tab.go(link({ program: MARKED_UP }));
  await shows(tab.page.getByRole("heading", { level: 1 }), MARKUP);
  await shows(tab.facts, quotes);
  await shows(tab.message, quotes);
  await tab.click("Levels");
  await shows(tab.page.locator(".list"), quotes);
  await tab.click("Run");
  await shows(tab.output.locator(".printed"), MARKUP);
  await shows(tab.output.locator(".report p"), MARKUP);
  await tab.editor.getByText("word", { exact: true }).first().hover();
  await shows(tab.page.locator(".explanation"), quotes);
  await tab.press("ControlOrMeta+s");
  await tab.click("My work");
  await shows(tab.page.locator(".works strong"), MARKUP);
  assert.ok(!(await hasMarkup(tab)));
  await tab.click("Close");
  await withExport(tab, async (friend) => {
    await shows(friend.facts, quotes);
    await friend.press(">");
    await shows(friend.page.locator(".play .cover"), quotes);
    assert.ok((await friend.page.title()).startsWith(MARKUP));
    assert.ok(!(await hasMarkup(friend)));
  });
});

visit("a link that is cut, too large, too new or no work gets a clear message", async (tab) => {
  const whole = link({ program: MARKED_UP });
  const cases: [string, RegExp][] = [
    ...[3, 6, 40, whole.length - 1].map((length): [string, RegExp] => [whole.slice(0, length), /cut short/]),
    [link(Buffer.from("[1, 2]")), /damaged/],
    [link(Buffer.alloc(200 << 20, " ")), /unpacks to more than 8 MiB/],
    [whole.replace("v=1", "v=2"), /newer playground/],
  ];
  for (const [fragment, message] of cases) {
    await tab.go(fragment);
    await shows(tab.page.getByRole("alert"), message);
  }
  await tab.go(`${whole}).`);
  await shows(tab.page.getByRole("heading", { level: 1 }), MARKUP);
});

visit("a link that never finishes starting can be stopped", async (tab) => {
  const program =
    "board = grid(\"ab\")\nmove go key 'g' {}\nstart {\n    var n = 0\n    while true { n = (n + 1) % 7 }\n}";
  await tab.go(link({ program }, "&play"));
  await tab.page.locator("button.stop.urgent").click();
  await shows(tab.page.locator(".play .cover"), /^Stopped/);
});
