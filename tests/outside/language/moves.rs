//! Moves, `require`, `play` and `solve`.

use super::{fails, prints, refused};

/// A counter that is won at 3 and lost at -2, and never passes 3.
const COUNTER: &str = "var n = 0
    move up key 'u' { n += 1 }
    move down key 'd' { n -= 1 }
    move leap key 'l' { n += 5; require n <= 3 }
    win when n == 3
    lose when n == -2\n";

#[track_caller]
fn counts(main: &str, expected: &str) {
    prints(&format!("{COUNTER}main {{ {main} }}"), expected);
}

#[test]
fn keys_go_to_combinations_with_the_last_parameter_varying_fastest() {
    prints(
        "var log = \"\"
        move m(a in 1..=2, b in \"xyz\") keys \"abcdef\" { log += \"{a}{b} \" }
        main { play(\"bdf\"); print(log.trim()) }",
        "1y 2x 2z",
    );
}

#[test]
fn keys_need_constant_lists_of_the_right_length() {
    refused("var xs = [1]\nmove m(x in xs) keys \"a\" { }", "never change");
    refused("move m(x in 0..3) keys \"ab\" { }", "2 keys");
    fails("param n = 3\nmove m(x in 0..n) keys \"ab\" { }\nmain { play(\"a\") }", "2 keys");
}

#[test]
fn a_list_is_read_from_the_position_and_may_use_earlier_parameters() {
    prints(
        "var pile = 3\nmove take(a in 1..=pile, b in 0..a) { pile -= a }
        main { print(take(2, 2), take(4, 0), take(2, 1), take(2, 0), pile) }",
        "false false true false 1",
    );
}

#[test]
fn a_move_without_keys_is_written_as_a_call_with_points_flattened() {
    prints(
        "board = grid(\"..\\n..\")
        move press(p in board.points('.')) { board[p] = '#' }
        win when board[(1, 0)] == '#' and board[(0, 1)] == '#'
        main { print(play(\"press(1, 0) press(1, 0) press(7, 7)\"), solve().moves) }",
        "(made: 1, refused: 2, rest: \"\") press(0, 1)",
    );
}

#[test]
fn its_arguments_are_literals_and_a_piece_is_its_place() {
    prints(
        "piece p at (2, 3)\nvar log = \"\"
        move mark(q in every p, c in \"ab\", t in [\"x y\"], b in [true], n in [-1]) { log += c }
        move rest { log += '.' }
        win when log == \"b.\"
        lose when len(log) > 2
        main { let moves = solve().moves; print(moves); play(moves); print(won) }",
        "mark(2, 3, 'b', \"x y\", true, -1) rest()\ntrue",
    );
}

#[test]
fn moves_cannot_print() {
    refused("move m { print(1) }", "a move cannot print");
}

#[test]
fn require_puts_the_position_back_and_the_move_gives_false() {
    counts("print(leap(), n, up(), n)", "false 0 true 1");
    prints("move rest { }\nmain { print(rest()) }", "true");
}

#[test]
fn require_in_a_fn_makes_the_innermost_move_illegal() {
    prints(
        "var log = \"\"\nfn never() -> int { require false; 1 }
        move inner { log += \"i{never()}\" }
        move outer { log += 'a'; if not inner() { log += 'b' } }
        main { print(outer(), log) }",
        "true ab",
    );
}

#[test]
fn require_stands_nowhere_else() {
    for user in [
        "main { f() }",
        "start { require true }",
        "win when { f(); true }",
        "board = grid(\"a\")\nrule r { 'a' -> { f() } }",
    ] {
        refused(&format!("fn f() {{ require true }}\n{user}"), "`require` works only in a move");
    }
}

#[test]
fn fail_in_a_move_ends_the_run() {
    fails("move m key 'm' { fail \"stop\" }\nmain { print(stuck) }", "stop");
}

#[test]
fn play_skips_white_space_and_illegal_moves() {
    counts("print(play(\"u l\\n u\"), n)", "(made: 2, refused: 1, rest: \"\") 2");
}

#[test]
fn play_stops_once_won_or_lost_and_rest_starts_right_after() {
    counts(
        "print(play(\"uuu d?\"), play(\" u\"))",
        "(made: 3, refused: 0, rest: \" d?\") (made: 0, refused: 0, rest: \" u\")",
    );
    counts("print(play(\"ddd\").rest, lost)", "d true");
}

#[test]
fn play_takes_either_letter_case_unless_both_are_declared() {
    counts("play(\"Uu\"); print(n)", "2");
    prints(
        "var n = 0
        move m(by in [1, 10]) keys \"aA\" { n += by }
        main { play(\"aAA\"); print(n) }",
        "21",
    );
}

#[test]
fn an_unknown_key_is_an_error() {
    fails(&format!("{COUNTER}main {{ play(\"ux\") }}"), "no move has the key 'x'");
}

#[test]
fn stuck_is_true_when_no_move_is_legal() {
    prints(
        "var n = 1\nmove m { require n > 0; n -= 1 }\nmain { print(stuck, n); m(); print(stuck) }",
        "false 1\ntrue",
    );
}

#[test]
fn solve_gives_a_cheapest_way_and_leaves_the_position() {
    counts(
        "up(); print(solve(), n); play(solve().moves); print(won)",
        "(found: true, cost: 2, moves: \"uu\") 1\ntrue",
    );
}

#[test]
fn solve_never_passes_a_lost_position() {
    prints(
        "var n = 0
        move m(by in [2, 1]) keys \"ba\" { n += by; require n <= 4 }
        win when n == 4
        lose when n == 2
        main { print(solve().moves) }",
        "aba",
    );
}

#[test]
fn a_cost_is_read_after_the_move() {
    prints(
        "var n = 0
        move m(by in [1, 3]) keys \"ab\" cost n * by { n += by; require n <= 3 }
        win when n == 3
        estimate 3 - n
        main { print(solve()) }",
        "(found: true, cost: 6, moves: \"aaa\")",
    );
}

#[test]
fn a_cost_is_never_negative() {
    fails(
        "var n = 0\nmove m cost -1 { n = 1 }\nwin when n == 1\nmain { print(solve()) }",
        "negative",
    );
}

#[test]
fn finding_nothing_gives_cost_zero_and_no_moves() {
    prints(
        "var n = 0\nmove m { n = 1 - n }\nwin when n == 2\nmain { print(solve()) }",
        "(found: false, cost: 0, moves: \"\")",
    );
}

#[test]
fn lost_beats_won_at_the_start_too() {
    prints(
        "move m { }\nwin when true\nlose when true\nmain { print(won, lost, solve().found) }",
        "false true false",
    );
}

#[test]
fn running_out_of_room_is_an_error() {
    let program = "var n = 0\nmove m { n += 1 }\nwin when n < 0\nmain { print(solve().found) }";
    let outcome = crate::support::run_with(program, "", &["--max-states", "50"]);
    assert!(outcome.error().contains("50"), "{outcome:?}");
}

#[test]
fn moves_that_call_random_cannot_be_solved() {
    fails(
        "var n = 0\nmove m { n = random(0..2) }\nwin when n == 1\nmain { print(solve()) }",
        "random",
    );
}

#[test]
fn start_finishes_the_position_for_solving_too() {
    let folder = crate::support::Folder::new();
    folder.write("p.grid", format!("{COUNTER}start {{ n = 2 }}"));
    assert_eq!(folder.grid(&["solve", "p.grid"]).output(), "1\nu\n");
}

const WALK: &str = "var p = (0, 0)
    move walk(d in orthogonal) keys \"urdl\" { p += d }
    win when p == (5, 0)";

#[test]
fn a_count_repeats_a_key_or_a_group() {
    let playing = |moves: &str| format!("{WALK}\nmain {{ print(play(\"{moves}\"), p) }}");
    prints(&playing("r2R12d"), "(made: 15, refused: 0, rest: \"\") (3, 12)");
    prints(&playing("2(u2(lL)) 3\\nd0r"), "(made: 13, refused: 0, rest: \"\") (-8, 1)");
    prints(&playing("9rdd"), "(made: 5, refused: 0, rest: \"dd\") (5, 0)");
    prints(
        &playing("70001(ul)999999999999999999(3())"),
        "(made: 140002, refused: 0, rest: \"\") (-70001, -70001)",
    );
    prints(&playing("900l9000rd"), "(made: 1805, refused: 0, rest: \"d\") (5, 0)");
    fails(&playing("r2"), "no key or bracket follows this count");
    fails(&playing("2(ur"), "never closed");
    fails(&playing("99999999999999999999r"), "too large");
}
