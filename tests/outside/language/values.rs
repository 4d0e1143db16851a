//! Types, values, names and operators.

use super::{fails, gives, prints, refused};

#[test]
fn a_tuple_is_read_by_number_by_name_or_by_unpacking() {
    prints(
        r#"main { let t = (cost: 3, moves: "ur"); let (a, b) = t; print(t.0, t.moves, a, b, t) }"#,
        r#"3 ur 3 ur (cost: 3, moves: "ur")"#,
    );
    gives("((1, 2), 3).0.1", "2");
}

#[test]
fn a_pair_of_ints_is_a_point() {
    gives(
        "(3, 4).x, (3, 4).y, (w: 3, h: 4) + east, manhattan((w: 3, h: 4), (0, 0))",
        "3 4 (4, 4) 7",
    );
    refused("main { print((3, 'a').x) }", "has no field `x`");
}

#[test]
fn a_range_works_wherever_a_list_does() {
    prints(
        "fn second(xs: [int]) -> int { xs[1] }
        main {
            var xs = 0..3
            xs.push(9)
            print(second(5..8), xs, (1..=2) + [7], 0..2 == [0, 1], list('a'..='c'), len(5..2))
        }",
        "6 [0, 1, 2, 9] [1, 2, 7] true ['a', 'b', 'c'] 0",
    );
}

#[test]
fn a_range_is_never_stored_whole() {
    prints(
        "let r = 0..1_000_000_000_000
        main { print(len(r), r[999_999_999_999], -1 in r); for n in r { if n == 2 { break } } }",
        "1000000000000 999999999999 false",
    );
}

#[test]
fn sets_and_maps_are_walked_and_printed_in_sorted_order() {
    prints(
        "main {
            var s = set([3, 1]); s.add(2)
            var m = [:]; m['b'] = 1; m['a'] = 2
            print([n for n in s], [k for k in m], s, m)
        }",
        "[1, 2, 3] ['a', 'b'] set([1, 2, 3]) ['a': 2, 'b': 1]",
    );
    gives("set([1, 2]) == set([2, 1, 2]), [1: 'a', 2: 'b'] == [2: 'b', 1: 'a']", "true true");
}

#[test]
fn types_are_inferred_from_later_uses() {
    prints(
        "main {
            var path = []
            var counts = [:]
            var groups = [:]
            for round in 0..2 {
                for p in path { print(p.y) }
                path.push((0, 5))
                counts['a'] = counts.get('a', 0) + 1
                groups[round] = []
                groups[round].push(\"x\")
            }
            print(counts, groups, len([]), [] == [1], [[], [1]])
        }",
        "5\n['a': 2] [0: [\"x\"], 1: [\"x\"]] 0 false [[], [1]]",
    );
    refused("main { var xs = []; xs.push(1); xs.push('a') }", "needs an `int`");
}

#[test]
fn let_and_var_may_be_annotated() {
    prints(
        "var seen: set[(point, char)] = set([])
        main { let m: map[text, [bool]] = [:]; seen.add((east, 'a')); print(seen, m) }",
        "set([((1, 0), 'a')]) [:]",
    );
    refused("main { let n: int = 'a' }", "`n` must be an `int`");
}

#[test]
fn parameters_and_results_are_annotated() {
    refused("fn f(n) { print(n) }", "needs a type");
    refused("fn f() { 1 }", "thrown away");
}

#[test]
fn there_is_no_null_and_no_float() {
    refused("let x = null", "no value is named `null`");
    refused("let x = 1.5", "no fractions");
}

#[test]
fn values_are_copied_on_assignment() {
    prints(
        "fn grown(xs: [[int]]) -> [[int]] { var ys = xs; ys[0].push(3); ys }
        board = grid(\"ab\")
        main {
            var a = [[1]]
            let b = a
            a[0][0] = 2
            let before = board
            board[(0, 0)] = 'x'
            print(grown(a), a, b, before, board)
        }",
        "[[2, 3]] [[2]] [[1]] ab xb",
    );
}

#[test]
fn a_loop_goes_through_the_value_as_it_was() {
    prints(
        "main { var xs = [1, 2]; for x in xs { xs.push(x); xs[1] = 9 }; print(xs) }",
        "[1, 9, 1, 2]",
    );
}

#[test]
fn values_are_ordered_item_by_item() {
    gives(
        r#"(0, 9) < (1, 0), [1, 2] < [1, 2, 0], [2] > [1, 9], "ab" < "b",
            false < true, 'a' <= 'a', set([1]) < set([2])"#,
        "true true true true true true true",
    );
    gives(
        r#"grid("a") < grid("b"), [1: 2] < [1: 3], sorted([(1, 0), (0, 1)])"#,
        "true true [(0, 1), (1, 0)]",
    );
}

#[test]
fn all_but_pieces_can_be_keys() {
    gives(
        r#"[grid("a"): 1][grid("a")], [[1, 2]: 2][1..3], [set([1]): 3][set([1])],
            [[1: 1]: 4][[1: 1]]"#,
        "1 2 3 4",
    );
    refused("piece p\nmain { print([p: 1]) }", "cannot hold a piece");
    refused("piece p\nmain { print(p < p) }", "no order");
    refused("piece p\nmain { print(sorted(every p)) }", "no order");
}

#[test]
fn throwing_away_a_pure_value_is_an_error() {
    refused("main { 1 + 2 }", "thrown away");
    refused("fn one() -> int { 1 }\nmain { if true { one() } }", "thrown away");
    refused("win when true\nmain { solve() }", "thrown away");
    prints(
        "var n = 0
        fn next() -> int { n += 1; n }
        main { var s = set([]); s.add(1); var xs = [1]; xs.pop(); next(); print(n, s, xs) }",
        "1 set([1]) []",
    );
}

#[test]
fn functions_and_values_have_separate_names() {
    prints(
        "board = filled(3, 1, 0)\nlet width = board.width()\nlet f = 2\nfn f() -> int { f + width }
        main { print(f(), width(board)) }",
        "5 3",
    );
}

#[test]
fn a_dot_calls_built_ins_and_fns_but_never_rules_or_moves() {
    prints("fn minus(a: int, b: int) -> int { a - b }\nmain { print(5.minus(2).pow(2)) }", "9");
    refused(
        "board = grid(\"a\")\nrule r(d: point) along d { 'a' -> 'b' }\nmain { east.r() }",
        "cannot follow",
    );
    refused("move go(n in 0..2) { }\nmain { 1.go() }", "cannot follow");
    prints(
        "board = grid(\"a\")
        rule push { 'a' -> 'b' }
        main { var xs = []; xs.push(push()); print(xs) }",
        "[true]",
    );
}

#[test]
fn a_declared_name_hides_a_built_in() {
    prints(
        "let north = 7
        fn len(n: int) -> int { n }
        main { let left = 'l'; print(north, 3.len(), left) }",
        "7 3 l",
    );
}

#[test]
fn directions_are_points_that_go_clockwise() {
    gives(
        "north, east, south, west, northeast, southwest",
        "(0, -1) (1, 0) (0, 1) (-1, 0) (1, -1) (-1, 1)",
    );
    gives(
        "orthogonal == [north, east, south, west],
            diagonal == [northeast, southeast, southwest, northwest],
        compass == [north, northeast, east, southeast, south, southwest, west, northwest]",
        "true true true",
    );
}

#[test]
fn points_add_subtract_and_scale() {
    gives(
        "(1, 2) + (10, 20), (1, 2) - east, (1, 2) * 3, 3 * (1, 2), -south",
        "(11, 22) (0, 2) (3, 6) (3, 6) (0, -1)",
    );
    refused("main { print(east * east) }", "cannot multiply");
}

#[test]
fn a_turn_is_clockwise_quarters() {
    gives(
        "left, ahead, right, back, turned(north, right), turned(north, -5)",
        "-1 0 1 2 (1, 0) (-1, 0)",
    );
}

#[test]
fn operators_bind_from_calls_down_to_or() {
    gives(
        "-[2][0] * 3, 1 + 2 * 3, 7 - 2 - 1, 8 / 2 / 2, list(1 + 1..2 * 2), 3 in 1..2 + 2",
        "-6 7 4 2 [2, 3] true",
    );
    gives(
        "not 1 == 2, not false and false, true or true and false, 1 not in [2]",
        "true false true true",
    );
}

#[test]
fn division_and_remainder_floor() {
    gives("7 / 2, -7 / 2, 7 / -2, -7 / -2, 7 % 3, -7 % 3, 7 % -3, -7 % -3", "3 -4 -4 3 1 2 -2 -1");
    prints("param n = -7\nmain { print(n / 2, n % 4, n / 1, n % 1) }", "-4 1 -7 0");
    fails("param zero = 0\nmain { print(1 / zero) }", "zero");
    fails("main { print(1 % 0) }", "zero");
}

#[test]
fn plus_joins_texts_and_lists() {
    gives(r#""a" + "b", "a" + 'c', 'd' + "e", [1] + [2]"#, "ab ac de [1, 2]");
}

#[test]
fn comparisons_do_not_chain() {
    refused("main { print(1 < 2 < 3) }", "cannot be chained");
}

#[test]
fn and_and_or_are_lazy() {
    gives("false and [true][1], true or [true][1]", "false true");
}

#[test]
fn indexes_slices_and_membership_work_on_text_by_char() {
    gives(
        r#""héllo"[1], "héllo"[1..3], 'é' in "hé", "ll" in "hello", [5, 6, 7][1..=2],
            1 in [1: 'a']"#,
        "é él true true [6, 7] true",
    );
    fails("main { print([1][1]) }", "index 1 is out of range");
    fails("main { print([1][-1]) }", "index -1 is out of range");
    fails("main { print(['a': 1]['b']) }", "'b'");
}

#[test]
fn random_is_splitmix64_from_the_seed() {
    let mut state = 0u64;
    let mut draw = |length: u128| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (u128::from(mixed ^ (mixed >> 31)) * length) >> 64
    };
    let expected = format!("{} {} {}", draw(1000), draw(7), draw(3));
    gives("random(0..1000), random(list(0..7)), random(set([2, 0, 1]))", &expected);
}
