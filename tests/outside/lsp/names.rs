//! Hover, definitions, references and renaming.

use serde_json::{Value, json};

use super::client::Editor;

const PROGRAM: &str = "\
input screen: \"{w: int}x{h: int}\"
/// How often to roll.
param steps = 3
let (wide, high) = (screen.w, screen.h)
board = filled(wide, high, 0)
piece cart { turns = 0 } at (0, 0)
legend { 1 = cart { turns = 1 } }
/// Rolls one cell.
rule roll(d: point) along d { [cart, cell: _] if cell == 0 -> [_, cart] then { cart.turns += 1 } }
memo fn far(p: point) -> int { p.x * steps }
marks { labels = [(0, 0): steps] }
main {
    var seen = []
    let cost = (steps)
    for m in find zero: 0 if zero < cost { seen.push(m.zero) }
    match \"go 1\" { \"go {n: int}\" | \"run {n: int}\" -> print(\"{n}\", seen.len()) }
    settle roll(east)
    print(cart.pos.far())
}
level \"Small\" \"2x2\"
test \"2x2\" with steps = 1 -> \"\"
";

/// The program, with `marked` in place of the same code without its cursor.
fn at(marked: &str) -> String {
    let code = marked.replace('‸', "");
    assert_eq!(PROGRAM.matches(&code).count(), 1, "{code}");
    PROGRAM.replace(&code, marked)
}

fn references(editor: &mut Editor, mut params: Value, with_declaration: bool) -> Vec<String> {
    params["context"] = json!({ "includeDeclaration": with_declaration });
    let found = editor.request("textDocument/references", params);
    found.as_array().unwrap().iter().map(|location| editor.locate(location)).collect()
}

fn rename(editor: &mut Editor, name: &str, marked: &str, new_name: &str) -> Value {
    let mut params = editor.type_in(name, marked);
    params["newName"] = new_name.into();
    editor.ask("textDocument/rename", params)
}

#[test]
fn hover_gives_the_type_and_the_doc() {
    let mut editor = Editor::new();
    for (marked, heading, doc) in [
        ("(st‸eps)", "param steps: int = 3", "How often to roll."),
        ("‸roll(east)", "rule roll(d: point)", "Rolls one cell."),
        ("pos.far‸", "memo fn far(p: point) -> int", ""),
        ("var s‸een", "var seen: [int]", ""),
        ("filled(wi‸de", "let wide: int", ""),
        ("screen.‸w", "w: int", ""),
        ("input sc‸reen", "input screen: (w: int, h: int)", ""),
        ("{‸n}", "n: int", ""),
        ("if ce‸ll", "cell: int", ""),
        ("[ca‸rt,", "piece cart { turns: int }", ""),
        ("cart.p‸os", "pos: point", "Where the piece stands."),
        ("bo‸ard", "board: grid[int]", "```grid"),
        ("ea‸st", "east: point", "The direction to the right"),
        ("= fil‸led", "filled(w: int, h: int, cell: C) -> grid[C]", "```grid"),
        ("let co‸st", "let cost: int", ""),
        ("me‸mo", "memo", "keeps its results"),
        ("lev‸el", "level", "A named input"),
    ] {
        let hover = editor.about("hover", &at(marked));
        let text = hover["contents"]["value"].as_str().expect(marked);
        let rest = text.strip_prefix(&format!("```grid\n{heading}\n```")).expect(text);
        assert!(rest.contains(doc) && rest.is_empty() == doc.is_empty(), "{marked}: {text}");
    }
    assert_eq!(editor.problems("a.grid"), "");
    assert_eq!(editor.about("hover", &at("How of‸ten")), Value::Null);
    let hover = editor.about("hover", "fn f(size: int) {\n  let a = ? 1\n  print(si‸ze\n");
    assert_eq!(hover["contents"]["value"], "```grid\nsize: int\n```", "in a broken declaration");
}

#[test]
fn a_definition_is_the_declaration_in_scope() {
    let mut editor = Editor::new();
    for (marked, expected) in [
        ("with st‸eps", "3 «steps»"),
        ("screen.‸h", "1 «h»"),
        ("wide, hi‸gh, 0", "4 «high»"),
        ("{ tu‸rns = 1", "6 «turns»"),
        ("along ‸d", "9 «d»"),
        ("m.ze‸ro", "15 «zero»"),
    ] {
        let location = editor.about("definition", &at(marked));
        assert_eq!(editor.locate(&location), format!("a.grid:{expected}"));
    }
    let shadowed = editor.about("definition", "let a = 1\nmain {\n  let a = a + 1\n  print(‸a)\n}");
    assert_eq!(editor.locate(&shadowed), "a.grid:3 «a»");
    assert_eq!(editor.about("definition", &at("ea‸st")), Value::Null);
}

#[test]
fn renaming_changes_every_use_and_nothing_else() {
    let mut editor = Editor::new();
    for (marked, word, count) in [
        ("param st‸eps", "steps", 5),
        ("[_, ca‸rt]", "cart", 6),
        ("cart.tu‸rns", "turns", 3),
        ("let (wi‸de", "wide", 2),
        ("m.ze‸ro", "zero", 3),
        ("{‸n}", "n", 3),
        ("screen.‸w", "w", 2),
        ("pos.fa‸r", "far", 2),
        ("if ce‸ll", "cell", 2),
    ] {
        let reply = rename(&mut editor, "a.grid", &at(marked), "größe");
        let edits = &reply["result"]["changes"][editor.uri("a.grid")];
        assert_eq!(edits.as_array().map(Vec::len), Some(count), "{marked}: {reply}");
        let renamed = editor.edited("a.grid", edits);
        assert_eq!(renamed.replace("größe", word), PROGRAM);
        assert_eq!(editor.about("documentHighlight", &at(marked)).as_array().unwrap().len(), count);
        let range = editor.about("prepareRename", &at(marked));
        assert!(editor.quote(&editor.uri("a.grid"), &range).ends_with(&format!("«{word}»")));
        editor.type_in("a.grid", &renamed);
        assert_eq!(editor.problems("a.grid"), "");
    }
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut editor = Editor::new();
    for (text, name, why) in [
        (at("param st‸eps"), "while", "cannot be a name"),
        (at("param st‸eps"), "a b", "cannot be a name"),
        (at("param st‸eps"), "wide", "declared twice"),
        (at("ea‸st"), "right_way", "part of the language"),
        (at("bo‸ard"), "table", "part of the language"),
        (at("cart.p‸os"), "place", "part of the language"),
        (at("How of‸ten"), "a", "no name here"),
        ("let ‸a = 1\nmain { let b = 2; print(a, b) }".into(), "b", "already means something else"),
        (
            "let ‸a = (1, 1)\nmain { print(a, north) }".into(),
            "north",
            "already means something else",
        ),
        ("let ‸a = 1\nmain { print(a +) }".into(), "b", "syntax error"),
        ("extends \"sokoban\"\nrule pu‸sh(d: point) { base }".into(), "shove", "bundled `sokoban`"),
    ] {
        let reply = rename(&mut editor, "a.grid", &text, name);
        assert!(
            reply["error"]["message"].as_str().is_some_and(|it| it.contains(why)),
            "{why}: {reply}"
        );
    }
}

#[test]
fn names_are_followed_through_extends_into_files_that_are_not_open() {
    let mut editor = Editor::new();
    let base = "board = grid(\"o.\")\nrule roll(d: point) along d { \"o.\" -> \".o\" }\nmain { roll(east) }\n";
    let variant = "extends \"./base.grid\"\nrule roll(d: point) along d {\n  base\n}\nstart { base.roll(west) }\n";
    let sibling = "\u{feff}extends \"../base.grid\"\r\nstart { print(\"🙂\", roll(west)) }\r\n";
    editor.folder.write("base.grid", base).write("more/sibling.grid", sibling);
    editor.folder.write("stranger.grid", "fn roll() {}\nmain { roll() }");

    for (code, marked, expected) in [
        ("base.roll", "base.ro‸ll", "base.grid:2 «roll»"),
        ("rule roll", "rule ro‸ll", "base.grid:2 «roll»"),
        ("  base\n", "  ba‸se\n", "base.grid:2 «roll»"),
        ("./base", "./ba‸se", "base.grid:1 «»"),
    ] {
        let location = editor.about("definition", &variant.replace(code, marked));
        assert_eq!(editor.locate(&location), expected);
    }
    let marked = variant.replace("base.roll", "base.ro‸ll");
    let params = editor.type_in("a.grid", &marked);
    let uses = ["a.grid:5 «roll»", "base.grid:3 «roll»", "sibling.grid:2 «roll»"];
    assert_eq!(references(&mut editor, params.clone(), false), uses);
    assert_eq!(references(&mut editor, params, true).len(), 5);

    let changes = rename(&mut editor, "a.grid", &marked, "slide")["result"]["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    for (name, text) in [("a.grid", variant), ("base.grid", base), ("more/sibling.grid", sibling)] {
        assert_eq!(editor.edited(name, &changes[editor.uri(name)]), text.replace("roll", "slide"));
    }

    editor
        .folder
        .write("more/clash.grid", "extends \"../base.grid\"\nfn slide() {}\nstart { slide() }");
    let reply = rename(&mut editor, "base.grid", &base.replace("rule r", "rule ‸r"), "slide");
    assert!(reply["error"]["message"].as_str().unwrap().contains("clash.grid"), "{reply}");
}

#[test]
fn a_bundled_base_can_be_read_and_asked_about() {
    let mut editor = Editor::new();
    let location = editor.about("definition", "extends \"sokoban\"\nstart { print(every cr‸ate) }");
    assert!(
        editor.locate(&location).starts_with("sokoban.grid:")
            && editor.locate(&location).ends_with("«crate»")
    );
    let (uri, text) = (&location["uri"], editor.text(location["uri"].as_str().unwrap()));
    assert_eq!(text, crate::support::grid(&["show", "sokoban"]).output());

    let document = json!({ "uri": uri, "languageId": "grid", "version": 1, "text": text });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let params = json!({ "textDocument": { "uri": uri }, "position": location["range"]["start"] });
    assert!(references(&mut editor, params, true).contains(&"a.grid:2 «crate»".into()));
}
