//! Declarations, the order in which they are evaluated, and `test`.

use super::{passes_its_tests, prints, reads, refused};
use crate::support::run_with;

#[test]
fn their_order_is_free() {
    prints(
        "main { print(area()) }
        fn area() -> int { w * board.height() }
        board = filled(w, h, 0)
        let w = h + 1
        param h = 2",
        "6",
    );
}

#[test]
fn inputs_read_in_the_order_written() {
    reads(
        "let difference = b - a\ninput a: int\ninput b: int\nmain { print(difference) }",
        "1 10",
        "9",
    );
}

#[test]
fn they_go_as_written_with_dependencies_first_then_start_then_main() {
    prints(
        "fn say(t: text) -> int { print(t); 0 }
        main { print(\"main\") }
        start { print(\"start\") }
        let a = say(\"a\")
        var b = say(\"b\") + through()
        let c = say(\"c\")
        fn through() -> int { d }
        let d = say(\"d\")",
        "a\nd\nb\nc\nstart\nmain",
    );
}

#[test]
fn a_cycle_is_an_error() {
    refused("let a = b\nvar b = a", "depends on itself");
    refused("let a: int = b\nlet b: int = a", "depends on itself");
    refused("let a = f()\nfn f() -> int { a }", "depends on itself");
    refused("piece p at (n, 0)\nlet n = p.pos.x", "depends on itself");
    refused("input a: int in 0..b\ninput b: int", "depends on itself");
}

#[test]
fn set_overrides_a_param_and_what_depends_on_it() {
    let program = "param steps = 100\nlet twice = steps * 2\nmain { print(twice) }";
    prints(program, "200");
    assert_eq!(run_with(program, "", &["--set", "steps=5"]).output(), "10\n");
}

#[test]
fn a_constant_sees_the_position_as_it_is_before_start() {
    prints(
        "let seen = (n, board[(0, 0)], len(every crate), robot.pos)
        var n = 1
        board = grid(\".$\")
        piece crate
        piece robot at (0, 0)
        legend { '$' = crate }
        start { n = 2; board[(0, 0)] = 'x'; remove(crate); robot.pos += east }
        main { print(seen, n) }",
        "(1, '.', 1, (0, 0)) 2",
    );
}

#[test]
fn a_constant_may_not_change_the_position() {
    let bump = "var n = 0\nfn bump() -> int { n += 1; n }\n";
    refused(&format!("{bump}let c = bump()"), "cannot change the position");
    refused(&format!("{bump}board = filled(bump(), 1, 0)"), "cannot change the position");
    refused(&format!("{bump}piece p at (bump(), 0)"), "cannot change the position");
    prints(&format!("{bump}let c = suppose {{ bump() }}\nmain {{ print(c, n) }}"), "1 0");
}

#[test]
fn a_board_holds_chars_or_ints() {
    prints("board = grid([[1, 2]])\nmain { print(board[(1, 0)] + 1) }", "3");
    refused("board = filled(1, 1, true)", "a `char` or an `int`");
}

#[test]
fn won_and_lost_are_false_unless_declared() {
    prints("main { print(won, lost) }", "false false");
    prints(
        "var n = 0
        win when n == 1
        lose when n == 2
        main { n = 1; print(won, lost); n = 2; print(won, lost) }",
        "true false\nfalse true",
    );
}

#[test]
fn without_main_a_run_prints_the_score_or_else_the_view() {
    prints("board = grid(\"aba\")\nscore { 'a' -> 2 }", "4");
    prints("board = grid(\"...\")\npiece cat at (1, 0)", ".c.");
}

#[test]
fn colors_change_no_output() {
    prints(
        "board = grid(\"#.\")
        piece crate at (1, 0)
        colors { '#' = \"gray\"; crate = \"#d08020\" }",
        "#c",
    );
}

#[test]
fn a_test_compares_the_output_for_an_input() {
    let double = "input n: int\nparam by = 2
        main { if n < 0 { fail \"it is negative\" }; print(n * by) }\n";
    let passes = |test: &str| passes_its_tests(&format!("{double}{test}"));
    assert!(passes(
        "test \"4\" -> \"8\"\ntest \"4\" with by = -3 -> \"-12\"\ntest \"-1\" -> fails \"negative\""
    ));
    assert!(!passes("test \"4\" -> \"9\""));
    assert!(!passes("test \"-1\" -> fails \"positive\""));
    assert!(!passes("test \"4\" -> fails \"8\""));
}

#[test]
fn a_test_may_have_no_input_does_not_interpolate_and_ignores_trailing_space() {
    assert!(passes_its_tests(
        "main { print(\"{{1}}  \"); print(\"b\") }\ntest -> \"{1}\\nb \\n\\n\""
    ));
    assert!(!passes_its_tests("main { print(\" b\") }\ntest -> \"b\""));
}

#[test]
fn a_constant_may_solve_and_try_moves_out() {
    prints(
        "let best = solve().moves
        let tried = suppose { play(\"uu\"); n }
        let wrapped = suppose { (spawn p at (5, 0)).pos }
        board = torus(grid(\"..\"))
        piece p
        var n = 0
        move up key 'u' { n += 1 }
        win when n == 3
        main { print(best, tried, wrapped) }",
        "uuu 2 (1, 0)",
    );
}
