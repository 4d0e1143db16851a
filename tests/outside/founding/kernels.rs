//! A kernel is chosen by a program's structure, and a near miss stays right.

use crate::support::{grid, run, run_with};

/// Runs a program on both engines. Gives its output, and what `--explain` says.
fn explained(program: &str, input: &str) -> (String, String) {
    (run(program, input).output().to_owned(), run_with(program, input, &["--explain"]).stderr)
}

#[test]
fn each_founding_puzzle_gets_its_kernel() {
    for (name, setting, line) in [
        ("glider", "generations=4", "life: automaton\n"),
        ("glider", "generations=0", "life: automaton (not called)\n"),
    ] {
        assert_eq!(grid(&["run", name, "--example", "--set", setting, "--explain"]).stderr, line);
    }
    assert_eq!(grid(&["run", "robot", "--example", "--explain"]).stderr, "play: walker\n");
    assert_eq!(grid(&["run", "bagatelle", "--example", "--explain"]).stderr, "fall: router\n");
    assert_eq!(grid(&["run", "patrol", "--example", "--explain"]).stderr, "patrol: walker\n");
}

#[test]
fn a_robot_by_other_names() {
    let program = r#"
        input route: text of "aws"
        board = grid("12\n34\n56")
        piece snail at (0, 2) facing east
        move crawl key 'w' { snail.forward() }
        move port key 'a' { snail.turn(left) }
        move about key 's' { snail.turn(back) }
        lose when snail.pos not in board
        main { print(play(route).made, board[snail.pos]) }
    "#;
    assert_eq!(explained(program, "wawwsw"), ("6 4\n".into(), "play: walker\n".into()));
}

const RAIN: &str = r#"
    input roof: grid of ".<>_"
    board = roof
    piece drop
    score { drop on '_' -> drop.pos.x }
    main {
        for x in [0, 1, 2, 2] { spawn drop at (x, 0) }
        print(settle run_off(), score)
    }
"#;
const ROOF: &str = ">.<\n.>.\n...\n___";

#[test]
fn a_bagatelle_by_other_names() {
    let rule = "rule run_off {
        drop on '>' -> { drop.pos += southeast }
        drop on '<' -> { drop.pos += southwest }
        drop on '.' -> { drop.pos += south }
    }";
    // Each drop reaches the middle of the second row, and lands in the last column.
    assert_eq!(
        explained(&format!("{RAIN}{rule}"), ROOF),
        ("3 8\n".into(), "run_off: router\n".into())
    );
}

#[test]
fn pieces_that_block_one_another_are_interpreted() {
    let rule = "rule run_off { [drop, empty _] along south -> [_, drop] }";
    // The second drop of the last column starts a round late, and ends on top of the first.
    let (output, explanation) = explained(&format!("{RAIN}{rule}"), ROOF);
    assert_eq!(output, "4 3\n");
    assert!(
        explanation
            .starts_with("run_off: interpreter (pieces compete for a cell, at puzzle.grid:10:"),
        "{explanation}"
    );
}

#[test]
fn a_rule_that_prints_is_interpreted() {
    let rule = "rule run_off { drop on not '_' -> { if here.y == 2 { print(here.x) }; drop.pos += south } }";
    let (output, explanation) = explained(&format!("{RAIN}{rule}"), ROOF);
    assert_eq!(output, "0\n1\n2\n2\n3 5\n");
    assert!(
        explanation.starts_with("run_off: interpreter (it prints, at puzzle.grid:10:"),
        "{explanation}"
    );
}

#[test]
fn a_trapped_ball_among_many_is_found_without_moving_them_all_round_by_round() {
    let (row, trap) = (format!("|{}|\n", " ".repeat(20)), format!("|\\/{}|\n", " ".repeat(18)));
    let input =
        format!("{}{trap}{}\n\n{}", row.repeat(2000), "-".repeat(22), "0 7 ".repeat(20_000));
    let outcome = crate::support::Folder::new().piped(&["run", "bagatelle"], input);
    assert!(outcome.error().contains("at (1, 2000)"), "{}", outcome.stderr);
}

#[test]
fn plain_replacements_are_settled_by_the_sweep_on_any_byte_board() {
    let program = r#"
        input digits: grid[int]
        board = digits.holes(9)
        rule sink(d: point) along d { [heavy: 1..=8, 0] -> [0, heavy]; [7, void] -> [0, _] }
        main { print(settle sink(east)); board[(0, 3)] = 5; print(settle sink(east)); print(board) }
    "#;
    let (output, explanation) = explained(program, "12000000\n30900700\n00000004\n00000000");
    assert_eq!(output, "7\n7\n00000012\n03 00000\n00000004\n00000005\n");
    assert!(explanation.ends_with(" (settled by the sweep)\n"), "{explanation}");
}

#[test]
fn a_sweep_that_never_settles_names_its_period() {
    let program = r#"
        board = filled(9, 9, '.').stamp(grid("a."), (7, 0))
        rule swing { "a." -> ".b"; ".b" -> ".c"; ".c" -> "a." }
        main { settle swing() }
    "#;
    assert!(run(program, "").error().contains("a period of 3 rounds"));
}
