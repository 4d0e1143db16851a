import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PAGE } from "./support/browser.ts";
import { PHONE, shows, until, visit } from "./support/visit.ts";

const bundled = readdirSync(new URL("../../programs", import.meta.url)).map((file) =>
  file.replace(".grid", ""),
);

test("the playground is one file of at most 3 MB gzipped", () => {
  assert.deepEqual(readdirSync(new URL(".", PAGE)), ["index.html"]);
  assert.ok(gzipSync(readFileSync(new URL(PAGE))).length <= 3_000_000);
});

visit("a newcomer can play at once, and the welcome passes its own test", async (tab) => {
  await tab.go();
  await shows(tab.message, "Push every crate onto a goal");
  await tab.press("ArrowUp");
  await shows(tab.facts, /Level 1 of 3.*\s1 move$/s);
  await tab.click("Test");
  await shows(tab.output, "1 passed");
  await shows(tab.page.locator(".problems"), "No problems");
});

visit("it works from a static host, and asks it for nothing else", async (tab) => {
  const asked: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(new URL(PAGE)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await tab.go("example=robot", `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/folder/`);
    await shows(tab.input, "FFFRFFLFG");
    await tab.click("Run");
    await shows(tab.output, "X");
    assert.deepEqual(asked, ["/some/folder/"]);
  } finally {
    server.close().closeAllConnections();
  }
});

visit("the gallery pictures every bundled program, and opens one", async (tab) => {
  await tab.go();
  await tab.click("Examples");
  await tab.page.locator("dialog [aria-busy=false]").waitFor();
  const pictured = await tab.page
    .locator(".cards a")
    .evaluateAll((cards: HTMLAnchorElement[]) =>
      cards
        .filter((card) => (card.querySelector("canvas")?.width ?? 0) > 20)
        .map(({ hash }) => hash.split("=")[1]),
    );
  assert.deepEqual(pictured.sort(), bundled.toSorted());
  await tab.page.getByRole("link", { name: /^Maze/ }).click();
  await shows(tab.page.getByRole("heading", { level: 1 }), "Maze");
  await tab.click("Run");
  await shows(tab.output, "46");
  await tab.page.goBack();
  await shows(tab.page.getByRole("heading", { level: 1 }), "Crates");
});

visit("every bundled program opens, and passes its tests", async (tab) => {
  await tab.go();
  for (const name of bundled) {
    const source = readFileSync(new URL(`../../programs/${name}.grid`, import.meta.url), "utf8");
    await tab.page.goto(`${PAGE}#example=${name}`);
    await shows(tab.page.getByRole("heading", { level: 1 }), /^puzzle "(.*)"/m.exec(source)?.[1] ?? name);
    await tab.picture();
    await tab.click("Test");
    await shows(tab.output, /passed|failed/);
    await shows(tab.status, /^(?!Testing)/);
    assert.equal(await tab.output.innerText(), `${source.match(/^test /gm)?.length} passed`, name);
  }
});

visit("an example that does not exist gets a suggestion", async (tab) => {
  await tab.go("example=sokobam");
  await shows(tab.page.getByRole("alert"), "No bundled program is named sokobam. Did you mean sokoban?");
});

visit("every control has a name, and the Tab key reaches them all", async (tab) => {
  await tab.go("example=sokoban");
  await tab.picture();
  const nameless = (await tab.page.locator("#app").ariaSnapshot()).match(
    /- (button|textbox|combobox|slider|spinbutton|checkbox|tab|application)(?! ")\b.*/g,
  );
  assert.equal(nameless, null);
  const reached = new Set<string>();
  for (let count = 0; count < 80; count++) {
    await tab.press("Tab");
    reached.add(
      await tab.page.evaluate(
        () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "",
      ),
    );
  }
  for (const name of [
    "Run",
    "Stop",
    "Share",
    "Program",
    "Input",
    "Play",
    "The game's board",
    "Hint",
    "Output",
  ]) {
    assert.ok(reached.has(name), name);
  }
});

visit(
  "the theme follows the system until it is switched",
  async (tab) => {
    const isDark = () =>
      tab.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 100);
    await tab.go();
    assert.ok(await isDark());
    await tab.click("Light or dark");
    await tab.reload();
    assert.ok(!(await isDark()));
  },
  { colorScheme: "dark" },
);

visit(
  "on a phone every view fits the screen",
  async (tab) => {
    await tab.go("example=potholes");
    for (const view of ["Code", "Play", "Watch", "Paint", "Manual"]) {
      await tab.view(view);
      const sticksOut = () =>
        tab.page
          .locator("button:visible, select:visible")
          .evaluateAll((all) =>
            all.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.textContent),
          );
      await until(sticksOut, (names) => names.length === 0, `no control beyond the edge of ${view}`);
    }
    await tab.click("Run");
    await shows(tab.output, "1");
  },
  PHONE,
);

visit(
  "on a phone that lies on its side, the board has most of the height",
  async (tab) => {
    await tab.go("example=sudoku&play");
    await until(
      () => tab.picture(),
      ({ height }) => height > 240,
      "a large board",
    );
  },
  { ...PHONE, viewport: { width: 667, height: 375 } },
);

visit("the input follows the level that it was taken from, through any change", async (tab) => {
  const program = (level: string) =>
    `input map: grid of ".o"\nmain { print(map.count('o')) }\nlevel "Mine" "${level}"`;
  await tab.go();
  await tab.write("");
  await shows(tab.page.locator(".problems"), /./);
  for (const level of ["o.o", "ooo."]) {
    await tab.write(program(level));
    await shows(tab.input, level);
  }
  await tab.write("o", tab.input);
  await tab.write(program("...."));
  await shows(tab.page.getByRole("combobox"), /Your own/);
  await tab.click("Run");
  await shows(tab.output, "1");
});
