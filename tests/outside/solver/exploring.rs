//! `reachable`, `on_cheapest` and `ways`.

use super::{LEVEL, explanation};
use crate::support::{run, run_with};

const COUNTING: &str = "var n = 0\nmove up(by in [1, 2]) { n += by }\n";

/// A walker on an open board with so many cells a side, who wins in the far corner.
fn open_board(side: usize) -> String {
    format!(
        "board = filled({side}, {side}, '.')
        piece walker at (0, 0)
        rule step(d: point) along d {{ [walker, '.'] -> [_, walker] }}
        move walk(d in orthogonal) keys \"urdl\" {{ require step(d) }}
        win when walker.pos == board.bounds().max\n"
    )
}

#[track_caller]
fn assert_prints(declarations: &str, values: &str, expected: &str) {
    let program = format!("{declarations}\nmain {{ print({values}) }}");
    assert_eq!(run(&program, "").output().trim_end(), expected, "{program}");
}

#[track_caller]
fn assert_fails(declarations: &str, values: &str, part: &str) {
    let outcome = run(&format!("{declarations}\nmain {{ print({values}) }}"), "");
    assert!(outcome.error().contains(part), "{outcome:?}");
}

#[test]
fn no_search_goes_on_from_a_won_or_lost_position() {
    let all = "reachable(n), on_cheapest(n), ways(), n";
    let ending = |ending: &str| format!("{COUNTING}{ending}");
    assert_prints(&ending("lose when n > 3"), all, "[0: 0, 1: 1, 2: 1, 3: 2] set([]) 0 0");
    assert_prints(
        &ending("win when n >= 2\nlose when n == 3"),
        all,
        "[0: 0, 1: 1, 2: 1] set([0, 2]) 1 0",
    );
    assert_prints(&ending("win when n == 0"), all, "[0: 0] set([0]) 1 0");
    assert_prints(&ending("win when n == 0\nlose when n == 0"), all, "[:] set([]) 0 0");
}

#[test]
fn x_may_use_locals_and_call_functions() {
    let program = format!(
        "{COUNTING}win when n >= 5
        fn rests(by: int) -> map[int, int] {{ reachable(n % by) }}"
    );
    assert_prints(&program, "rests(2), rests(4)", "[0: 0, 1: 1] [0: 0, 1: 1, 2: 1, 3: 2]");
    assert_prints(&program, "[on_cheapest(n > k).len() for k in [0, 9]]", "[2, 1]");
    assert_prints(&program, "reachable(solve().cost)", "[0: 3, 1: 2, 2: 1, 3: 0]");
    assert_fails(&program, "reachable(6 / (n - 3))", "division by zero");
}

#[test]
fn x_cannot_follow_one_of_several_pieces() {
    let program = "extends \"sokoban\"\nmain { for c in every crate { print(reachable(c.pos)) } }";
    assert!(run(program, LEVEL).error().contains("piece"));
}

#[test]
fn ways_are_counted_up_to_what_an_int_holds() {
    // The central binomial coefficients C(4, 2) and C(66, 33); C(68, 34) is too large.
    assert_prints(&open_board(3), "ways(), on_cheapest(walker.pos).len()", "6 9");
    assert_prints(&open_board(34), "ways()", "7219428434016265740");
    assert_fails(&open_board(35), "ways()", "more cheapest ways than an int can hold");
    assert_prints(&open_board(35), "on_cheapest(walker.pos).len()", "1225");
}

#[test]
fn ways_are_lists_of_moves() {
    let ways = |moves: &str, expected| {
        assert_prints(&format!("var n = 0\n{moves}\nwin when n == 2"), "ways()", expected);
    };
    ways("move a { n += 1 }\nmove b { n += 1 }", "4");
    ways("move a(k in [1, 2, 3]) { n += 1 }", "9");
    ways("move a(k in [1, 1]) { n += k }", "1");
    ways("move a(k in [i % 2 for i in 0..=n + 2]) { n += 1 }", "4");
    ways("move a { n += 1 }\nmove b cost 2 { n += 2 }\nmove rest { n += 0 }", "2");
}

#[test]
fn free_cycles_make_ways_endless_only_on_a_cheapest_way() {
    let program = |at: i64| {
        format!(
            "var n = 0
            move up(by in [1, 2]) {{ n += by; require n <= 4 }}
            move rest cost 0 {{ require n == {at} }}
            win when n == 4"
        )
    };
    assert_fails(&program(2), "ways()", "endless");
    assert_prints(&program(2), "on_cheapest(n)", "set([0, 2, 4])");
    assert_prints(&program(1), "ways()", "1");
    assert_prints(&program(4), "ways()", "1");
}

#[test]
fn an_estimate_loses_no_way_and_is_not_read_by_reachable() {
    let exact = format!("{}estimate manhattan(walker.pos, (3, 3))", open_board(4));
    assert_prints(&exact, "ways(), on_cheapest(walker.pos).len()", "20 16");
    let failing = format!("{}estimate 1 / walker.pos.x", open_board(2));
    assert_prints(&failing, "reachable(walker.pos.x + walker.pos.y)", "[0: 0, 1: 1, 2: 2]");
}

#[test]
fn a_cost_beyond_an_int_is_an_error_only_if_it_is_the_least() {
    let moves = "var n = 0\nmove up cost 4_000_000_000_000_000_000 { n = (n + 1) % LAST }";
    let (three, four) = (moves.replace("LAST", "3"), moves.replace("LAST", "4"));
    assert_prints(&three, "reachable(n)[2]", "8000000000000000000");
    assert_fails(&four, "reachable(n)", "overflow");
    assert_fails(&format!("{four}\nwin when n == 3"), "ways()", "overflow");
}

#[test]
fn a_space_without_end_meets_the_limit() {
    let program = format!("{COUNTING}main {{ print(reachable(n % 2)) }}");
    let outcome = run_with(&program, "", &["--max-states", "50"]);
    assert!(outcome.error().contains("limit of 50 states, with more positions to reach"));
}

#[test]
fn a_maze_is_searched_and_read_with_no_code_run() {
    let program = format!("{}main {{ print(reachable(walker.pos).len()) }}", open_board(40));
    let outcome = run_with(&program, "", &["--explain"]);
    let [search, moves, _, values, _] = explanation(&outcome)[..] else { panic!("{outcome:?}") };
    assert_eq!(outcome.output(), "1600\n");
    assert!(search.starts_with("breadth-first search, 1,600 states"), "{search}");
    assert!(moves.starts_with("moves grounded"), "{moves}");
    assert_eq!(values, "values read straight from the keys");
}
