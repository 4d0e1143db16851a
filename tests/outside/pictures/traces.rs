//! `--trace`.

use super::BEAD;
use crate::support::{grid, run_with};

#[test]
fn shows_each_step_on_standard_error() {
    for engine in ["auto", "interp"] {
        let outcome = run_with(BEAD, "o..\n.o.", &["--trace", "--engine", engine]);
        assert_eq!(outcome.output(), "2\n");
        assert_eq!(outcome.stderr, "step 0\no..\n.o.\n\nstep 1\n.o.\n..o\n\nstep 2\n..o\n..o\n\n");
    }
}

#[test]
fn every_takes_each_nth_step() {
    let outcome = run_with(BEAD, "o.....", &["--trace", "--every", "2"]);
    assert_eq!(outcome.stderr, "step 0\no.....\n\nstep 2\n..o...\n\nstep 4\n....o.\n\n");
}

#[test]
fn what_is_only_supposed_is_no_step() {
    let program = BEAD.replace("print(settle roll())", "suppose { settle roll() }; roll()");
    assert_eq!(run_with(&program, "o..", &["--trace"]).stderr, "step 0\no..\n\nstep 1\n.o.\n\n");
}

#[test]
fn names_a_piece_that_is_off_the_board() {
    let trace = grid(&["run", "robot", "-i", "RFG", "--trace"]).stderr;
    assert!(trace.ends_with("robot is off the board at (4, 4)\n\n"), "{trace}");
}

#[test]
fn escapes_control_chars_and_cuts_a_vast_board() {
    let trace = run_with("board = grid(\"a\\u{1b}b\")\nmain { }", "", &["--trace"]).stderr;
    assert!(trace.contains("1b") && !trace.contains('\x1b'), "{trace:?}");

    let vast =
        "board = plane(grid(\"x\"), ' ')\nstart { board[(1_000_000_000, 0)] = 'x' }\nmain { }";
    let trace = run_with(vast, "", &["--trace"]).stderr;
    assert!(trace.len() < 2000 && trace.contains("of 1,000,000,001 x 1 cells"), "{trace}");
}

#[test]
fn the_guard_of_patrol_is_seen_to_walk() {
    let outcome = grid(&["run", "patrol", "-i", "#.\n^.", "--trace"]);
    assert_eq!(outcome.output(), "2\n0\n");
    // A turn, a stride, and a stride off the board.
    let last = outcome.stderr.rsplit("step ").next().unwrap();
    assert!(last.starts_with("3\n#.\noo\n"), "{}", outcome.stderr);
}
