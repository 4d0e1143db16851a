//! Logic puzzles: `fill` in the language, on the command line and in the REPL.

mod commands;
mod counts;
mod genres;
mod language;
mod repl;
#[cfg(unix)]
mod stopping;

/// A Latin square of order 3. There are 12, and one for each first row and first cell of the second.
const LATIN: &str = r#"
input givens: text
fn square(cells: text) -> grid { grid([cells[0..3], cells[3..6], cells[6..9]]) }
board = square(givens)
fill '.' with "abc"
win when all(distinct(line) for line in board.rows() + board.columns())
test "abcb....." -> "abc\nbca\ncab"
"#;
