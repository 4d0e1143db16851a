//! The commands that begin with a colon.

use super::{CORRIDOR, Conversation, results, transcript};
use crate::support::{Folder, grid};

#[test]
fn help_and_look_up() {
    let shown = transcript(&[
        ":help",
        ":help why",
        ":load sokoban",
        ":type levels",
        ":type [(p, 'a') for p in orthogonal]",
        ":doc push",
        "/// Twice as much.\nfn double(n: int) -> int { 2 * n }",
        ":doc double",
    ]);
    insta::assert_snapshot!(shown);
    assert_eq!(results(":doc torus"), grid(&["doc", "torus"]).output());
}

#[test]
fn mistakes_in_commands() {
    let shown = transcript(&[
        ":laod sokoban",
        ":sol",
        ":frobnicate",
        "help",
        "exit()",
        "load sokoban",
        ":load",
        ":load sokobam",
        ":load missing.grid",
        ":load sokoban missing.txt",
        ":load sokoban --exmaple",
        ":reload",
        ":undo",
        ":undo 2",
        ":show",
        ":solve",
        ":play",
        ":type let x = 1",
        ":load glider --example",
        ":set generation=4",
        ":set generations=many",
        ":set generations",
        ":input 8 0",
        "main()",
        "else { 2 }",
        ":load sokoban",
        "rrd",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn undo_and_reset() {
    let shown = transcript(&[
        ":load sokoban",
        CORRIDOR,
        "walk(east)",
        "walk(north)",
        "win when player.pos.x == 3",
        "walk(east)",
        ":undo",
        ":undo",
        ":solve",
        ":reset",
        ":load robot",
        ":undo",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn why_tells_the_fate_of_each_match() {
    let shown = transcript(&[
        "board = grid(\"o.o.o\\n.o#..\")",
        "rule roll along [east, west] {\n    \"o.\" if here.y == 0 -> \".o\"\n    'x' -> '.'\n}",
        ":why roll",
        ":show",
        ":load sokoban -i '#@$$..#'",
        ":why push(east)",
        ":why push(north)",
        ":why walk(east)",
        ":why 1 + 1",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn run_and_solve_give_what_the_commands_give() {
    let options = ["glider", "-i", "1 1", "--set", "generations=4"];
    let session = results(":load glider\n:input 1 1\n:set generations=4\nlife()\n:run");
    assert!(session.ends_with(grid(&[&["run"], &options[..]].concat()).output()));

    let folder = Folder::new();
    folder.write("my level.txt", "#######\n#@ $ .#\n#######\n");
    let mut repl = Conversation::start(&folder, &["sokoban"]);
    repl.ask(":input --file \"my level.txt\"");
    assert_eq!(repl.ask(":solve"), "3\nrrr\n");
}

#[test]
fn test_runs_the_loaded_tests_on_the_changed_program() {
    let folder = Folder::new();
    folder.write(
        "p.grid",
        "input n: int\nlet times = 2\nmain { print(times * n) }\ntest \"4\" -> \"8\"",
    );
    let passing =
        folder.piped(&["repl", "p.grid"], "test \"1\" -> \"3\"\ntest \"1\" -> \"2\"\n:test");
    assert_eq!(passing.output(), "p.grid: 2 passed\n");
    let variant = folder.piped(&["repl", "p.grid"], "let times = 3\ntest \"1\" -> \"3\"\n:test");
    assert_eq!((variant.status, &*variant.stdout), (0, "p.grid: 1 passed\n"));
    assert!(variant.stderr.contains("differs from `p.grid` in its test at line 4"), "{variant:?}");
    let failing = folder.piped(&["repl", "p.grid"], "let times = 3\ntest \"1\" -> \"2\"\n:test");
    assert!(failing.status == 1 && failing.stdout.ends_with("0 passed, 1 failed\n"), "{failing:?}");
}

#[test]
fn a_loaded_test_fails_only_where_there_is_no_variant() {
    let folder = Folder::new();
    folder
        .write("p.grid", "param n = 1\nmain { print(n) }\ntest -> \"1\"\ntest with n = 2 -> \"3\"");
    let alone = folder.piped(&["repl", "p.grid"], ":test");
    assert!(alone.status == 1 && alone.stdout.ends_with("1 passed, 1 failed\n"), "{alone:?}");
    assert_eq!(
        folder.piped(&["repl", "p.grid"], "let n = 1\n:test").output(),
        "p.grid: 1 passed\n"
    );
}

#[test]
fn an_edit_counts_from_the_reload_on() {
    let folder = Folder::new();
    folder.write("p.grid", "input n: int\nlet a = 1\nlet b = 2\nlet c = 3").write("n.txt", "7");
    let mut repl = Conversation::start(&folder, &["p.grid", "n.txt"]);
    repl.ask("let a = 10; let b = 20; let d = 40");
    folder.write("p.grid", "input n: int\nlet a = 1\nlet b = 200\nlet c = 300").write("n.txt", "8");
    assert_eq!(repl.ask("[a, b, c, d, n]"), "[10, 20, 3, 40, 7]\n");
    assert_eq!(repl.ask(":reload"), "kept what was typed for `a`\n");
    assert_eq!(repl.ask("[a, b, c, d, n]"), "[10, 200, 300, 40, 8]\n");

    folder.write("p.grid", "let c = (");
    assert!(repl.ask(":reload").contains("never closed"));
    assert_eq!(repl.ask("c"), "300\n");
}
