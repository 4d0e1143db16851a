//! Values, declarations that replace one another, and entries that fail.

use super::{CORRIDOR, results, transcript};

#[test]
fn an_expression_shows_its_value() {
    let shown = transcript(&[
        "1 + 2 * 3",
        "'a'",
        "\"row {1 + 1}\"",
        "\"two\\nlines\"",
        "(cost: 3, way: north)",
        "['b': set([2, 1])]",
        "filled(3, 2, 7)",
        "print(\"no value\")",
        "for i in 0..2 { print(i) }",
        "1; 2",
        "// only a comment",
        "piece cart at (1, 0) facing east",
        "every cart",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn what_uses_a_name_follows_its_new_declaration() {
    let shown = transcript(&[
        "let side = 2",
        "let area = side * side",
        "fn twice() -> int { 2 * area }",
        "twice()",
        "let side = 5",
        "twice()",
        "let side = \"five\"",
        "twice()",
        "let side = side + 1",
        "area",
        "let share = 60 / side",
        "let side = 0",
        "share",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn only_a_change_to_the_start_starts_again() {
    let shown = transcript(&[
        "let width = 5",
        "board = filled(width, 1, '.').stamp(grid(\"o\"), (0, 0))",
        "rule roll { \"o.\" -> \".o\" }",
        "roll()",
        "rule roll { \"o..\" -> \"..o\" }",
        "score { 'o' -> here.x }",
        "win when score == 3",
        "var turns = 0",
        "piece flag",
        "roll(); turns += 1",
        "let width = 6",
        "roll()",
        "start { turns = 10 }",
        "board = torus(board)",
        "repeat 4 { roll() }",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn a_let_that_reads_the_position_takes_its_value_now() {
    let shown = transcript(&[
        ":load sokoban",
        CORRIDOR,
        "walk(east)",
        "let (x, y) = player.pos",
        "let played = play(\"rr\")",
        "(x, player.pos.x, played.made)",
        ":reset",
        "(x, player.pos.x)",
        "let hero = player",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn an_entry_that_fails_changes_nothing() {
    let shown = transcript(&[
        "board = grid(\"ab\")",
        "var n = 1",
        "board[(0, 0)] = 'x'; n = 2; let m = 3; fail \"no\"",
        ":show",
        "m",
        "board = grid(\"abc\"); start { n = 1 / 0 }",
        "n +",
        "board[0, 0]",
        ":show",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn a_program_loads_without_its_input() {
    let shown = transcript(&[
        ":load sokoban",
        "floor",
        "let two = level + 1",
        "player.pos",
        ":show",
        ":input no level",
        CORRIDOR,
        "two",
        ":load robot",
        "drive()",
        "commands",
        ":input ffg",
        "commands",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn a_declaration_may_build_on_the_loaded_one() {
    let entries = ":load sokoban -i '#@$$..#'
        rule push(d: point) along d { base; [player, a: crate, b: crate, empty floor] -> [_, player, a, b] }
        solve().moves";
    assert!(results(entries).ends_with("\"rr\"\n"));
}

#[test]
fn random_goes_on_from_entry_to_entry_as_in_one_run() {
    let draw = "print(random(0..1000000))";
    let whole = crate::support::run(&format!("main {{ {draw}; {draw}; {draw} }}"), "");
    let failing = "random(0..9) / 0";
    let session = crate::support::Folder::new()
        .piped(&[], format!("{draw}\n{failing}\n{draw}\nlet a = 1\n{draw}"));
    assert_eq!(session.stdout, whole.output());
}

#[test]
fn a_constant_is_not_drawn_again() {
    let shown = results("let a = random(0..1000000)\na\nfn f() {}\n:reset\na");
    let lines: Vec<_> = shown.lines().collect();
    assert!(matches!(lines[..], [first, second] if first == second), "{shown}");
}

#[test]
fn a_huge_value_is_cut_short() {
    let shown = results("0..1_000_000_000_000");
    assert!(shown.starts_with("[0, 1, 2, ") && shown.ends_with("… (1,000,000,000,000 items)\n"));
}

#[test]
fn an_entry_gives_the_value_of_its_last_line_if_it_has_one() {
    assert_eq!(results(":type { let p = east; print(p); [p: 'a'] }"), "map[point, char]\n");
    assert_eq!(results(":type if true { 1 } else { 2 }"), "int\n");
    let entries = "var n = 0\n:type if true { n = 1 } else { settle { n = 2 } }";
    assert_eq!(results(entries), "nothing\n");
}

#[test]
fn branches_that_differ_do_not_lose_their_values_silently() {
    assert!(transcript(&["if true { 1 } else { 'a' }"]).contains("× this value is thrown away"));
}

#[test]
fn an_entry_does_not_decide_the_type_of_a_var() {
    let shown = transcript(&["var seen = set([])", "seen.add(east)"]);
    assert!(shown.contains("help: `seen` was declared empty"), "{shown}");
}

#[test]
fn an_unpacking_let_can_use_the_earlier_values_of_its_names() {
    let entries = "let a = 1\nlet b = 2\nlet (a, b) = (b, a)\nlet [a, b] = [a + b, a]\n(a, b)";
    assert_eq!(results(entries), "(3, 2)\n");
}
