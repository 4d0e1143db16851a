//! Work that is too much: it shows its progress, can be stopped, or is refused.

use crate::pictures::terminal::Terminal;
use crate::support::{Folder, run};

/// Runs until its progress shows `sign`, and gives what is left on the screen after Ctrl-C.
fn interrupted(program: &str, sign: &str) -> String {
    let folder = Folder::new();
    let command = folder.write("p.grid", program).command(&["solve", "p.grid", "--count"]);
    let mut terminal = Terminal::start(command, 100, 24);
    let (status, text) = terminal.wait_for(sign).press("\x03").finish();
    assert_eq!(status, 130, "{text}");
    text
}

#[test]
fn ctrl_c_stops_a_search() {
    // Too many pigeons for the holes, said so that the solver has to try each way.
    let pigeons = "board = filled(20, 1, 0)\nfill 0 with 1..=19\n\
                   win when all(board[p] != board[q] for [p, q] in subsets(board.points(), 2))";
    assert_eq!(interrupted(pigeons, "solutions so far: 0; dead ends: "), "× interrupted");
}

#[test]
fn ctrl_c_stops_the_making_of_rules() {
    let endless = "board = filled(2, 1, 0)\nfill 0 with 1..=2\n\
                   fn slow() -> int { var n = 0; while n >= 0 { n += 1 }; n }\n\
                   win when board[(0, 0)] == slow()";
    assert_eq!(interrupted(endless, "Ctrl-C stops"), "× interrupted");
}

#[test]
fn a_rule_that_is_too_large_is_pointed_at() {
    let program = "board = filled(2, 1, 0)\nfill 0 with 1..=2\n\
                   win when board[(0, 0)] == 1 and\n\
                   sum(board.cells() * 1_000_000_000) > 5";
    let outcome = run(program, "");
    let error = outcome.error();
    assert!(error.contains("rule size") && error.contains(".grid:4:1"), "{error}");
}
