//! Files as people really have them, and the limits.

mod limits;
mod nonogram;
mod puzzle_files;
mod saved;
mod sokoban;
mod sudoku;
mod typed;

use gridlang::Diagnostic;

/// The `line:column` at which a diagnostic's report points.
#[track_caller]
fn place(error: &Diagnostic) -> String {
    let report = error.report(false);
    let heading = report.split_once("╭─[").and_then(|(_, rest)| rest.split_once(']'));
    heading.unwrap_or_else(|| panic!("no place in\n{report}")).0.to_owned()
}
