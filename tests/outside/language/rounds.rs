//! `settle`, `loops`, `repeat` and `suppose`.

use super::{fails, prints, refused};

#[test]
fn settle_gives_the_rounds_that_changed_something() {
    prints(
        "board = grid(\"o...\")
        rule fall { \"o.\" -> \".o\" }
        main { print(settle fall(), board, settle fall()) }",
        "3 ...o 0",
    );
    prints("var n = 40\nmain { print(settle { n = n / 2 }) }", "6");
}

#[test]
fn a_state_that_comes_round_again_in_settle_is_an_error_that_names_the_period() {
    fails(
        "var n = -20\nmain { settle { n = if n < 0 { n + 1 } else { (n + 1) % 7 } } }",
        "period of 7",
    );
    fails(
        "board = torus(grid(\"o....\"))\nrule fall { \"o.\" -> \".o\" }\nmain { settle fall() }",
        "period of 5",
    );
}

#[test]
fn loops_tells_a_cycle_from_settling() {
    prints(
        "var n = 5\nmain { print(loops { n = max(n - 1, 0) }, n, loops { n = 1 - n }) }",
        "false 0 true",
    );
}

#[test]
fn after_loops_the_position_is_the_first_that_came_twice() {
    prints(
        "var n = 0\nmain { print(loops { n = if n == 16 { 10 } else { n + 1 } }, n) }",
        "true 10",
    );
    prints(
        "board = grid(\">>>v\\n..^<\")
        piece p at (0, 0)
        rule step { p on c: _ -> { p.pos += direction(c) } }
        main { print(loops step(), p.pos) }",
        "true (2, 0)",
    );
}

#[test]
fn repeat_skips_whole_cycles() {
    prints("var n = 0\nmain { repeat 1_000_000_000_000 { n = (n + 1) % 7 }; print(n) }", "1");
    prints(
        "board = torus(grid(\"o..\"))
        rule fall { \"o.\" -> \".o\" }
        main { repeat 1_000_000_001 { fall() }; print(board) }",
        "..o",
    );
    prints("main { repeat 0 { print(1) }; repeat 2 { print(2) } }", "2\n2");
}

#[test]
fn the_outer_locals_that_a_body_uses_are_part_of_the_state() {
    prints(
        "main { var n = 40; print(settle { n = n / 2 }, loops { n = (n + 1) % 3 }, n) }",
        "6 true 0",
    );
    prints(
        "main { var xs = [1, 2, 3]; repeat 1_000_000_000 { xs = xs[1..3] + [xs[0]] }; print(xs) }",
        "[2, 3, 1]",
    );
}

#[test]
fn a_counter_is_no_part_of_the_state_and_gains_its_share() {
    prints(
        "var n = 0
        main { var up = 0; var down = 0; repeat 3_000_000_001 { n = (n + 1) % 3; up += n
            down -= 2 }; print(up, down) }",
        "3000000001 -6000000002",
    );
    fails("main { var n = 0; repeat 9_000_000_000_000_000_000 { n += 2 } }", "overflow");
}

#[test]
fn a_local_that_is_read_is_no_counter() {
    prints("main { var n = 0; print(settle { if n < 5 { n += 1 } }, n) }", "5 5");
}

#[test]
fn counters_include_the_last_round_run() {
    prints(
        "var n = 4\nmain { var rounds = 0; print(settle { rounds += 1; n = n / 2 }, rounds) }",
        "3 4",
    );
    prints(
        "var n = 0
        main { var rounds = 0; print(loops { rounds += 1
            n = if n == 4 { 2 } else { n + 1 } }, rounds) }",
        "true 5",
    );
}

#[test]
fn a_piece_in_a_local_counts_by_what_it_holds() {
    prints(
        "piece p at (0, 0)\nmain { var q = p; print(settle { remove(q); q = spawn p at (0, 0) }) }",
        "0",
    );
    prints(
        "piece p at (0, 0)
        main { var a = p; var b = spawn p at (1, 0)
            repeat 1_000_000_001 { (a.pos, b.pos) = (b.pos, a.pos) }; print(a.pos) }",
        "(1, 0)",
    );
}

#[test]
fn a_body_that_prints_or_draws_is_never_skipped_or_checked_for_cycles() {
    prints("main { repeat 3 { print(1) } }", "1\n1\n1");
    prints(
        "main { var drawn = 0; repeat 1000 { drawn += random([0, 1]) }; print(drawn in 400..600) }",
        "true",
    );
    prints(
        "var n = 0
        main { settle { n = 1 - n; if random(0..200) == 0 { break } }; print(\"left\") }",
        "left",
    );
    refused("main { print(loops { print(1) }) }", "`loops`");
    refused("var n = 0\nmain { print(loops { n = random(0..2) }) }", "`loops`");
}

#[test]
fn break_and_continue_work_in_all_three_forms() {
    for form in ["settle", "loops", "repeat 1_000_000_000"] {
        prints(
            &format!(
                "var n = 0
                var odd = 0
                main {{ {form} {{ n += 1; if n == 6 {{ break }}; if n % 2 == 0 {{ continue }}
                    odd += 1 }}; print(n, odd) }}"
            ),
            "6 3",
        );
    }
}

#[test]
fn suppose_gives_a_value_and_puts_the_position_back() {
    prints(
        "board = grid(\"a.\")\nvar xs = [1]\npiece p { n = 0 } at (1, 0)
        main {
            print(suppose { board[(0, 0)] = 'b'; xs.push(2); p.n = 5; let n = p.n; remove(p)
                spawn p at (9, 9); suppose { xs = [] }; (text(board), xs, n) })
            print(view(), xs, p.n)
        }",
        "(\"b.\", [1, 2], 5)\nap [1] 0",
    );
}

#[test]
fn suppose_leaves_locals_output_and_the_generator_as_they_are() {
    prints("main { var n = 0; suppose { n = 1; print(\"in\") }; print(n) }", "in\n1");
    prints("main { print(suppose { random(0..1_000_000) } == random(0..1_000_000)) }", "false");
}

#[test]
fn leaving_suppose_early_puts_the_position_back_too() {
    prints(
        "var n = 0\nfn peek() -> int { suppose { n = 5; return n } }
        main { for i in 0..3 { suppose { n += 1; if i == 0 { continue }; break } }
            print(peek(), n) }",
        "5 0",
    );
}

#[test]
fn repeat_brings_each_of_several_pieces_that_are_alike_to_its_own_place() {
    // The height decides when skipping begins.
    for (height, steps) in [(1, 99_i64), (250, 99), (1, 100), (250, 3_000_000_000_002)] {
        prints(
            &format!(
                "board = torus(filled(3, {height}, '.'))
                piece ball
                rule roll {{ ball -> {{ ball.pos += east }} }}
                main {{
                    let balls = [spawn ball at (x, 0) for x in 0..3]
                    repeat {steps} {{ roll() }}
                    print([b.pos.x for b in balls])
                }}"
            ),
            &format!("{:?}", [0, 1, 2].map(|x| (x + steps) % 3)),
        );
    }
}

#[test]
fn repeat_does_not_keep_a_piece_that_a_round_has_replaced_by_its_like() {
    fails(
        "piece ball
        main {
            let mine = spawn ball at (0, 0)
            spawn ball at (0, 0)
            repeat 1_000_000 { remove((every ball)[0]); spawn ball at (0, 0) }
            print(mine.pos)
        }",
        "removed",
    );
}

#[test]
fn a_counter_of_loops_overflows_only_before_a_state_comes_again() {
    let with_room = |room: i64, body: &str| {
        format!(
            "var (n, m) = (0, 0)
            var count = {}
            print(loops {{ {body} }}, count)",
            i64::MAX - room
        )
    };
    let plain = "count += 1; n = (n + 1) % 35; m = 0";
    let nested = "let _ = loops { count += 1; n = (n + 1) % 5 }; m = (m + 1) % 7";
    for body in [plain, nested] {
        prints(&format!("main {{ {} }}", with_room(35, body)), &format!("true {}", i64::MAX));
        fails(&format!("main {{ {} }}", with_room(34, body)), "overflow");
    }
}

#[test]
fn loops_ends_at_the_first_state_to_come_again_even_if_age_would_lead_on_from_it() {
    // Round 2 brings the older ball to `mine`, in place of the newer. The state is then as it was at
    // first, although a third round would find `mine` second on its cell, and fail.
    prints(
        "piece ball
        var is_odd = false
        main {
            spawn ball at (1, 0)
            let mine = spawn ball at (0, 0)
            spawn ball at (0, 0)
            var rounds = 0
            let is_cycle = loops {
                let balls = every ball
                if balls[0] != mine { fail \"a third round\" }
                if is_odd { (balls[1].pos, balls[2].pos) = (balls[2].pos, balls[1].pos) }
                is_odd = not is_odd
                rounds += 1
            }
            print(is_cycle, rounds)
        }",
        "true 2",
    );
}

#[test]
fn a_sum_that_is_written_out_is_a_counter_too() {
    // `i` goes 1, 2, 3, 4, 0: ten for each five rounds.
    let program = |sum: &str| {
        format!(
            "main {{ var (i, h) = (0, 0)\n repeat 1_000_000_000_000 {{ i = (i + 1) % 5; h = {sum} }}\n print(h) }}"
        )
    };
    prints(&program("h + i"), "2000000000000");
    prints(&program("i + h - 1"), "1000000000000");
    prints(
        "main { var (on, n) = (false, 0)\n print(loops { on = not on; n = n + 1 }, n) }",
        "true 2",
    );
}

#[test]
fn explain_says_what_keeps_a_repeat_from_skipping() {
    for (body, finding) in [
        ("h += 1", "skips cycles (of 1 round"),
        ("if h >= 0 { h += 1 }", "runs every round (`h` never repeats, and is no counter"),
        ("total += 1", "runs every round (the top-level `total` never repeats"),
        ("h = (h * 31 + 7) % 1000003", "runs every round (no state has come round again"),
        ("h += random(0..2)", "runs every round (its body calls `random`"),
        ("if false { print(h) }", "runs every round (its body prints"),
    ] {
        let program = format!(
            "var total = 0\nmain {{ var h = 0\n repeat 5000 {{ {body} }}\n print(h, total) }}"
        );
        let outcome = crate::support::Folder::new().write("p.grid", program).grid(&[
            "run",
            "p.grid",
            "--explain",
        ]);
        assert_eq!(outcome.stderr.trim(), format!("repeat: {finding}, at p.grid:3:2)"));
    }
}
