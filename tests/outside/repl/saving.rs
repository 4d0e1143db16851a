//! `:save`.

use std::fs;

use super::{CORRIDOR, Conversation};
use crate::support::Folder;

fn saved(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_variant_is_saved_with_its_settings_and_its_last_run() {
    let folder = Folder::new();
    let entries = [
        ":load sokoban",
        CORRIDOR,
        "win when false",
        "walk(east)",
        "/// Where the player has to stand.\nlet target = player.pos + east",
        "win when player.pos == target",
        ":set level=1",
        ":run",
        ":save mine",
    ];
    assert!(folder.piped(&[], entries.join("\n")).output().ends_with("2 rr\n"));
    insta::assert_snapshot!(saved(&folder, "mine.grid"));
    assert_eq!(folder.grid(&["run", "mine.grid", "--example"]).output(), "2 rr\n");
    folder.grid(&["test", "mine.grid"]).output();
}

/// The saved `main` compares each value that was taken with the code that made it.
#[test]
fn values_that_were_taken_are_saved_exactly() {
    let values = [
        "torus(holes(grid(\"a b\\n!\\\"c\"), ' '))",
        "holes(grid([[32, -7], [0, 33]]), 0)",
        "(hexagon(2, 7), torus(staggered(\"a b\\n c\")), hex(plane(grid(\"#\"), '.')))",
        "[box((5, 9), (-1000000, -1000000)), box((0, 0), (1, 1))[1..3]]",
        "plane(filled(1, 1, 0), 0).stamp(filled(2, 1, 5), (-1000000000, 7))",
        "[(name: \"{{\\n\\\"\", shape: torus(grid(\"x  \")))]",
        "['\\'': set([grid(\"\\t\")]), void: set([])]",
        "[p for p in orthogonal if false]",
        "-9223372036854775807 - 1",
        "(\"a\\u{a0}\\u{2028}\\u{feff}\", '\\u{2007}', grid(\"\\u{202f} \"), [\"\\u{a0}\": 1])",
    ];
    let mut entries = "var now = 0\n".to_owned();
    for (index, value) in values.iter().enumerate() {
        entries += &format!("let v{index} = [{value}][now]\n");
    }
    let checks =
        values.iter().enumerate().map(|(index, value)| format!("print(v{index} == {value});"));
    entries += &format!("main {{ {} }}\n:save p.grid", checks.collect::<String>());
    let folder = Folder::new();
    folder.piped(&[], entries).output();
    assert_eq!(folder.grid(&["p.grid"]).output(), "true\n".repeat(values.len()));
}

#[test]
fn a_name_that_was_unpacked_can_be_declared_again() {
    let folder = Folder::new();
    let entries =
        "let (a, (b, c)) = (1, (2, 3))\nlet b = 20\nvar (d, e) = (4, 5)\nlet d = 40\nlet e = 50";
    folder.piped(&[], format!("{entries}\nmain {{ print(a, b, c, d, e) }}\n:save p.grid")).output();
    assert_eq!(folder.grid(&["p.grid"]).output(), "1 20 3 40 50\n");
}

#[test]
fn a_saved_variant_finds_its_base_from_any_folder() {
    let folder = Folder::new();
    folder.write("a/base.grid", "let n = 1\nmain { print(n) }").write("b/other", "");
    let entries = "let n = 2\n:save a/near.grid\n:save b/far.grid\n:save up.grid";
    folder.piped(&["repl", "a/base.grid"], entries).output();
    for name in ["a/near.grid", "b/far.grid", "up.grid"] {
        assert_eq!(folder.grid(&[name]).output(), "2\n");
    }
    assert!(saved(&folder, "b/far.grid").starts_with("extends \"../a/base.grid\""));
}

#[test]
fn only_a_file_as_this_session_wrote_it_is_replaced() {
    let folder = Folder::new();
    let mut repl = Conversation::start(folder.write("theirs.grid", "precious"), &[]);
    repl.ask("let n = 1");
    assert!(repl.ask(":save theirs.grid").contains("did not write it"));
    assert_eq!(saved(&folder, "theirs.grid"), "precious");

    repl.ask(":save ours.grid\nlet n = 2");
    assert_eq!(repl.ask(":save ./ours.grid"), "saved `./ours.grid`\n");
    assert_eq!(saved(&folder, "ours.grid"), "let n = 2\n");

    assert!(repl.ask(":load ours.grid\n:save ours.grid").contains("extends it"));
    folder.write("ours.grid", "edited");
    assert!(repl.ask(":undo\n:save ours.grid").contains("has changed"));
    assert_eq!(saved(&folder, "ours.grid"), "edited");

    assert!(repl.ask(":save no/such.grid").contains("no such file or folder"));
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 2);
}

#[test]
fn a_value_is_saved_though_the_built_ins_that_make_it_are_hidden() {
    let values = "(torus(holes(grid(\"a b\"), ' ')), plane(filled(1, 1, 2), 0), set([void]))";
    let hiders =
        ["grid", "torus", "holes", "plane", "filled"].map(|it| format!("fn {it}() {{}}\n"));
    let entries = format!(
        "var now = 0\nlet kept = [{values}][now]\n{}rule set {{}}\nlet void = 1\n\
         main {{ print(kept.0[(3, 0)], kept.1[(0, 0)], kept.2) }}\n:run\n:test\n:save p.grid",
        hiders.concat()
    );
    let folder = Folder::new();
    assert!(folder.piped(&[], entries).output().contains("a 2 set([void])\n"));
    assert_eq!(folder.grid(&["p.grid"]).output(), "a 2 set([void])\n");
}

#[test]
fn a_value_that_cannot_be_written_is_refused() {
    let folder = Folder::new();
    folder.write("base.grid", "board = filled(1, 1, 'a')\nfn grid(t: text) -> grid { board }");
    let outcome = folder.piped(&["repl", "base.grid"], "let kept = board\n:save p.grid");
    assert!(outcome.error().contains("without the built-in `grid`"));
    assert!(!folder.path("p.grid").exists());
}

#[test]
fn a_base_that_has_changed_is_named() {
    let folder = Folder::new();
    folder.write("deep.grid", "fn size() -> int { 3 }").write("b.grid", "extends \"./deep.grid\"");
    let mut repl = Conversation::start(&folder, &["b.grid"]);
    assert_eq!(repl.ask("main { print(size()) }\n:save p.grid"), "saved `p.grid`\n");

    folder.write("deep.grid", "fn size() -> int { 4 }");
    let answer = repl.ask(":save p.grid");
    assert!(answer.starts_with("saved") && answer.contains("deep.grid` has changed"), "{answer}");

    folder.write("deep.grid", "fn length() -> int { 3 }");
    assert!(repl.ask(":save q.grid").contains("deep.grid` has changed"));
    assert!(!folder.path("q.grid").exists());
}

#[test]
fn what_is_left_out_is_said() {
    let remarks = |args: &[&str], entries: &str| {
        let entries = format!("board = grid(\"a..\")\nvar n = 0\n{entries}\n:save p.grid");
        Folder::new().piped(args, entries).stderr
    };
    for change in ["board = torus(board)", "board[(0, 0)] = 'b'", "n = 1\nlet m = 2"] {
        assert!(remarks(&[], change).contains("the position are left out"), "{change}");
    }
    for no_change in ["n + 1", "n = 1\n:undo", "n = 1\n:reset", "n = 1; var n = 2; n"] {
        assert!(!remarks(&[], no_change).contains("left out"), "{no_change}");
    }
    assert!(remarks(&["repl", "--seed", "7"], "").contains("run it with `--seed 7`"));
}

#[test]
fn a_template_keeps_its_types_when_one_of_its_names_is_declared_again() {
    let folder = Folder::new();
    let entries = "let \"{w: int}x{text: [int]} {t: text}\" = \"3x4,5 a\"\nlet w = 7\n\
                   main { print(w, text, t) }\n:save p.grid";
    folder.piped(&[], entries).output();
    assert_eq!(folder.grid(&["run", "p.grid"]).output(), "7 [4, 5] a\n");
}
