//! Errors and warnings as one types, and their quick fixes.

use expect_test::expect;
use serde_json::json;

use super::client::Editor;

fn problems(text: &str) -> String {
    let mut editor = Editor::new();
    editor.type_in("a.grid", text);
    editor.problems("a.grid")
}

#[test]
fn errors_and_warnings_come_together_with_their_help_and_go_when_mended() {
    let mut editor = Editor::new();
    editor.type_in("a.grid", "let spare = 1\nmain {\n  let a = 1\n  a = 2\n  print(nort)\n}");
    expect![[r#"
        4 «a» `a` cannot be changed: it is a `let`
        help: declare it with `var a`
        5 «nort» no value is named `nort`
        help: did you mean `north`?
        1 «spare» `let spare` is never used
        help: remove it, or name it `_spare` to keep it
    "#]]
    .assert_eq(&editor.problems("a.grid"));
    let all = editor.diagnostics("a.grid");
    assert_eq!(editor.locate(&all[0]["relatedInformation"][0]["location"]), "a.grid:3 «a»");
    assert_eq!(
        (&all[0]["severity"], &all[2]["severity"], &all[2]["tags"]),
        (&json!(1), &json!(2), &json!([1]))
    );
    editor.type_in("a.grid", "main { print(north) }");
    assert_eq!(editor.problems("a.grid"), "");
    editor.type_in("a.grid", "main {");
    editor.diagnostics("a.grid");
    editor.did("Close", "a.grid");
    assert_eq!(editor.problems("a.grid"), "");
}

#[test]
fn each_broken_declaration_has_its_error_and_the_others_are_checked() {
    expect![[r#"
        2 «*» expected a value, found `*`
        help: write a value after `+`, or take the `+` away
        5 «(» this `(` is never closed
        help: add the `)`
        6 «{» this `{` is never closed
        help: add the `}`
        9 «'x'» the `n` of `twice` must be an `int`, but this is a `char`
        help: write a number, with no quotes
        9 «1» cannot add a `bool` to an `int`
        help: `int(true)` is 1 or 0
    "#]]
    .assert_eq(&problems(
        "fn twice(n: int) -> int {\n    let m = n +* 2\n    m\n}\n\
         let size = (3,\n\
         fn open() {\n    print(1)\n\
         main {\n    print(twice('x'), size.anything, 1 + true)\n    open()\n}\n",
    ));
}

#[test]
fn a_syntax_error_has_no_echo() {
    let rest = "\nmain { fall(); print(cost(north, 2), seen[0].x, cart.b, board[north]) }\n";
    let whole = [
        "input map: grid",
        "board = map",
        "var seen = []",
        "let step = 3",
        "piece cart { a = 1, b = 2 }",
        "rule fall { \"o.\" -> \".o\" }",
        "fn cost(p: point, n: int) -> int {\n    seen.push(p)\n    n * step\n}",
    ]
    .join("\n");
    let mut editor = Editor::new();
    editor.type_in("a.grid", &format!("{whole}{rest}"));
    assert_eq!(editor.problems("a.grid"), "");
    for (right, wrong) in [
        ("map: grid", "map: gird"),
        ("map: grid", "map"),
        ("board = map", "board = map."),
        ("board = map", "board = map +"),
        ("= []", "= ["),
        ("step = 3", "step = \"3"),
        ("a = 1,", "a = ,"),
        ("rule fall", "rle fall"),
        ("\".o\" }", "\".o\""),
        ("\".o\" }", "\".o\" }}"),
        ("p: point, n", "p: point n"),
        ("seen.push(p)", "seen.push(p"),
        ("seen.push(p)", "seen.\n    let q = p"),
        ("-> int {", "-> int\n    let q = p"),
        ("n * step\n}", "n * step"),
        ("    seen.push(p)\n    n * step", "let q = p\nseen.push(q) ?\nn * step"),
    ] {
        editor.type_in("a.grid", &format!("{}{rest}", whole.replace(right, wrong)));
        let codes =
            Vec::from_iter(editor.diagnostics("a.grid").iter().map(|it| it["code"].clone()));
        assert_eq!(codes, ["syntax"], "{wrong}\n{}", editor.problems("a.grid"));
    }
}

#[test]
fn a_flood_of_errors_and_a_deep_nest_are_cut_short() {
    assert!(problems(&"let = 1\n".repeat(5000)).matches('«').count() <= 201);
    assert!(problems(&format!("let a = {}", "(".repeat(5000))).starts_with("1 «"));
}

#[test]
fn did_you_mean_is_a_quick_fix() {
    let mut editor = Editor::new();
    for (text, wrong, right) in [
        ("main { print(\"🙂\", nrth) }", "nrth", "north"),
        ("main { print([1].lenn()) }", "lenn", "len"),
        ("piece cart { turns = 0 } at (0, 0)\nmain { print(cart.turn_s) }", "turn_s", "turns"),
        ("fn _f(p: poit) {}", "poit", "point"),
        ("main { whlie true {} }", "whlie", "while"),
        ("extends \"sokoba\"", "sokoba", "sokoban"),
        ("board = grid(\"#\")\ncolors { '#' = \"grean\" }", "grean", "green"),
        ("board = grid(\"#\")\nmarks { edgs = true }", "edgs", "edges"),
        ("main { let \"{n: itn}\" = \"1\"; print(n) }", "itn", "int"),
        ("input _n: [string]", "string", "line"),
        (
            "param steps = 1\nmain { print(steps) }\ntest with step = 2 -> \"2\"",
            "step =",
            "steps =",
        ),
    ] {
        let mut params = editor.type_in("a.grid", text);
        let diagnostic = editor.diagnostics("a.grid").remove(0);
        (params["range"], params["context"]) =
            (diagnostic["range"].clone(), json!({ "diagnostics": [diagnostic] }));
        let actions = editor.request("textDocument/codeAction", params);
        assert_eq!(actions[0]["kind"], "quickfix", "{text}");
        let fixed = editor.edited("a.grid", &actions[0]["edit"]["changes"][editor.uri("a.grid")]);
        assert_eq!(fixed, text.replace(wrong, right));
        editor.type_in("a.grid", &fixed);
        assert_eq!(editor.problems("a.grid"), "");
    }
}

#[test]
fn editing_a_base_checks_its_open_variants_again() {
    let mut editor = Editor::new();
    let base = "let size = 3\nmain { print(size + 1) }\n";
    editor
        .folder
        .write("old café/base.grid", base)
        .write("middle.grid", "extends \"./old café/base.grid\"");
    editor.type_in("a.grid", "extends \"./middle.grid\"\nstart { print(size * 2) }\n");
    assert_eq!(editor.problems("a.grid"), "");

    editor.type_in("old café/base.grid", &base.replace("size", "width"));
    assert!(editor.problems("a.grid").starts_with("2 «size» no value is named `size`"));
    editor.type_in("old café/base.grid", &base.replace("+ 1", "+"));
    assert!(editor.problems("a.grid").starts_with("1 «\"./middle.grid\"» in `base.grid`: "));
    let cause = editor.diagnostics("a.grid")[0]["relatedInformation"][0]["location"].clone();
    assert_eq!(editor.locate(&cause), "base.grid:2 «)»");

    editor.did("Close", "old café/base.grid");
    assert_eq!(editor.problems("a.grid"), "", "the file counts again");
    std::fs::remove_file(editor.folder.path("middle.grid")).unwrap();
    let change = json!({ "uri": editor.uri("middle.grid"), "type": 3 });
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [change] }));
    assert!(editor.problems("a.grid").contains("there is no such file"));
    editor.type_in("middle.grid", "extends \"./a.grid\"");
    assert!(editor.problems("a.grid").contains("extends itself"));
}

#[test]
fn a_variant_that_breaks_inherited_code_is_blamed_at_its_declaration() {
    let mut editor = Editor::new();
    editor.folder.write("base.grid", "let size = 3\nmain { print(size - 1) }\n");
    editor.type_in("a.grid", "extends \"./base.grid\"\nlet size = true\n");
    assert!(editor.problems("a.grid").starts_with("2 «size» in `base.grid`: "));
}
