import assert from "node:assert/strict";
import { link, shows, visit } from "./support/visit.ts";

visit("code is coloured by what it means, also after chars of several bytes", async (tab) => {
  await tab.go(
    link({ program: '// é🙂\nfn twice(n: int) -> int { 2 * n }\nmain { print("🙂", twice(4)) }\n' }),
  );
  await shows(tab.editor.locator(".is-comment"), "// é🙂");
  assert.deepEqual(await tab.editor.locator(".is-function").allInnerTexts(), ["twice", "print", "twice"]);
  assert.deepEqual(await tab.editor.locator(".is-number").allInnerTexts(), ["2", "4"]);
});

visit("an error is underlined, and its fix is one click", async (tab) => {
  await tab.go(link({ program: 'let total = 3\nmain { print("🙂", totl) }\n' }));
  await shows(tab.page.locator(".cm-lintRange-error"), "totl");
  await shows(tab.page.locator(".problems"), "1 error");
  await tab.page.locator(".cm-lintRange-error").hover();
  await tab.page.getByRole("button", { name: /Write total/ }).click();
  await shows(tab.page.locator(".problems"), "No problems");
  await tab.click("Run");
  await shows(tab.output, "🙂 3");
});

visit("hover explains a name, and completion offers one", async (tab) => {
  await tab.go(link({ program: "/// How many there are.\nlet total = 3\nmain { print(total) }\n" }));
  await tab.editor.locator(".is-constant").last().hover();
  await shows(tab.page.locator(".explanation"), /total: int = 3\s+How many there are\./);
  await tab.editor.focus();
  await tab.press("ControlOrMeta+End");
  await tab.page.keyboard.type("let far = manh");
  await tab.page.getByRole("option", { name: "manhattan" }).first().click();
  await shows(tab.editor, /let far = manhattan$/);
});

visit("a new line is indented, and Format tidies the rest", async (tab) => {
  await tab.go(link({ program: "" }));
  await tab.editor.focus();
  await tab.page.keyboard.type("main {\nprint( 1+2 )");
  assert.equal((await tab.save("Program")).bytes.toString(), "main {\n    print( 1+2 )\n}");
  await tab.click("Format");
  await shows(tab.editor, /print\(1 \+ 2\)/);
  assert.equal((await tab.save("Program")).bytes.toString(), "main {\n    print(1 + 2)\n}\n");
});

visit("the manual's examples open with their input and their bases", async (tab) => {
  await tab.go();
  await tab.view("Manual");
  const open = async (text: string) => {
    await tab.page.locator("figure", { hasText: text }).getByRole("button").first().click();
    await shows(tab.editor, new RegExp(text.replace(/[.()]/g, "\\$&")));
    await tab.ready();
  };
  await open('extends "./sweeper.grid"');
  const printed = /\$ grid run timed.grid dusty.txt\n(.*)/.exec(
    await tab.page.locator(".manual").innerText(),
  )?.[1];
  await tab.click("Run");
  await shows(tab.output, printed ?? "what the tutorial shows");

  await tab.page.getByRole("combobox", { name: "Page" }).selectOption("builtins");
  await open("chunks(1..=5, 2)");
  await tab.click("Run");
  await shows(tab.output, "[[1, 2], [3, 4], [5]]");
  await tab.page.getByRole("link", { name: "the language reference" }).first().click();
  assert.equal(await tab.page.getByRole("combobox", { name: "Section" }).inputValue(), "expressions");
});
