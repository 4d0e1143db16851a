//! Unpacking, ordering, slicing and repeating lists; and tuples of ints.

use super::{fails, gives, prints, refused};

#[test]
fn a_list_is_unpacked_if_it_has_that_length() {
    prints("main { let [a, _, (b, c)] = [(1, 2), (3, 4), (5, 6)]\n print(a, b, c) }", "(1, 2) 5 6");
    gives("[a + b for [a, b] in chunks(1..=4, 2)]", "[3, 7]");
    fails("main { let [a, b] = 0..3\n print(a, b) }", "unpacks 2 items, but the list has 3");
    refused("main { let [a, b] = (1, 2) }", "unpacks a list");
}

#[test]
fn a_case_unpacks_a_list_unless_it_is_a_value() {
    let cases = r#"{ [] -> "none"; [x] -> x; ["go", to] | [to, _, _] -> "to {to}"; _ -> "?" }"#;
    gives(
        &format!(r#"[match split(t) {cases} for t in ["", "a", "go up", "no up", "b c d"]]"#),
        r#"["none", "a", "to up", "?", "to b"]"#,
    );
    prints("main { let (a, b) = (1, 2)\n print(match [2, 1] { [a, b] -> 0; [b, a] -> 1 }) }", "1");
}

#[test]
fn a_comprehension_with_a_colon_is_a_map() {
    gives("[n % 2: n for n in 1..=5]", "[0: 4, 1: 5]");
    gives("[n % 2: n for n in 1..=5 by -n]", "[0: 2, 1: 1]");
    prints("fn map() -> int { 1 }\nmain { print([c: map() for c in \"a\"]) }", "['a': 1]");
}

#[test]
fn a_grid_is_walked_as_its_points() {
    gives(r#"[p for p in grid("a \nbc").holes(' ')]"#, "[(0, 0), (0, 1), (1, 1)]");
    gives(r#"pairs(grid("ab")), tally(grid("a"))"#, "[((0, 0), (1, 0))] [(0, 0): 1]");
    prints(
        "board = grid(\"ab\")\nmove hit(p in board) { board[p] = 'x' }\nmain { print(hit((1, 0)), hit((2, 0))) }",
        "true false",
    );
}

#[test]
fn a_slice_may_leave_an_end_out() {
    gives(
        r#"[1, 2, 3][1..], "héllo"[..2], "héllo"[..=2], [1][1..], [1, 2][..]"#,
        "[2, 3] hé hél [] [1, 2]",
    );
    fails("main { print([1][2..]) }", "does not fit");
    prints("fn once() -> [int] { print(0); [1, 2] }\nmain { print(once()[1..]) }", "0\n[2]");
}

#[test]
fn a_list_or_a_text_is_repeated() {
    gives(
        r#"[0] * 3, 2 * [(1, 2)], "ab" * 2, '-' * 3, (1..3) * 2"#,
        "[0, 0, 0] [(1, 2), (1, 2)] abab --- [1, 2, 1, 2]",
    );
    gives(
        r#"[0] * 0, [0] * -1, ["a" * -1], len([1][..0] * 9000000000000000000)"#,
        r#"[] [] [""] 0"#,
    );
    prints(
        "main { var rows = [[0] * 2] * 2\n rows[0][0] = 1\n rows[1] *= 2\n print(rows) }",
        "[[1, 0], [0, 0, 0, 0]]",
    );
    prints("var t = \"a\"\nmain { suppose { t *= 0 }\n t *= 2\n print(t) }", "aa");
    fails("main { print([0, 1] * 9000000000000000000) }", "collection size limit");
    fails("main { print(\"ab\" * 9000000000000000000) }", "text length limit");
}

#[test]
fn by_orders_and_keeps_the_order_of_equals() {
    gives("[n for n in 1..=6 if n != 3 by n % 3]", "[6, 1, 4, 2, 5]");
    gives("first(n for n in 1..=6 by n % 3), last(n for n in 1..=6 by n % 3)", "3 5");
    gives(r#"last(w for w in ["b", "aa", "cc", "d"] by (len(w), w[0] == 'x'))"#, "cc");
    gives("first([n for n in 0..0 by n], 7), last([], 8), first(\"ab\", 'z')", "7 8 a");
    fails("main { print(first(n for n in 0..0 by n)) }", "needs at least one item");
    for builtin in ["min", "max", "set", "sum", "count", "sorted"] {
        refused(&format!("main {{ print({builtin}(n for n in 0..3 by -n)) }}"), "would ignore");
    }
    prints("main { let by = 2\n print([by for by in 0..by by -by]) }", "[1, 0]");
}

#[test]
fn tuples_of_ints_have_the_arithmetic_of_points() {
    gives(
        "(1, 2, 3) + (0, 0, 1), (1, 2, 3) - (3, 2, 1), -(1, 2, 3), 2 * (1, 2, 3) * 2",
        "(1, 2, 4) (-2, 0, 2) (-1, -2, -3) (4, 8, 12)",
    );
    gives(
        "manhattan((1, 2, 3, 4), (0, 0, 0, 0)), sum([(1, 2, 3), (4, 5, 6)]), sum(p for p in orthogonal if false)",
        "10 (5, 7, 9) (0, 0)",
    );
    prints(
        "var p = (x: 1, y: 2, z: 3)\nmain { suppose { p += p }\n p -= (0, 0, 1)\n print((p * 2).z) }",
        "4",
    );
    fails("main { print((1, 2, 9223372036854775807) + (0, 0, 1)) }", "overflow");
    refused("main { print((1, 2, 3) + (1, 2)) }", "cannot add");
    refused("main { print(manhattan((1, 2, 3), (1, 2))) }", "`manhattan` needs");
}

#[test]
fn the_tuples_near_one_are_sorted() {
    gives(
        "touching((0, 0, 0))",
        "[(-1, 0, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1), (0, 1, 0), (1, 0, 0)]",
    );
    gives(
        "surrounding((1, 1))",
        "[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]",
    );
    gives("len(set(surrounding((0, 0, 0, 0))))", "80");
}

#[test]
fn an_empty_list_still_learns_its_type_from_sum_and_manhattan() {
    prints(
        "main { var xs = []\n var ys = []\n ys.push((sum(xs), 'a'))\n print(ys) }",
        "[(0, 'a')]",
    );
    prints(
        "main { var ps = []\n for p in ps { print(manhattan(p, (1, 2, 3))) }\n ps.push((0, 0, 0))\n print(ps) }",
        "[(0, 0, 0)]",
    );
}

#[test]
fn a_set_is_the_priority_queue() {
    prints(
        "var s = set(n * 7 % 100 for n in 0..100)
        main {
            print(suppose { [s.pop_min() for _ in 0..100] } == list(0..100))
            s.add(-1)
            print(s.pop_min(), s.pop_min(), len(s))
        }",
        "true\n-1 0 99",
    );
    fails("main { var s = set([1])\n s.pop_min()\n s.pop_min() }", "the set is empty");
}

#[test]
fn cells_may_be_a_text_or_left_out() {
    let grid = r##"grid("S.#\n. E").holes(' ')"##;
    gives(
        &format!(r#"{grid}.points("SE"), {grid}.count(not '#'), {grid}.locate(not "S.")"#),
        "[(0, 0), (2, 1)] 4 (2, 0)",
    );
    gives(&format!("keys({grid}.distances((0, 0), not '#'))"), "[(0, 0), (0, 1), (1, 0)]");
    gives(
        "grid([[-1, 0, 300, 5]]).points(not 0..=9), grid([[-1, 300]]).count(not [300])",
        "[(0, 0), (2, 0)] 1",
    );
    prints("board = grid(\"ab.\")\nscore { 'b' -> around(not '.') }", "1");
    gives("count([true, false, false], not true)", "2");
    refused("main { let open = not '#' }", "only an argument");
}

#[test]
fn a_regular_expression_finds_every_match() {
    gives(
        r#"matches("a1234 é56", "\\d{{2}}|é"), matches("ab", "x")"#,
        r#"["12", "34", "é", "56"] []"#,
    );
    fails(r#"main { print(matches("a", "(")) }"#, "unclosed group");
    fails("main { print(isqrt(-1)) }", "no negative");
    gives("isqrt(9223372036854775807), isqrt(0)", "3037000499 0");
}

#[test]
fn a_slice_that_ends_before_the_first_item_is_empty() {
    prints("main { var q = [1, 2, 3]; q = q[..=-1] + [7] + q[1..]; print(q) }", "[7, 2, 3]");
}
