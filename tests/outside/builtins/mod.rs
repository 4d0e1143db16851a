//! The built-ins at their edges. Their declared examples run with the manual's.

mod boxes;
mod collections;
mod cuts;
mod floods;
mod grids;
mod hexes;
mod logic;
mod numbers;
mod texts;

use crate::support::run;

/// Each expression prints as given, on both engines.
#[track_caller]
fn prints(cases: &[(&str, &str)]) {
    const END_OF_CASE: &str = "\n~\n";
    let statements: String =
        cases.iter().map(|(code, _)| format!("print({code})\nprint('~')\n")).collect();
    let outcome = run(&format!("main {{\n{statements}}}"), "");
    let printed: Vec<_> = outcome.output().split_terminator(END_OF_CASE).collect();
    assert_eq!(printed.len(), cases.len());
    for ((code, expected), printed) in cases.iter().zip(printed) {
        assert_eq!(printed, *expected, "{code}");
    }
}

/// Each expression fails as it runs, with a message that has these words and points at its line.
#[track_caller]
fn fails(cases: &[(&str, &str)]) {
    for (code, words) in cases {
        let outcome = run(&format!("main {{\nprint(\"running\")\nprint({code})\n}}"), "");
        let (error, message) = (outcome.error(), outcome.error().lines().next().unwrap());
        assert_eq!(outcome.stdout, "running\n", "{error}");
        assert!(message.contains(words) && error.contains("puzzle.grid:3:"), "{code}\n{error}");
    }
}
