//! Hot code runs as native code, and nothing shows it but the time and `--explain`.

use crate::support::{Outcome, run, run_with};

/// Runs a program on both engines, which must agree. `function` must have become native code.
#[track_caller]
fn run_hot(program: &str, function: &str) -> Outcome {
    let explained = run_with(program, "", &["--explain"]).stderr;
    let compiled = explained.lines().find(|line| line.contains("native code:")).unwrap_or_default();
    assert!(compiled.contains(&format!("`{function}`")), "{explained}");
    run(program, "")
}

#[test]
fn a_long_loop_is_taken_over_in_its_middle() {
    let program = "main { var total = 0; for i in 1..=300000 { total += i }; print(total) }";
    assert_eq!(run_hot(program, "main").output(), format!("{}\n", 300_000_i64 * 300_001 / 2));
}

#[test]
fn a_short_run_and_the_plain_engine_compile_nothing() {
    for (rounds, engine) in [(1000, "auto"), (300_000, "interp")] {
        let program = format!("main {{ var n = 0; for i in 0..{rounds} {{ n += i }}; print(n) }}");
        let outcome = run_with(&program, "", &["--explain", "--engine", engine]);
        assert!(outcome.status == 0 && !outcome.stderr.contains("native"), "{outcome:?}");
    }
}

#[test]
fn an_error_keeps_its_place_and_its_chain_of_calls() {
    for (expression, message) in [
        ("9223372036854575808 + n", "overflow"),
        ("7 / (200000 - n)", "zero"),
        ("[1, 2][n / 100000]", "index"),
        ("filled(2, 2, 0)[(0, 0)] + filled(n / 200000 * -2 + 1, 1, 0).width()", "-1"),
    ] {
        let program = format!(
            "fn inner(n: int) -> int {{ {expression} }}
            fn outer(n: int) -> int {{ inner(n) % 2 }}
            main {{ for n in 0..300000 {{ if outer(n) == 2 {{ print(n) }} }} }}"
        );
        let outcome = run_hot(&program, "inner");
        let error = outcome.error();
        assert!(error.contains(message) && error.contains("`outer`"), "{error}");
    }
}

#[test]
fn calls_go_as_deep_as_the_limit_and_no_deeper() {
    let program = |depth| {
        format!(
            "fn down(n: int, trail: [int]) -> int {{ if n == 0 {{ len(trail) }} else {{ 1 + down(n - 1, trail) }} }}
            main {{ print(down({depth}, [7, 7])) }}"
        )
    };
    assert_eq!(run_hot(&program(999_998), "down").output(), "1000000\n");
    assert!(run_hot(&program(999_999), "down").error().contains("call depth"));
}

#[test]
fn a_refused_move_takes_back_what_native_code_wrote() {
    let program = "board = filled(2, 1, 0)
        var count = 0
        var marks = [0]
        fn mark(n: int) { count += 1; marks[0] += 2; board[(n % 2, 0)] += 1 }
        move work(n in [200000, 200001]) keys \"ab\" {
            for i in 0..n { mark(i) }
            require n % 2 == 0
        }
        main { play(\"abab\"); print(count, marks[0], board[(0, 0)], board[(1, 0)]) }";
    assert_eq!(run_hot(program, "mark").output(), "400000 800000 200000 200000\n");
}

#[test]
fn texts_that_begin_alike_are_told_apart() {
    let program = r#"fn rank(word: text) -> int {
            match word { "" -> 1; "on" -> 10; "seventy" -> 100; "seventy-one" -> 1000; _ -> 0 }
        }
        main {
            var total = 0
            for i in 0..20000 {
                var word = ""
                for more in ["", "seven", "ty", "-on", "e", "s"] { word += more; total += rank(word) }
                total += rank("o" + "n") + rank("seventy-two") + rank("no")
            }
            print(total)
        }"#;
    assert_eq!(run_hot(program, "rank").output(), format!("{}\n", 20_000 * 1111));
}

#[test]
fn a_piece_that_is_gone_is_known_to_be() {
    let program = "board = grid(\"..\")
        piece ant
        fn column(a: ant) -> int { a.pos.x + a.dir.turned(right).x }
        main {
            let first = spawn ant at (1, 0)
            print(sum(column(first) for i in 0..200000))
            first.remove()
            spawn ant at (0, 0)
            print(column(first))
        }";
    let outcome = run_hot(program, "column");
    assert_eq!(outcome.stdout, "400000\n");
    assert!(outcome.error().contains("removed"), "{}", outcome.stderr);
}
