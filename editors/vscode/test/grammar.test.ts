// Runs the TextMate grammar on the engine that VS Code uses.

import * as assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const root = path.join(__dirname, "..");

async function loadGrammar(): Promise<textmate.IGrammar> {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const file = path.join(root, "syntaxes/grid.tmLanguage.json");
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (): Promise<textmate.IRawGrammar> =>
      textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
  });
  const loaded = await registry.loadGrammar("source.grid");
  assert.ok(loaded);
  return loaded;
}

const grammar = loadGrammar();

/** Each token's text, and its innermost scope. */
async function tokenize(program: string): Promise<[string, string][]> {
  const tokens: [string, string][] = [];
  let state = textmate.INITIAL;
  for (const line of program.split("\n")) {
    const result = (await grammar).tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push([line.slice(startIndex, endIndex).trim(), scopes[scopes.length - 1]]);
    }
    state = result.ruleStack;
  }
  return tokens.filter(([text]) => text !== "");
}

/** The tokens whose scope begins with `scope`. */
async function marked(scope: string, program: string): Promise<string[]> {
  return (await tokenize(program)).filter(([, own]) => own.startsWith(scope)).map(([text]) => text);
}

test("a declaration has its keywords and its name", async () => {
  const program = 'memo fn far(p: point) -> int { 1_000 }\nmove go(d in ways) keys "ab" cost 2 { require step(d) }';
  assert.deepEqual(await marked("storage", program), ["memo", "fn", "move"]);
  assert.deepEqual(await marked("entity", program), ["far", "go", "step"]);
  assert.deepEqual(await marked("support.type", program), ["point", "int"]);
  assert.deepEqual(await marked("keyword.other", program), ["keys", "cost"]);
  assert.deepEqual(await marked("constant.numeric", program), ["1_000", "2"]);
});

test("a word is a keyword only in its place", async () => {
  const names = "main {\n    board = level\n    for key in keys.cost { x.if = (cost: at - 1) }\n}";
  assert.deepEqual(await marked("storage", names), ["main"]);
  assert.deepEqual(await marked("keyword.control", names), ["for"]);
  assert.deepEqual(await marked("keyword.other", names), []);
  const arm = "rule r along -d { [a on '.', empty b] at (0, 0) -> _ then { f() } }";
  assert.deepEqual(await marked("keyword.other", arm), ["along", "on", "empty", "at", "then"]);
});

test("quotes and slashes in chars, texts and comments begin nothing", async () => {
  const program = `/// It's "doc".\nlet a = ['"', '\\'', '/'] + "// {{" // if`;
  assert.deepEqual(await marked("comment", program), [`/// It's "doc".`, "// if"]);
  assert.deepEqual(await marked("constant.character", program), ["\\'", "{{"]);
  assert.deepEqual(await marked("keyword", program), ["=", "+"]);
});

test("an interpolation is code, which may hold quotes and braces", async () => {
  const program = 'let a = "if {if b { "}}" } else { f("x") }} else" or c';
  assert.deepEqual(await marked("keyword.control", program), ["if", "else"]);
  assert.deepEqual(await marked("keyword.operator.word", program), ["or"]);
});

test("pictures and the texts of tests are plain", async () => {
  const program = 'test "{if" -> """\n    // \\ {if} " x """\n    """\ntest "{" -> "1"\nlet a = "{not b}"';
  assert.deepEqual(await marked("keyword.control", program), []);
  assert.deepEqual(await marked("comment", program), []);
  assert.deepEqual(await marked("storage", program), ["test", "test", "let"]);
  assert.deepEqual(await marked("keyword.operator.word", program), ["not"]);
});

test("an unclosed text ends with its line", async () => {
  assert.deepEqual(await marked("storage", 'let a = "x {b\nvar c = 1'), ["let", "var"]);
});

test("every declaration of every bundled program begins with a keyword", async () => {
  const folder = path.join(root, "../../programs");
  const names = fs.readdirSync(folder);
  assert.ok(names.length > 20);
  for (const name of names) {
    const program = fs.readFileSync(path.join(folder, name), "utf8");
    const found = await marked("storage", program);
    const outermost = (word: string): boolean => word !== "let" && word !== "var";
    const expected = program.replace(/^memo /gm, "memo\n").match(/^[a-z]+/gm) ?? [];
    assert.deepEqual(found.filter(outermost), expected.filter(outermost), name);
    assert.deepEqual(await marked("invalid", program), [], name);
  }
});
