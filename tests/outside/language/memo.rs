//! `memo fn`.

use super::{prints, refused};

#[test]
fn results_are_kept_on_every_way_out() {
    // Without the memo, neither would end. The values are C(60, 30) and the 90th Fibonacci number.
    prints(
        "memo fn paths(p: point) -> int { if p.x == 0 or p.y == 0 { 1 } else { paths(p + west) + paths(p + north) } }
        memo fn fib(t: text) -> [int] {
            if len(t) < 2 { return [len(t)] }
            for n in fib(t[1..]) { return [n + fib(t[2..])[0]] }
            []
        }
        main { print(paths((30, 30)), fib(\"a\" * 90)) }",
        "118264581564861424 [2880067194370816120]",
    );
}

#[test]
fn a_kept_result_is_not_changed_through_a_copy() {
    prints(
        "memo fn one() -> [int] { [1] }\nmain { var xs = one()\n xs.push(2)\n print(one(), xs) }",
        "[1] [1, 2]",
    );
}

#[test]
fn what_is_kept_is_no_part_of_the_position() {
    prints(
        "param k = 2\nmemo fn f(n: int) -> int { n * k }\nmain { print(settle { f(1) > 0 and { break } }, f(2)) }",
        "0 4",
    );
}

#[test]
fn it_depends_on_its_arguments_alone() {
    let of = |body: &str| {
        format!(
            "board = grid(\"a\")\npiece cat\nvar v = 0\nfn g() -> int {{ v }}\nmemo fn f() -> int {{ {body} }}\nmain {{ print(f()) }}"
        )
    };
    for body in ["v", "g()", "board.width()", "len(every cat)", "len(find 'a')", "suppose { 1 }"] {
        refused(&of(body), "reads the position");
    }
    refused(&of("v = 1; 1"), "changes the position");
    refused(&of("print(1); 1"), "prints");
    refused(&of("random(0..2)"), "calls `random`");
    refused(
        "piece cat\nmemo fn f(c: [cat]) -> int { 1 }\nmain { print(f([])) }",
        "cannot take a piece",
    );
}

#[test]
fn memo_is_still_a_name() {
    prints("var memo = [1: 2]\nfn memo() -> int { memo[1] }\nmain { print(memo()) }", "2");
}
