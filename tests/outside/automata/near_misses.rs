//! Rules that are almost automata: the interpreter runs them, and `--explain` says why.

use super::{explained, on_the_kernel};

/// Runs the arms twice on a row of three cells.
fn twice(declarations: &str, arms: &str) -> String {
    format!(
        "board = grid([[0, 1, 0]])
        {declarations}
        rule step {{ {arms} }}
        main {{ repeat 2 {{ step() }}; print(board.rows()[0]) }}"
    )
}

#[test]
fn each_obstacle_is_named() {
    let cases = [
        ("", "[1, 0] -> [0, 1]", "[0, 0, 1]", "more than one cell"),
        ("", "0 if around(1) > 0 -> 1 then { print(here.x) }", "0\n2\n[1, 1, 1]", "prints"),
        ("var n = 0", "1 -> { n += 1 }", "[0, 1, 0]", "has a block"),
        ("", "0 if here.x > 0 -> 2", "[0, 1, 2]", "where its cell is"),
        ("", "0 at (0, 0) -> 2", "[2, 1, 0]", "one place"),
        ("", "0 along orthogonal if way == west -> 2", "[2, 1, 2]", "directions"),
        ("", "0 if board.count(1) == 1 -> 1", "[1, 1, 1]", "reads the board"),
        ("fn ones() -> int { board.count(1) }", "1 -> ones() + 1", "[0, 2, 0]", "reads the board"),
        ("", "0 -> random([2])", "[2, 1, 2]", "random"),
        ("piece cat at (0, 0)", "empty 0 -> 2", "[0, 1, 2]", "pieces"),
        ("", "0 if any(around(n) == 1 for n in 1..3) -> 2", "[2, 1, 2]", "more than the cell"),
        ("", "n: _ -> n + 1", "[2, 3, 2]", "more than 256 values"),
        ("", "0 if around(1, [(17, 0)]) == 0 -> 2", "[2, 1, 2]", "looks beyond"),
    ];
    for (declarations, arms, row, reason) in cases {
        let (output, path) = explained(&twice(declarations, arms), "");
        assert_eq!(output.trim_end(), row, "{arms}");
        assert!(path.starts_with("interpreter (") && path.contains(reason), "{arms}: {path}");
    }
}

#[test]
fn a_guard_that_would_not_finish_on_counts_that_no_cell_has_is_left_alone() {
    let halvings = "fn halvings(n: int) -> int {
        var (left, made) = (n, 0)
        while left % 2 == 0 { left = left / 2; made = 1 }
        made
    }";
    let (output, path) = explained(&twice(halvings, "0 if halvings(around(1)) == 0 -> 2"), "");
    assert_eq!(output, "[2, 1, 2]\n");
    assert!(path.contains("may not finish"), "{path}");
}

#[test]
fn what_stays_fixed_is_no_obstacle() {
    let cases = [
        ("var limit = 1", "0 if around(1) == limit -> 2", "[2, 1, 2]"),
        ("piece cat at (0, 0)", "0 -> 2", "[2, 1, 2]"),
        ("let key = grid([[5, 6]])", "0 -> key[(min(1, around(1)), 0)]", "[6, 1, 6]"),
        ("", "0 if any(around(1) == n for n in 1..3) -> 2", "[2, 1, 2]"),
        ("let foe = [1]", "n: _ if n == 0 and around(foe[n]) == 1 -> 2", "[2, 1, 2]"),
    ];
    for (declarations, arms, row) in cases {
        assert_eq!(on_the_kernel(&twice(declarations, arms), "").trim_end(), row, "{arms}");
    }
}

/// The kernel takes the first call and then hands the board back, which must change nothing.
#[test]
fn a_value_that_becomes_rare_is_still_found() {
    let program = "
        board = filled(40, 40, '*').stamp(grid(\"@\"), (0, 3))
        rule step { '*' -> '.' }
        rule walk { \"@.\" -> \"*@\" }
        main { repeat 20 { step(); walk() }; print(board.points(['*', '@'])) }";
    assert_eq!(on_the_kernel(program, ""), "[(19, 3), (20, 3)]\n");
}

#[test]
fn one_call_for_a_rare_value_does_not_convert_a_large_board() {
    let program = "
        board = filled(200, 200, '.').stamp(grid(\"*\"), (7, 7))
        rule step { '*' -> 'x' }
        main { step(); print(board.points('x')) }";
    let (output, path) = explained(program, "");
    assert_eq!(output, "[(7, 7)]\n");
    assert!(path.contains("rare values"), "{path}");
}
