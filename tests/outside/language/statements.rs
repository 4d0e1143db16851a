//! Statements, and the order in which things are evaluated.

use super::{fails, gives, prints, refused};

const SAY: &str = "fn say(n: int) -> int { print(n); n }\n";

#[test]
fn only_a_var_can_be_assigned() {
    prints("main { var n = 1; n = 5; n += 2; n -= 1; n *= 3; print(n) }", "18");
    refused("main { let n = 1; n = 2 }", "cannot be changed");
    refused("main { for n in 0..2 { n = 2 } }", "cannot be changed");
    refused("fn f(n: int) { n = 2 }", "it is a parameter");
    refused("param n = 1\nmain { n = 2 }", "cannot be changed");
}

#[test]
fn parts_of_a_var_can_be_assigned() {
    prints(
        r#"main {
            var t = (p: (1, 2), rows: [[0]], name: "a", m: ['k': 1])
            t.p.x += 5; t.p *= 2; t.rows[0][0] = 7; t.rows += [[8]]; t.name += 'b'; t.m['k'] -= 3
            print(t)
        }"#,
        r#"(p: (12, 4), rows: [[7], [8]], name: "ab", m: ['k': -2])"#,
    );
}

#[test]
fn tuples_unpack_in_assignments() {
    prints(
        "main { var a = 1; var b = 2; (a, b) = (b, a); (_, (a, _)) = (0, (a * 10, 0))
            print(a, b) }",
        "20 1",
    );
    prints("main { var xs = [1, 2]; (xs[0], xs[1]) = (xs[1], xs[0]); print(xs) }", "[2, 1]");
    prints(
        "main { var p = (1, 2); p = (p.y, p.x); print(p); (p.y, p.x) = p; print(p) }",
        "(2, 1)\n(1, 2)",
    );
}

#[test]
fn let_for_and_comprehensions_unpack() {
    prints(
        "main {
            let ((x, _), c) = ((1, 2), 'c')
            for (i, _) in enumerate(\"ab\") { print(i) }
            print(x, c, [y for (_, y) in [(1, 5)]])
        }",
        "0\n1\n1 c [5]",
    );
}

#[test]
fn a_name_lasts_to_the_end_of_its_block() {
    prints(
        "main { let n = 1; { let n = n + 1; print(n) }; print(n); let n = 'x'; print(n) }",
        "2\n1\nx",
    );
}

#[test]
fn if_match_and_blocks_have_values() {
    gives(
        "if false { 1 } else if true { 2 } else { 3 }, match 'b' { 'a' | 'b' -> 4
            _ -> 5 }, { let n = 3; n * 2 }",
        "2 4 6",
    );
}

#[test]
fn an_if_without_else_gives_nothing() {
    refused("main { let n = if true { 1 } }", "no `else`");
}

#[test]
fn a_case_is_a_value_a_range_a_tuple_or_blank() {
    prints(
        r#"let limit = 7
        fn size(n: int) -> text { match n { 0 -> "none"; limit -> "full"
            1..5 | 9..=10 -> "some"; _ -> "other" } }
        fn side(p: point) -> int { match p { north -> 0; (0, _) -> 1; (1..3, 5) -> 2; _ -> 3 } }
        main {
            print(join([size(n) for n in [0, 4, 5, 7, 10]], " "))
            print([side(p) for p in [north, south, (2, 5), (3, 5)]], match "b" { "a" -> 1
                "b" -> 2 })
        }"#,
        "none some other full some\n[0, 1, 2, 3] 2",
    );
}

#[test]
fn a_match_in_which_no_case_fits_is_an_error() {
    fails("main { match 3 { 1 -> print(1) } }", "fits 3");
}

#[test]
fn break_and_continue_act_on_the_innermost_loop() {
    prints(
        "main {
            for y in 0..2 {
                var x = 0
                while true { x += 1; if x == 1 { continue }; if x == 3 { break }; print(x, y) }
            }
        }",
        "2 0\n2 1",
    );
    refused("main { break }", "in no loop");
}

#[test]
fn return_leaves_the_function() {
    prints(
        "fn first_even(xs: [int]) -> int { for x in xs { if x % 2 == 0 { return x } }; -1 }
        fn root(n: int) -> int { var r = 0; while true { if r * r >= n { return r }; r += 1 } }
        fn pick(b: bool) -> text { if b { return \"yes\" } else { return \"no\" } }
        main { print(first_even([1, 4, 6]), first_even([]), root(10), pick(false)); return
            print(0) }",
        "4 -1 4 no",
    );
}

#[test]
fn functions_may_recurse() {
    prints(
        "fn depth(n: int) -> int { if n == 0 { 0 } else { 1 + depth(n - 1) } }
        main { print(depth(50_000)) }",
        "50000",
    );
}

#[test]
fn a_comprehension_nests_its_clauses_from_the_left() {
    gives("[(x, y) for x in 0..3 if x != 1 for y in 0..=x if y != 1]", "[(0, 0), (2, 0), (2, 2)]");
    gives("sum(n * n for n in 1..=3), join(c for c in \"abc\" if c != 'b')", "14 ac");
}

#[test]
fn any_and_all_stop_early() {
    prints(
        &format!(
            "{SAY}main {{ print(any(say(n) == 1 for n in 0..5), all(say(n) < 7 for n in 7..9)) }}"
        ),
        "0\n1\n7\ntrue false",
    );
}

#[test]
fn fail_fits_any_type_and_ends_the_run() {
    gives(
        "if true { 1 } else { fail \"no\" }, match 1 { 0 -> fail \"no\"
            _ -> \"t\" }, true or fail \"no\"",
        "1 t true",
    );
    fails("main { let p: point = fail \"no {1 + 1}\"; print(p.x) }", "no 2");
    fails("main { print([1 + (fail \"deep\")]) }", "deep");
}

#[test]
fn evaluation_goes_left_to_right() {
    prints(
        &format!("{SAY}main {{ print(say(1) + say(2) * say(3), [say(4): say(5)]) }}"),
        "1\n2\n3\n4\n5\n7 [4: 5]",
    );
    prints("main { var n = 1; print(n + { n = 10; n }, n, { n = 20; 0 }) }", "11 10 0");
    prints(
        "var n = 1\nfn bump() -> int { n += 1; n }\nmain { print(n + bump(), (n, bump())) }",
        "3 (2, 3)",
    );
    prints("main { var xs = [1, 2]; print(xs + [xs.pop()]) }", "[1, 2, 2]");
}

#[test]
fn an_assignment_evaluates_its_indexes_before_its_value() {
    prints(
        &format!("{SAY}main {{ var g = [[0, 0]]; g[say(0)][say(1)] += say(2); print(g) }}"),
        "0\n1\n2\n[[0, 2]]",
    );
    prints("main { var xs = [0, 0]; var i = 0; xs[i] = { i = 1; 5 }; print(xs) }", "[5, 0]");
}

#[test]
fn return_may_hand_on_a_call_that_gives_nothing() {
    prints("fn f() { return print(1); print(2) }\nmain { f() }", "1");
}

#[test]
fn an_update_keeps_the_type() {
    refused("main { var n = 2; n *= east }", "`n` must stay an `int`");
}
