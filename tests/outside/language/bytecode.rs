//! The compiler's shortcuts, as `--bytecode` shows them. No result could tell that one is lost.

use crate::support::run_with;

/// The ops of `main`, each with its arguments.
fn ops(program: &str) -> Vec<String> {
    let outcome = run_with(program, "", &["--bytecode"]);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let main = outcome.stderr.lines().skip_while(|line| !line.starts_with("main ")).skip(1);
    main.map_while(|line| Some(line.strip_prefix(' ')?.trim_start().split_once("  ")?.1.to_owned()))
        .collect()
}

#[track_caller]
fn compiles(program: &str, with: &[&str], without: &[&str]) {
    let ops = ops(program);
    let has = |part: &&str| ops.iter().any(|op| op.contains(part));
    assert!(with.iter().all(has) && !without.iter().any(has), "{program}\n{ops:#?}");
}

#[test]
fn constants_and_params_go_into_the_code() {
    let program = "param n = 6\nlet m = n + 1\nmain { for x in 0..2 { print(x + n * m) } }";
    compiles(program, &["AddConstant", " 42"], &["Multiply"]);
}

#[test]
fn a_reducer_makes_no_list() {
    for reducer in ["sum", "min", "max", "count"] {
        let program = format!("main {{ print({reducer}(x * x for x in 0..9)) }}");
        compiles(&program, &["NextInRange"], &["Push", "Builtin"]);
    }
}

#[test]
fn a_set_is_sorted_only_where_its_order_can_show() {
    let over_a_set = |code| format!("let s = set([1, 2])\nmain {{ {code} }}");
    compiles(&over_a_set("print(count(x for x in s if x > 1))"), &["Items", "false"], &["true"]);
    compiles(&over_a_set("print(any(x * x > 1 for x in s))"), &["Items", "true"], &["false"]);
}

#[test]
fn points_stay_in_words() {
    let program = "main { var p = (1, 2); for x in 0..3 { p = (p + (x, 1)) * x }; print(p.x) }";
    compiles(program, &["AddPairs", "ScalePair"], &["MakeTuple", " v0"]);
}

#[test]
fn a_small_change_is_made_in_place() {
    compiles("var s = \"\"\nmain { s = s + \"a\" + \"b\" }", &["Edit", "Update(Add"], &["SetVar"]);
    compiles("main { var m = [0: [1]]; m[1] = m.get(1, []) + [2] }", &["Edit", "Push("], &[]);
    compiles(
        "var s = \"\"\nmain { s = if s < \"b\" { s + \"a\" } else { s + \"b\" } }",
        &["Update(Add"],
        &["SetVar"],
    );
    let stamping = "board = filled(90, 90, 0)\nmain { board = board.stamp(grid([[1]]), (0, 0)) }";
    compiles(stamping, &["FewChanges", "WriteCell"], &[]);
    compiles(
        "main { var xs = [1]; settle { if xs.len() < 9 { xs += [1] } } }",
        &["LoggedLocal"],
        &[],
    );
}

#[test]
fn a_local_is_moved_at_its_last_use() {
    compiles(
        "fn f(xs: [int]) -> [int] { xs + [1] }\nmain { var xs = [0]; for _ in 0..3 { xs = f(xs) } }",
        &["Move v2 v0"],
        &["Clone v2 v0"],
    );
    compiles(
        "fn f(xs: [int]) -> [int] { xs + [1] }\nmain { let xs = [0]; for _ in 0..3 { print(f(xs)) } }",
        &["Clone v3 v0"],
        &["Move v3 v0"],
    );
    compiles("main { var xs = [0, 1]; while len(xs) > 0 { xs = xs[1..] } }", &["Cut"], &["Slice"]);
    compiles(
        "main { var s = set([0]); for n in 0..3 { s = union(set([n]), s) } }",
        &["FewChanges", "Insert"],
        &[],
    );
}

#[test]
fn a_queue_of_small_tuples_takes_no_task() {
    compiles(
        "main { var s = [:]; for n in 0..3 { s[(n, (n, 1))] = n }; let (n, p) = max(s); s.remove((n, p)) }",
        &["Pack", "Unpack", "End", "Remove"],
        &["MakeTuple", "Field", "Edit"],
    );
    compiles("main { var s = set([1]); print(s.pop_min()) }", &["PopMin"], &["Edit"]);
    compiles(
        "main { for n in 0..3 { print((n, 1, 2) + (0, n, 0)) } }",
        &["Add ", "Pack"],
        &["Update"],
    );
}

#[test]
fn a_loop_over_a_built_in_makes_no_list() {
    compiles(
        "let g = grid(\"ab\")\nmain { for p in g { for q in g.neighbours(p) { print(q) } } }",
        &["Survey", "AddPairs"],
        &["Builtin", "Neighbours"],
    );
    compiles(
        "main { for (i, (a, b)) in enumerate([(1, 2)]) { print(i + a + b) } }",
        &["Unzip"],
        &["Builtin"],
    );
    compiles(
        "main { print(first(n for n in 0..9 if n > 2), tally(n % 2 for n in 0..9)) }",
        &["StoreKey"],
        &["Push", "Builtin"],
    );
}

#[test]
fn a_text_that_stays_the_same_is_compared_before_the_loop() {
    let ops = ops(
        "main { let s = \"on\"; for n in 0..3 { match s { \"on\" -> print(n); _ -> print(0) } } }",
    );
    let place = |name| ops.iter().rposition(|op| op.starts_with(name)).unwrap();
    assert!(place("Compare") < place("IfLessOrEqual"), "{ops:#?}");
}

#[test]
fn rounds_are_offered_only_if_a_fast_path_wants_them() {
    let falling =
        |arm| format!("board = grid(\"o..\")\nrule fall {{ {arm} }}\nmain {{ settle fall() }}");
    compiles(&falling("\"o.\" -> \".o\""), &["OfferRounds"], &[]);
    compiles(&falling("\"o.\" if here.x < 5 -> \".o\""), &["Call fall"], &["OfferRounds"]);
}

#[test]
fn a_part_that_is_taken_out_to_be_replaced_is_not_copied() {
    let with_rows = |code| {
        format!(
            "fn f(xs: [int]) -> [int] {{ xs + [1] }}\nmain {{ var m = [[0]]; {code}; print(m) }}"
        )
    };
    compiles(&with_rows("var r = m[0]; r.push(1); m[0] = r"), &["Release"], &[]);
    compiles(&with_rows("m[0] = f(m[0])"), &["Release"], &[]);
    compiles(&with_rows("var r = m[0]; r.push(len(m[0])); m[0] = r"), &[], &["Release"]);
    compiles(
        "main { var s = (a: [0], n: 0); s = (a: s.a + [1], n: s.n + 1); print(s) }",
        &["Release"],
        &[],
    );
}

#[test]
fn a_key_that_comes_from_its_collection_is_known_to_be_there() {
    let over_a_map = |code| format!("let m = [1: 2]\nlet other = [1: 3]\nmain {{ print({code}) }}");
    compiles(&over_a_map("sum(m[k] for k in m)"), &["Items", "false"], &["true"]);
    compiles(&over_a_map("sum(other[k] for k in m)"), &["Items", "true"], &["false"]);
}

#[test]
fn a_first_require_that_reads_no_argument_bars_the_whole_move() {
    let bars = |condition| {
        let program = format!(
            "var n = 0\nmove go(k in 0..3) {{ require {condition}; n += k }}\nmain {{ print(go(1)) }}"
        );
        run_with(&program, "", &["--bytecode"]).stderr.contains("Bar")
    };
    assert!(bars("n < 7") && !bars("n + k < 7"));
}
