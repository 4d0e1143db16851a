import assert from "node:assert/strict";
import { fixture, link, shows, type Tab, visit } from "./support/visit.ts";

const named = (title: string) => `puzzle "${title}"\nmain { print(1) }`;

async function title(tab: Tab, wanted: string): Promise<void> {
  await shows(tab.page.getByRole("heading", { level: 1 }), wanted);
}

async function shelved(tab: Tab): Promise<string[]> {
  await tab.click("My work");
  const titles = await tab.page.locator(".works strong").allInnerTexts();
  await tab.click("Close");
  return titles.sort();
}

visit("work survives a reload, at once, and a crash of the engine", async (tab) => {
  await tab.go("example=robot");
  await tab.write("FFG", tab.input);
  await tab.reload();
  await tab.click("Run");
  await shows(tab.output, "P");
  await tab.write(`// mine\nmain { print(${"if ".repeat(50_000)}) }`);
  await tab.click("Run");
  await shows(tab.output, /Your work is safe/);
  await tab.reload();
  await shows(tab.editor, /^\/\/ mine/);
  await shows(tab.input, "FFG");
});

visit("a link or an example overwrites nothing, and is kept only once it is changed", async (tab) => {
  await tab.go();
  await tab.write(named("Mine"));
  await title(tab, "Mine");
  await tab.go("example=maze");
  await tab.go(link({ program: named("Theirs") }));
  assert.deepEqual(await shelved(tab), ["Mine"]);
  await tab.write(named("Theirs, changed"));
  await title(tab, "Theirs, changed");
  assert.deepEqual(await shelved(tab), ["Mine", "Theirs, changed"]);
  await tab.click("My work", /^Mine/);
  await tab.reload();
  await title(tab, "Mine");
});

visit("two tabs that change one work both keep theirs", async (tab) => {
  await tab.go();
  await tab.write(named("Both"));
  await title(tab, "Both");
  const second = await tab.another();
  await title(second, "Both");
  await second.write(named("Second"));
  await title(second, "Second");
  await tab.page.bringToFront();
  await tab.page.waitForFunction(() => Object.values(localStorage).join().includes('"title":"Second"'));
  await tab.write(named("First"));
  await title(tab, "First");
  await shows(tab.page.locator(".notices"), /kept as a copy/);
  await title(await tab.reload(), "First");
  await title(await second.reload(), "Second");
  assert.deepEqual(await shelved(second), ["First", "Second"]);
});

visit("deleting can be undone", async (tab) => {
  await tab.go();
  await tab.write(named("Mine"));
  await title(tab, "Mine");
  await tab.click("My work", "Delete Mine", "Bring back", "Close");
  assert.deepEqual(await shelved(tab), ["Mine"]);
  await tab.click("My work", "Delete Mine", "Close");
  assert.deepEqual(await shelved(tab), []);
});

visit("stored work of version 1 opens, and what cannot be read is left alone", async (tab) => {
  const items = {
    "grid.work.a": fixture("stored-1.json"),
    "grid.work.b": '{"version":2}',
    "grid.work.c": "{",
  };
  await tab.go();
  await tab.page.evaluate((items) => void Object.assign(localStorage, items), items);
  await tab.reload();
  await tab.click("Run");
  await shows(tab.output, "Grüße 3 2");
  await tab.view("Paint");
  await shows(tab.page.getByRole("status", { name: "Verdict" }), "Can be won in 1 move");
  await tab.write(named("Changed"));
  const others = await tab.page.evaluate(() => [localStorage["grid.work.b"], localStorage["grid.work.c"]]);
  assert.deepEqual(others, ['{"version":2}', "{"]);
});

visit("if the input is too large to keep, the program is kept and the user is told", async (tab) => {
  await tab.go();
  await tab.write(named("Mine"));
  await tab.write("0123456789\n".repeat(600_000), tab.input);
  await shows(tab.page.locator(".keeping"), "Input not saved");
  await tab.reload();
  await title(tab, "Mine");
});
