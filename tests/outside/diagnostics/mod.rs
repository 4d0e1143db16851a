//! Newcomers' mistakes, each beside all that `grid check` says of it.
//!
//! `UPDATE_EXPECT=1 cargo test` rewrites the reports. Read what changed before keeping it.

mod c;
mod declarations;
mod effects;
mod fills;
mod limits;
mod moves;
mod names;
mod patterns;
mod puzzlescript;
mod python;
mod python_collections;
mod types;
mod warnings;

use expect_test::Expect;

use crate::support::Folder;

const INDENT: &str = "        ";

/// What the variants extend.
const BASE: &str = "\
input table: grid
input throws: [int in 0..20]
param spins = 3
board = table
main { repeat spins { print(throws) } }
score { 'a' -> 1; 'b' -> 2 }
";

#[track_caller]
fn reports(program: &str, expected: Expect) {
    let lines = program.trim().lines().map(|line| line.strip_prefix(INDENT).unwrap_or(line));
    let program: String = lines.flat_map(|line| [line, "\n"]).collect();
    let outcome = Folder::new()
        .write("base.grid", BASE)
        .write("puzzle.grid", program)
        .grid(&["check", "puzzle.grid"]);
    expected.assert_eq(&outcome.stderr);

    let starting = |marks: &[&str]| {
        let starts = |line: &&str| marks.iter().any(|mark| line.starts_with(mark));
        outcome.stderr.lines().filter(starts).count()
    };
    assert_eq!(outcome.status, i32::from(starting(&["×"]) > 0));
    assert_eq!(starting(&["×", "⚠"]), starting(&["  help: "]), "each report offers a fix");
}
