//! The outline, semantic tokens, swatches and formatting.

use expect_test::expect;
use serde_json::{Value, json};

use super::client::Editor;

#[test]
fn the_outline_tells_fills_apart_by_their_blanks() {
    let text = "board = grid(\"._\")\nfill '.' with \"ab\"\nfill '_' with \nwin when true";
    let symbols = Editor::new().about("documentSymbol", text);
    let names = Vec::from_iter(symbols.as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!(names, ["board", "fill '.'", "fill '_'", "win"]);
}

#[test]
fn the_outline_has_every_declaration_even_a_broken_one() {
    let mut editor = Editor::new();
    let symbols = editor.about(
        "documentSymbol",
        "puzzle \"Carts\"\ninput map: grid\nboard = map\nlet (w, h) = (1, 2)\npiece cart { turns = 0 }\n\
         marks { edges = true }\nrule fall { cart -> \nmemo fn f(n: int) -> int { n }\nfn \n\
         level \"One\" \"#\"\ntest -> \"\"\ntest -> \"\"",
    );
    let mut shown = String::new();
    for symbol in symbols.as_array().unwrap() {
        for it in [symbol].into_iter().chain(symbol["children"].as_array().into_iter().flatten()) {
            let name = editor.quote(&editor.uri("a.grid"), &it["selectionRange"]);
            let [title, detail] = ["name", "detail"].map(|part| it[part].as_str().unwrap_or("-"));
            shown += &format!("{name} {title}; {detail}; kind {}\n", it["kind"]);
        }
    }
    expect![[r#"
        1 «puzzle» puzzle "Carts"; -; kind 2
        2 «map» map; input map: grid; kind 14
        3 «board» board; board: grid; kind 13
        4 «w» w; let w: int; kind 14
        4 «h» h; let h: int; kind 14
        5 «cart» cart; piece cart { turns: int }; kind 23
        5 «turns» turns; turns: int; kind 8
        6 «marks» marks; -; kind 2
        6 «edges» edges; -; kind 8
        7 «fall» fall; rule fall(); kind 12
        8 «f» f; memo fn f(n: int) -> int; kind 12
        10 «level» level "One"; -; kind 2
        11 «test» test 1; -; kind 2
        12 «test» test 2; -; kind 2
    "#]]
    .assert_eq(&shown);
}

#[test]
fn tokens_are_styled_by_what_they_mean() {
    let (mut editor, capabilities) = Editor::with(json!({}));
    let legend = &capabilities["semanticTokensProvider"]["legend"];
    let text = "/// 🙂\npiece cart { cost = 1 }\nboard = grid(\"\"\"\n  o\n  \"\"\")\n\
                move go(key in 0..2) cost cart.cost { var a: int = key; fail \"{a}🙂\" }";
    let data: Vec<usize> =
        serde_json::from_value(editor.about("semanticTokens/full", text)["data"].take()).unwrap();
    let (mut line, mut column, mut shown) = (0, 0, String::new());
    for token in data.chunks(5) {
        (line, column) =
            (line + token[0], if token[0] == 0 { column + token[1] } else { token[1] });
        let [start, end] =
            [column, column + token[2]].map(|it| json!({ "line": line, "character": it }));
        shown += &editor.quote(&editor.uri("a.grid"), &json!({ "start": start, "end": end }));
        let modifiers =
            (0..4).filter(|bit| token[4] >> bit & 1 == 1).map(|bit| &legend["tokenModifiers"][bit]);
        shown.extend(
            [&legend["tokenTypes"][token[3]]]
                .into_iter()
                .chain(modifiers)
                .flat_map(|it| [" ", it.as_str().unwrap()]),
        );
        shown += "\n";
    }
    expect![[r#"
        1 «/// 🙂» comment documentation
        2 «piece» keyword
        2 «cart» struct declaration
        2 «cost» property declaration
        2 «=» operator
        2 «1» number
        3 «board» keyword
        3 «=» operator
        3 «grid» function defaultLibrary
        3 «"""» string
        4 «  o» string
        5 «  """» string
        6 «move» keyword
        6 «go» function declaration
        6 «key» parameter declaration
        6 «in» keyword
        6 «0» number
        6 «..» operator
        6 «2» number
        6 «cost» keyword
        6 «cart» struct
        6 «cost» property
        6 «var» keyword
        6 «a» variable declaration
        6 «int» type
        6 «=» operator
        6 «key» parameter
        6 «fail» keyword
        6 «"» string
        6 «a» variable
        6 «🙂» string
        6 «"» string
    "#]]
    .assert_eq(&shown);
}

#[test]
fn colours_have_swatches_and_a_picked_one_is_written_back() {
    let mut editor = Editor::new();
    let text = "let name = \"red\"\ncolors {\n  '🙂' = \"red\"\n  'a' = \"nonsense\"\n  'b' ?\n  'c' = \"#0000ff\"\n}";
    let swatches = editor.about("documentColor", text);
    let uri = editor.uri("a.grid");
    let places = Vec::from_iter(
        swatches.as_array().unwrap().iter().map(|it| editor.quote(&uri, &it["range"])),
    );
    assert_eq!(places, ["3 «red»", "6 «#0000ff»"]);
    assert_eq!(
        swatches[0]["color"],
        json!({ "red": 1.0, "green": 0.0, "blue": 0.0, "alpha": 1.0 })
    );

    let color = json!({ "red": 1.0, "green": 0.5, "blue": 0.0, "alpha": 1.0 });
    let params =
        json!({ "textDocument": { "uri": uri }, "color": color, "range": swatches[0]["range"] });
    let edit = editor.request("textDocument/colorPresentation", params)[0]["textEdit"].take();
    assert!(editor.edited("a.grid", &json!([edit])).contains("'🙂' = \"#ff8000\"\n"));
}

#[test]
fn formatting_is_that_of_grid_fmt_and_keeps_the_line_ends() {
    let mut editor = Editor::new();
    let mut formatted = |text: &str| {
        let mut params = editor.type_in("a.grid", text);
        params["options"] = json!({ "tabSize": 8, "insertSpaces": false });
        let edits = editor.request("textDocument/formatting", params);
        (edits.is_array().then(|| editor.edited("a.grid", &edits)), edits)
    };
    let (messy, tidy) =
        ("// 🙂\nlet a=1\nlet  b=2\n// end\n", "// 🙂\nlet a = 1\nlet b = 2\n// end\n");
    for end in ["\n", "\r\n"] {
        let (text, edits) = formatted(&messy.replace('\n', end));
        assert_eq!(text, Some(tidy.replace('\n', end)));
        assert_eq!(
            (&edits[0]["range"]["start"]["line"], &edits[0]["range"]["end"]["line"]),
            (&json!(1), &json!(3))
        );
    }
    assert_eq!(formatted(tidy).1, json!([]));
    assert_eq!(formatted("let a = 1").0.unwrap(), "let a = 1\n");
    assert_eq!(formatted("let a=").1, Value::Null);
}
