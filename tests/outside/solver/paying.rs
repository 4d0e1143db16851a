//! `pay`.

use super::explanation;
use crate::support::{run, run_with};

/// A program that is won by one move, with this body.
fn program(body: &str) -> String {
    format!(
        "board = grid(\"o.o\")
        var n = 0
        var done = false
        fn fee(k: int) -> int {{ pay(k); k }}
        rule tolls {{ 'o' -> {{ toll(2) }} }}
        move toll(k in 1..=3) cost 9_000_000_000_000 {{ pay(k); require k < 3 }}
        move go cost 0 {{ {body}; done = true }}
        win when done
        main {{ print(solve().cost, reachable(done)[true]) }}"
    )
}

#[track_caller]
fn assert_costs(body: &str, cost: i64) {
    assert_eq!(run(&program(body), "").output(), format!("{cost} {cost}\n"), "{body}");
}

#[test]
fn the_outermost_move_pays_what_is_not_taken_back() {
    assert_costs("pay(2); n = fee(3)", 5);
    assert_costs("toll(2); toll(3); toll(9)", 2);
    assert_costs("require suppose { pay(5); toll(1) }; pay(1)", 1);
    assert_costs("pay(sum(fee(p.x) for p in board.points('o')))", 4);
    assert_costs("require not tolls()", 4);
    assert_costs("play(\"toll(1) toll(3) toll(2)\")", 3);
    assert_costs("pay(1); if n == 0 { n = 1; n = solve().cost + int(stuck) }; pay(n)", 3);
}

#[test]
fn every_round_pays_even_if_it_is_skipped() {
    assert_costs("repeat 1_000_000_000_000 { pay(3) }", 3_000_000_000_000);
    assert_costs("repeat 1_000_000_000_003 { n = (n + 1) % 5; pay(n) }", 2_000_000_000_006);
    assert_costs("repeat 1_000_000_000_000 { tolls() }", 4_000_000_000_000);
    assert_costs("n = settle { n = min(n + 1, 3); pay(10) }", 40);
    // 1, 2, 3, 4, 5, 6 and then 2 again.
    assert_costs("require loops { n = if n < 6 { n + 1 } else { 2 }; pay(n) }", 23);
}

#[test]
fn no_fast_path_forgets_to_pay() {
    let prelude = "board = filled(50, 1, '.')
        piece cart at (0, 0)
        move step key 's' cost 1000 { cart.pos += east; require cart.pos in board; pay(2) }
        rule roll { cart if here.x < 40 -> { step() } }
        win when cart.pos.x == 40
        main { print(solve().cost, play(\"45s\").made) }";
    for dash in ["play(\"40s\")", "settle roll()", "repeat 40 { roll() }"] {
        let dash = format!("move dash key 'd' cost 0 {{ require cart.pos.x == 0; {dash} }}");
        assert_eq!(run(&format!("{prelude}\n{dash}"), "").output(), "80 40\n", "{dash}");
    }
}

#[test]
fn paying_is_grounded_and_comes_on_top_of_the_cost() {
    let program = "board = grid([[1, 9, 1], [2, 3, 1]])
        piece cart at (0, 0)
        move go(d in orthogonal) { cart.pos += d; require cart.pos in board; pay(board[cart.pos]) }
        win when cart.pos == (2, 0)
        main { print(solve().cost) }";
    let outcome = run_with(program, "", &["--explain"]);
    assert_eq!(outcome.output(), "11\n");
    let [search, moves, ..] = explanation(&outcome)[..] else { panic!("{outcome:?}") };
    assert!(search.starts_with("Dijkstra") && moves.starts_with("moves grounded"));
}

#[test]
fn a_negative_amount_or_too_large_a_sum_is_an_error() {
    assert!(run(&program("pay(n - 1)"), "").error().contains("no negative amount, but this is -1"));
    let huge = program("repeat 1_000_000_000_000 { pay(1_000_000_000_000) }");
    assert!(run(&huge, "").error().contains("this move costs more than an int can hold"));
}

#[test]
fn only_moves_pay() {
    let prelude = "board = grid(\"o\")\nfn fee() { pay(1) }\nmove toll { fee() }\n";
    for code in [
        "main { pay(1) }",
        "main { fee() }",
        "rule r { 'o' -> { pay(1) } }",
        "rule r { 'o' if toll() -> '.' }",
        "win when toll()",
    ] {
        let outcome = run(&format!("{prelude}{code}"), "");
        assert!(outcome.error().contains("pay"), "{code}: {outcome:?}");
    }
}
