//! `extends` and `base`.

use super::{reads, refused};
use crate::support::{Folder, Outcome};

/// Runs `variant`, which extends `base`, on both engines.
#[track_caller]
fn extend(base: &str, variant: &str, input: &str) -> Outcome {
    let folder = Folder::new();
    folder
        .write("base.grid", base)
        .write("variant.grid", format!("extends \"./base.grid\"\n{variant}"));
    let outcome = folder.piped(&["run", "variant.grid"], input);
    assert_eq!(outcome, folder.piped(&["run", "variant.grid", "--engine", "interp"], input));
    outcome
}

#[track_caller]
fn variant_prints(base: &str, variant: &str, expected: &str) {
    assert_eq!(extend(base, variant, "").output(), format!("{expected}\n"));
}

#[test]
fn extends_names_a_bundled_program() {
    reads("extends \"robot\"\npiece robot at (0, 0) facing east", "FFG", "L");
}

#[test]
fn a_path_is_relative_to_the_file_that_names_it() {
    let folder = Folder::new();
    folder.write("a/top.grid", "extends \"./b/middle.grid\"\nlet n = base.n + 1");
    folder.write("a/b/middle.grid", "extends \"../low.grid\"\nlet n = base.n * 10");
    folder.write("a/low.grid", "let n = 4\nmain { print(n) }");
    assert_eq!(folder.grid(&["run", "a/top.grid"]).output(), "41\n");
}

#[test]
fn tests_are_not_inherited() {
    let folder = Folder::new();
    folder.write("base.grid", "let n = 1\nmain { print(n) }\ntest -> \"1\"");
    folder.write("variant.grid", "extends \"./base.grid\"\nlet n = 2\ntest -> \"2\"");
    assert_eq!(folder.grid(&["test", "variant.grid"]).status, 0);
}

#[test]
fn what_is_declared_again_is_replaced_for_inherited_code_too() {
    let base = "let n = 1\nlet m = n + 1\nfn f() -> int { 0 }\nmain { print(m, f()) }";
    variant_prints(base, "param n = 10\nfn f() -> int { m * 2 }", "11 22");
}

#[test]
fn it_is_replaced_whole() {
    let base = "board = grid(\"ab\")\nrule r { 'a' -> 'x' }\nmain { r(); print(board) }";
    variant_prints(base, "rule r { 'b' -> 'y' }", "ay");
}

#[test]
fn new_names_are_invisible_to_inherited_code() {
    let base = "fn show() { print(north, len(\"ab\")) }";
    variant_prints(
        base,
        "let north = 1\nfn len(t: text) -> int { 9 }\nmain { show(); print(north, len(\"\")) }",
        "(0, -1) 2\n1 9",
    );
}

#[test]
fn any_input_replaces_them_all() {
    let base = "input a: int\ninput b: int\nmain { print(a, b) }";
    assert_eq!(extend(base, "input b: int\ninput a: int", "1 2").output(), "2 1\n");
    assert_eq!(extend(base, "input b: int\nlet a = 7", "1").output(), "7 1\n");
    assert_eq!(extend(base, "input c: int\nmain { print(c) }", "3").output(), "3\n");
    assert!(extend(base, "input b: int", "1").error().contains("the input `a` is gone"));
}

#[test]
fn base_names_the_replaced_declaration() {
    variant_prints(
        "board = grid(\"ab\")\nvar n = 0\nmove drive key 'F' { n += 1 }\nstart { n = 100 }",
        "board = torus(base.board)\nmove drive key 'G' { base.drive(); base.drive() }
        start { base.start(); n += 10 }\nmain { play(\"G\"); print(n, board[(3, 0)]) }",
        "112 b",
    );
    refused("extends \"robot\"\nlet n = base.nothing", "has no `nothing`");
}

#[test]
fn a_line_base_stands_for_the_inherited_lines() {
    let base = "board = grid(\"ab$%\")\npiece crate\nlegend { '$' = crate on '.' }
        colors { 'a' = \"red\" }
        rule r { 'a' -> '1'; 'b' -> '2' }\nscore { '1' -> 1 }
        main { r(); print(board, score, len(every crate)) }";
    let variant = "rule r { 'b' -> '3'; base; 'a' -> '4' }\nscore { base; '3' -> 10 }
        legend { base; '%' = crate on ',' }\ncolors { base; 'b' = \"blue\" }";
    variant_prints(base, variant, "13., 11 2");
}

#[test]
fn a_replaced_declaration_is_checked_only_if_base_reaches_it() {
    let base = "let n = 1\nfn f() -> int { n + 1 }\nmain { print(f()) }";
    variant_prints(base, "let n = \"t\"\nfn f() -> text { n }", "t");
    assert!(
        extend(base, "let n = \"t\"\nfn f() -> int { base.f() }", "")
            .error()
            .contains("cannot add")
    );
}

/// The line of the variant that each error in inherited code is laid to.
#[track_caller]
fn blamed(base: &str, variant: &str) -> Vec<String> {
    let outcome = extend(base, variant, "");
    let lines: Vec<&str> = outcome.error().lines().collect();
    let labels = (2..lines.len()).filter(|&at| lines[at].contains("declared again"));
    labels.map(|at| lines[at - 2].split_once("│ ").unwrap().1.to_owned()).collect()
}

#[test]
fn an_error_in_inherited_code_is_laid_to_the_declaration_whose_type_has_changed() {
    let (harmless, text) = ("let a = 2\nlet int = 2\n", "let size = \"three\"");
    for code in [
        "let n = size; repeat n { print(a, int) }",
        "print(a + int + size)",
        "print(if a > int { size } else { 4 })",
        "print(size / 2); print(size / 3)",
    ] {
        let base = format!("let a = 1\nlet int = 1\nlet size = 3\nmain {{ {code} }}");
        assert_eq!(blamed(&base, &format!("{harmless}{text}")), [text], "{code}");
    }
    for (base, variant) in [
        ("fn f(n: int) {}\nmain { f(1) }", "fn f(n: text) {}"),
        ("var n = 1\nmain { n = 2 }", "let n = 1"),
        ("piece p { n = 1 }\nmain { for q in every p { print(q.n) } }", "piece p"),
        ("board = grid(\"a\")\nrule r { _ if around('a') > 0 -> _ }", "board = filled(1, 1, 0)"),
    ] {
        assert_eq!(blamed(base, variant), [variant]);
    }
}

#[test]
fn a_declaration_is_blamed_through_the_inherited_ones_that_take_its_type() {
    let base = "let a = 1\nlet z = 1\nlet b = a\nlet c = [b]\nmain { print(c[0] + z) }";
    assert_eq!(blamed(base, "let z = 2\nlet a = true"), ["let a = true"]);
}

#[test]
fn no_declaration_is_blamed_on_a_guess() {
    let nobody: [&str; 0] = [];
    assert_eq!(blamed("let a = 1\nmain { print(a + true) }", "let a = 2"), nobody);
    let base = "let a = 1\nlet b = 2\nmain { let n = a; print(b); repeat n { print() } }";
    assert_eq!(blamed(base, "let a = 'a'\nlet b = 'b'"), nobody);
}

#[test]
fn inherited_arms_take_the_new_parameters_at_and_along() {
    variant_prints(
        "board = grid(\".o.o.\")\nrule r(c: char) along east { ['o', '.'] -> [c, 'o'] }",
        "rule r(p: point, c: char) at p along west { base }\nmain { r((3, 0), '-'); print(board) }",
        ".oo-.",
    );
}

#[test]
fn base_board_is_the_board_before_pieces_are_lifted() {
    variant_prints(
        "board = grid(\"@..\")\npiece player\nlegend { '@' = player on '.' }",
        "board = flipped(base.board)\nmain { print(base.board, board, player.pos) }",
        "@.. ... (2, 0)",
    );
}

#[test]
fn base_reaches_a_built_in_that_is_hidden() {
    let program = "fn abs(n: int) -> int { base.abs(n) + 1 }\nlet north = base.north * 2";
    let outcome = crate::support::run(&format!("{program}\nmain {{ print(abs(-2), north) }}"), "");
    assert_eq!(outcome.output(), "3 (0, -2)\n");
    assert!(crate::support::run("main { print(base.abs(1)) }", "").error().contains("no `base`"));
}

#[test]
fn the_move_that_makes_bagatelle_playable_gives_way_to_a_variants_own() {
    let variant = "extends \"bagatelle\"
        move throw(x in 1..=20) cost 5 { spawn ball at (x, 0); settle fall() }
        win when score == 9
        main { print(solve().cost) }";
    let table = format!("|{}|\n{}", " ".repeat(20), "-".repeat(22));
    super::reads(variant, &table, "5");
}
